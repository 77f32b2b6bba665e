package content

import (
	"encoding/json"
	"io/fs"
	"path"
	"strings"

	"github.com/playfield/playfield/docs"
	"github.com/playfield/playfield/examples/lessons"
)

// course is lessons.json.
type course struct {
	// Introduction is what docs/lessons.md says about every lesson.
	Introduction []any `json:"introduction"`
	// Lessons is keyed by the names of the guides, such as "1-square" and "bot-1-shooter".
	Lessons map[string]lesson `json:"lessons"`
}

type lesson struct {
	Code string `json:"code"`
	Text []any  `json:"text"`
	// Commands start the lesson from a terminal.
	Commands string `json:"commands"`
}

// introductionHeading is the first section of docs/lessons.md that the studio shows.
const introductionHeading = "\n## Change the code\n"

func lessonFiles() map[string][]byte {
	overview := string(must(docs.Lessons.ReadFile("lessons.md")))
	_, introduction, _ := strings.Cut(overview, introductionHeading)
	all := course{Introduction: renderGuide(introductionHeading + introduction), Lessons: map[string]lesson{}}
	for _, script := range must(fs.Glob(lessons.Python, "*.py")) {
		all.add(strings.TrimSuffix(script, ".py"), must(lessons.Python.ReadFile(script)))
	}
	for _, bot := range must(fs.Glob(lessons.Bots, "bots/*.py")) {
		all.add("bot-"+strings.TrimSuffix(path.Base(bot), ".py"), must(lessons.Bots.ReadFile(bot)))
	}
	return map[string][]byte{"lessons.json": must(json.Marshal(all))}
}

func (c course) add(name string, code []byte) {
	guide := string(must(docs.Lessons.ReadFile("lessons/" + name + ".md")))
	_, commands, _ := strings.Cut(guide, "```sh\n")
	commands, _, _ = strings.Cut(commands, "\n```")
	c.Lessons[name] = lesson{Code: string(code), Text: renderGuide(guide), Commands: commands}
}

// must is for work on embedded files, which fails either always or never.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
