package content

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestEachLessonMakesSenseWithOnlyABrowser(t *testing.T) {
	var all course
	if err := json.Unmarshal(Files()[Folder+"lessons.json"], &all); err != nil {
		t.Fatal(err)
	}
	if len(all.Lessons) < 8 {
		t.Fatalf("got %d lessons", len(all.Lessons))
	}
	texts := map[string][]any{"the introduction": all.Introduction}
	for _, lesson := range all.Lessons {
		name := lesson.ID
		for _, file := range must(os.ReadDir("../../page/web/languages")) {
			if language := strings.TrimSuffix(file.Name(), ".js"); lesson.Titles[language] == "" || lesson.Titles["en"] == "" {
				t.Errorf("%s has no title in English or in %s", name, language)
			}
		}
		texts[name] = lesson.Text
		if !strings.Contains(lesson.Code, "def ") || !strings.HasPrefix(lesson.Commands, "playfield new ") {
			t.Errorf("%s lacks its code or its commands", name)
		}
	}
	elsewhere := regexp.MustCompile(`"tag":"(a|img|h1|h2)"|language-sh|\.md\b|Next: `)
	for name, text := range texts {
		encoded := string(must(json.Marshal(text)))
		if found := elsewhere.FindString(encoded); found != "" || !strings.Contains(encoded, "Look inside") {
			t.Errorf("%s has %q, or is cut short", name, found)
		}
	}
}

func TestAGuideLosesItsHeadAndItsLinks(t *testing.T) {
	got := must(json.Marshal(renderGuide("# Title\n\n![picture](a.png)\n\n## Code\n\nSee [`x < 1`](b.md).\n\nNext: [more](c.md).\n")))
	want := `[{"tag":"h3","children":["Code"]},"\n",{"tag":"p","children":["See ",{"tag":"code","children":["x \u003c 1"]},"."]},"\n"]`
	if string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
