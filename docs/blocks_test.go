package docs_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/games/blocks"
)

// A page's blocks run in order, in a fresh folder that holds a copy of examples.
//
//	sh      Each command runs, and must succeed with no bot failing. A server is
//	        fetched once and stopped, and --games and --seeds are cut to 1.
//	        shell_test.go lists the programs that are allowed.
//	python  With "import gymnasium", python/tests runs it. With "class MLPlay", it
//	        must play a bundled game. Otherwise it is a script, and is played.
//	go      It must be quoted from examples, where it is compiled and examined.
//	others  "playfield check" must accept it, unless it has one of the readers.
//
// A block whose first line is a name, as in "# bot.py", is saved under it for later
// commands. Anything that cannot run needs one of the excuses.

// excuse says why something is not run. Playfield's own flags must still parse.
type excuse struct {
	pages  string // a pattern for path.Match, or empty for all
	start  string // of a command, or of a block's language, a space and its text
	reason string
}

var excuses = []excuse{
	{"", "go install ", "it would install into the user's home"},
	{"", "pip install ", "it needs the network, and would change the user's Python"},
	{"", "./scripts/test", "it is what runs this test"},
	{"", "./scripts/release", "scripts/tests runs it"},
	{"", "python3 -m http.server ", "it serves until it is stopped; e2e/site.test.js plays what it would serve"},
	{"", "python -m mlgame ", "it needs MLGame"},
	{"", "playfield mlgame ", "it needs MLGame and its games; internal/mlgame/runner plays a stand-in"},
	{"docs/lessons/*", "text ", "it is pseudocode or a diagram"},
	{"docs/architecture.md", " keys, touch", "it is a diagram"},
	{"docs/lessons/*", "python ", "examples/lessons checks that it is quoted from its lesson, and plays that"},
	{"docs/scripts.md", "python ", "internal/script/vm plays it"},
	{"docs/bots.md", "python class MLPlay", "e2e/bots.test.js has it clear lines"},
}

// readers check the blocks that are no file of their own, by their start.
var readers = map[string]func(*desk, block){
	`json {"piece"`: (*desk).placement,
	"text → ":       (*desk).conversation,
}

func (e excuse) covers(page, text string) bool {
	matches, _ := path.Match(e.pages, page)
	return (matches || e.pages == "") && strings.HasPrefix(text, e.start)
}

func excused(page, text string) bool {
	return slices.ContainsFunc(excuses, func(e excuse) bool { return e.covers(page, text) })
}

func (b block) String() string { return b.language + " " + b.text }

func (b block) isShell() bool {
	return b.language == "sh" || b.language == "" && strings.HasPrefix(b.text, "playfield ")
}

func TestEveryBlockRuns(t *testing.T) {
	program := build(t, root, "./cmd/playfield")
	for _, p := range manual(t) {
		if len(p.blocks) == 0 {
			continue
		}
		t.Run(p.path, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, p.path, program)
			for _, b := range p.blocks {
				d.line = b.line
				d.block(b)
			}
		})
	}
}

func TestEveryExcuseIsNeeded(t *testing.T) {
	unused := slices.Clone(excuses)
	for _, p := range manual(t) {
		for _, b := range p.blocks {
			for _, text := range append(strings.Split(b.text, "\n"), b.String()) {
				unused = slices.DeleteFunc(unused, func(e excuse) bool { return e.covers(p.path, text) })
			}
		}
	}
	for _, e := range unused {
		t.Errorf("nothing needs the excuse for %q, that %s", e.start, e.reason)
	}
}

var fileName = regexp.MustCompile(`\A# ([\w/.-]+\.\w+)\n`)

func (d *desk) block(b block) {
	if name := fileName.FindStringSubmatch(b.text); name != nil {
		d.write(filepath.Join(d.shell.Dir, name[1]), b.text)
	}
	for start, reader := range readers {
		if strings.HasPrefix(b.String(), start) {
			reader(d, b)
			return
		}
	}
	switch python := b.language == "python"; {
	case excused(d.page, b.String()), python && strings.Contains(b.text, "import gymnasium"):
	case b.isShell():
		d.commands(b)
	case python && strings.Contains(b.text, "class MLPlay"):
		d.bot(d.scratch("bot.py", b.text))
	case python:
		file := d.scratch("game.star", b.text)
		if said := d.playfield("check", file); said.stderr != "" {
			d.fail(fmt.Errorf("the script draws a warning:\n%s", said.stderr))
		}
		d.playfield("run", file, "--bot", "random", "--ticks", "300")
	case b.language == "go":
		if !slices.ContainsFunc(files(d.t, "examples", ".go"), func(name string) bool { return strings.Contains(read(d.t, name), b.text) }) {
			d.fail(errors.New("no Go file under examples has this code"))
		}
	default:
		d.playfield("check", d.scratch("block.txt", b.text))
	}
}

func (d *desk) write(file, text string) {
	d.fail(os.MkdirAll(filepath.Dir(file), 0o755))
	d.fail(os.WriteFile(file, []byte(text), 0o644))
}

// scratch writes a file where the page's commands do not see it.
func (d *desk) scratch(name, text string) string {
	file := filepath.Join(d.t.TempDir(), name)
	d.write(file, text)
	return file
}

// bot has a bot play whichever game it is for.
func (d *desk) bot(file string) {
	var faults []error
	for _, spec := range games.All() {
		_, err := d.run(d.shell.Dir, d.program, "run", spec.Name, "--bot", file, "--ticks", "600")
		if faults = append(faults, err); err == nil {
			return
		}
	}
	d.fail(errors.Join(faults...))
}

// placement finds the block among the placements of its piece, and has the game read it back.
func (d *desk) placement(b block) {
	spec, sample := blocks.Spec(), gjson.Parse(b.text)
	setup, err := spec.Setup(0, playfield.Values{"queue": sample.Get("piece").Str})
	d.fail(err)
	game := spec.New(setup).(playfield.Placer)
	value, err := game.Place(0, []byte(b.text))
	d.fail(err)
	for _, placement := range game.Placements(0) {
		if listed, _ := json.Marshal(placement.Description); placement.Value == value && reflect.DeepEqual(gjson.ParseBytes(listed).Value(), sample.Value()) {
			return
		}
	}
	d.fail(errors.New("the game lists no such placement"))
}

// conversation plays a bot that gives the block's answers, and compares what it is sent with the block.
func (d *desk) conversation(b block) {
	var sent, answers []string
	for line := range strings.Lines(b.text) {
		if message, ok := strings.CutPrefix(line, "→ "); ok {
			sent = append(sent, message)
		} else {
			answers = append(answers, strings.TrimPrefix(line, "← "))
		}
	}
	const bot = "import sys\nfor answer in open(sys.argv[1]):\n print(input(), file=open(sys.argv[2], 'a'), flush=True)\n print(answer, end='', flush=True)\n"
	log := d.scratch("log", "")
	d.playfield("run", gjson.Get(sent[0], "game").Str, "--ticks", "1",
		"--bot", fmt.Sprintf(`exec:python3 "%s" "%s" "%s"`, d.scratch("bot.py", bot), d.scratch("answers", strings.Join(answers, "")), log))
	got, err := os.ReadFile(log)
	d.fail(err)
	if !slices.EqualFunc(slices.Collect(strings.Lines(string(got))), sent, func(a, b string) bool { return outline(a) == outline(b) }) {
		d.fail(fmt.Errorf("the messages have other fields:\n%s", got))
	}
}

// outline gives a message's type and the names of its fields.
func outline(message string) string {
	fields := gjson.Parse(message).Map()
	return fmt.Sprint(fields["type"], slices.Sorted(maps.Keys(fields)))
}
