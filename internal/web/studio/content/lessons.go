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
	// Introduction is what docs/lessons.md says about every lesson in making a game.
	Introduction []any    `json:"introduction"`
	Lessons      []lesson `json:"lessons"` // in order
}

type lesson struct {
	ID     string            `json:"id"`     // the name of its guide, which projects store
	Titles map[string]string `json:"titles"` // by language
	// BotGame, if set, is the bundled game that Code plays as a bot.
	BotGame string `json:"botGame,omitempty"`
	Code    string `json:"code"`
	Text    []any  `json:"text"`
	// Commands start the lesson from a terminal.
	Commands string `json:"commands"`
}

// introductionHeading is the first section of docs/lessons.md that the studio shows.
const introductionHeading = "\n## Change the code\n"

func lessonFiles() map[string][]byte {
	overview := string(must(docs.Lessons.ReadFile("lessons.md")))
	_, introduction, _ := strings.Cut(overview, introductionHeading)
	all := course{Introduction: renderGuide(introductionHeading + introduction)}
	for _, script := range must(fs.Glob(lessons.Python, "*.py")) {
		all.Lessons = append(all.Lessons, newLesson(strings.TrimSuffix(script, ".py"), must(lessons.Python.ReadFile(script))))
	}
	for _, bot := range must(fs.Glob(lessons.Bots, "bots/*.py")) {
		name := strings.TrimSuffix(path.Base(bot), ".py")
		botLesson := newLesson("bot-"+name, must(lessons.Bots.ReadFile(bot)))
		_, botLesson.BotGame, _ = strings.Cut(name, "-")
		all.Lessons = append(all.Lessons, botLesson)
	}
	return map[string][]byte{"lessons.json": must(json.Marshal(all))}
}

func newLesson(id string, code []byte) lesson {
	var titles map[string]map[string]string
	if err := json.Unmarshal(must(docs.Lessons.ReadFile("lessons/titles.json")), &titles); err != nil {
		panic(err)
	}
	guide := string(must(docs.Lessons.ReadFile("lessons/" + id + ".md")))
	_, commands, _ := strings.Cut(guide, "```sh\n")
	commands, _, _ = strings.Cut(commands, "\n```")
	return lesson{ID: id, Titles: titles[id], Code: string(code), Text: renderGuide(guide), Commands: commands}
}

// must is for work on embedded files, which fails either always or never.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
