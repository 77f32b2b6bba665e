package content

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

func TestEachLessonMakesSenseWithOnlyABrowser(t *testing.T) {
	var all course
	if err := json.Unmarshal(Files()[Folder+"lessons.json"], &all); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(all.Introduction, "<code>on_key</code>") || len(all.Lessons) < 8 {
		t.Fatalf("got %d lessons, and the introduction %q", len(all.Lessons), all.Introduction)
	}
	elsewhere := regexp.MustCompile(`<a |<img |<h[12]|style=|language-sh|\.md\b|Next: |raw HTML`)
	all.Lessons["introduction"] = lesson{Code: "def ", HTML: all.Introduction, Commands: "playfield new "}
	for name, lesson := range all.Lessons {
		if found := elsewhere.FindString(lesson.HTML); found != "" {
			t.Errorf("%s has %q", name, found)
		}
		if !strings.HasPrefix(lesson.HTML, "<h3>") || !strings.Contains(lesson.Code, "def ") || !strings.HasPrefix(lesson.Commands, "playfield new ") {
			t.Errorf("%s lacks its text, its code or its commands", name)
		}
	}
}

func TestAGuideLosesItsHeadAndItsLinks(t *testing.T) {
	got := renderGuide("# Title\n\n![picture](a.png)\n\n## Code\n\nSee [`x < 1`](b.md).\n\nNext: [more](c.md).\n")
	if want := "<h3>Code</h3>\n<p>See <code>x &lt; 1</code>.</p>\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
