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
//	        fetched once and stopped, and --games and --seeds are set to 1.
//	        shell_test.go lists the programs that are allowed.
//	python  With "import gymnasium", python/tests runs it. With "class MLPlay", it
//	        must play a bundled game. Otherwise it is a script, and is played.
//	go      It must be quoted from examples, where it is compiled and tested.
//	others  "playfield check" must accept it, unless one of the blockCheckers takes it.
//
// A block whose first line is a name, as in "# bot.py", is saved under it for later
// commands. Anything that cannot run needs an entry in exemptions.

// exemption says why something is not run. Playfield's own flags must still parse.
type exemption struct {
	pages  string // a pattern for path.Match, or empty for all
	prefix string // of a command, or of a block's language, a space and its text
	reason string
}

var exemptions = []exemption{
	{"", "go install ", "it would install into the user's home"},
	{"", "pip install ", "it needs the network, and would change the user's Python"},
	{"", "./scripts/test", "it is what runs this test"},
	{"", "./scripts/release", "scripts/tests runs it"},
	{"", "python -m mlgame ", "it needs MLGame"},
	{"", "playfield mlgame ", "it needs MLGame and its games; internal/mlgame/runner plays a mock game"},
	{"docs/lessons/*", "text ", "it is pseudocode or a diagram"},
	{"docs/architecture.md", "text ", "it is a diagram"},
	{"docs/lessons/*", "python ", "examples/lessons checks that it is quoted from its lesson, and plays that"},
	{"docs/datasets.md", "python import glob", "python/tests/test_datasets.py runs it"},
	{"docs/multiplayer.md", "python # class/follower.py", "the page's commands have it play the lesson"},
	{"docs/policies.md", "python ", "it needs Stable-Baselines3; python/tests/test_policy.py makes the same calls"},
	{"docs/policies.md", "playfield ", "it needs a trained network; cmd/playfield's network.txtar runs these commands"},
	{"docs/bots.md", "python class MLPlay", "e2e/bots.test.js has it clear lines"},
	{"", "playfield-class ", "cmd/playfield-class checks its flags, and runs each command"},
	{"docs/class-hosting.md", "text ", "it configures another program"},
	{"docs/class-hosting.md", "export ", "it only names a database"},
	{"docs/clusters.md", "sh ", "it needs Ray, and writes to the user's home"},
}

// blockCheckers check the blocks that are not whole files. The key is the block's prefix.
var blockCheckers = map[string]func(*pageRunner, block){
	`json {"piece"`: (*pageRunner).checkPlacement,
	"text → ":       (*pageRunner).checkProtocol,
}

func (e exemption) covers(page, text string) bool {
	matches, _ := path.Match(e.pages, page)
	return (matches || e.pages == "") && strings.HasPrefix(text, e.prefix)
}

func isExempt(page, text string) bool {
	return slices.ContainsFunc(exemptions, func(e exemption) bool { return e.covers(page, text) })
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
			r := newPageRunner(t, p.path, program)
			for _, b := range p.blocks {
				r.line = b.line
				r.runBlock(b)
			}
		})
	}
}

func TestEveryExemptionIsNeeded(t *testing.T) {
	unused := slices.Clone(exemptions)
	for _, p := range manual(t) {
		for _, b := range p.blocks {
			for _, text := range append(strings.Split(b.text, "\n"), b.String()) {
				unused = slices.DeleteFunc(unused, func(e exemption) bool { return e.covers(p.path, text) })
			}
		}
	}
	for _, e := range unused {
		t.Errorf("nothing needs the exemption for %q (%s)", e.prefix, e.reason)
	}
}

var fileName = regexp.MustCompile(`\A# ([\w/.-]+\.\w+)\n`)

func (r *pageRunner) runBlock(b block) {
	if name := fileName.FindStringSubmatch(b.text); name != nil {
		r.write(filepath.Join(r.shell.Dir, name[1]), b.text)
	}
	for prefix, check := range blockCheckers {
		if strings.HasPrefix(b.String(), prefix) {
			check(r, b)
			return
		}
	}
	switch python := b.language == "python"; {
	case isExempt(r.page, b.String()), python && strings.Contains(b.text, "import gymnasium"):
	case b.isShell():
		r.runCommands(b)
	case python && strings.Contains(b.text, "class MLPlay"):
		r.checkBot(r.writeTemp("bot.py", b.text))
	case python:
		file := r.writeTemp("game.py", b.text)
		if name := fileName.FindStringSubmatch(b.text); name != nil {
			file = filepath.Join(r.shell.Dir, name[1])
		}
		if result := r.playfield("check", file); result.stderr != "" {
			r.must(fmt.Errorf("the script causes a warning:\n%s", result.stderr))
		}
		r.playfield("run", file, "--bot", "random", "--ticks", "300")
	case b.language == "toml":
		r.playfield("check", r.writeTemp("assignment.toml", b.text))
	case b.language == "go":
		if !slices.ContainsFunc(files(r.t, "examples", ".go"), func(name string) bool { return strings.Contains(read(r.t, name), b.text) }) {
			r.must(errors.New("no Go file under examples has this code"))
		}
	default:
		r.playfield("check", r.writeTemp("block.txt", b.text))
	}
}

func (r *pageRunner) write(file, text string) {
	r.must(os.MkdirAll(filepath.Dir(file), 0o755))
	r.must(os.WriteFile(file, []byte(text), 0o644))
}

// writeTemp writes a file where the page's commands do not see it.
func (r *pageRunner) writeTemp(name, text string) string {
	file := filepath.Join(r.t.TempDir(), name)
	r.write(file, text)
	return file
}

// checkBot checks that a bot can play at least one of the bundled games.
func (r *pageRunner) checkBot(file string) {
	var errs []error
	for _, spec := range games.All() {
		_, err := r.run(r.shell.Dir, r.program, "run", spec.Name, "--bot", file, "--ticks", "600")
		errs = append(errs, err)
		if err == nil {
			return
		}
	}
	r.must(errors.Join(errs...))
}

// checkPlacement checks that the game accepts the block as a placement, and lists it for that piece.
func (r *pageRunner) checkPlacement(b block) {
	spec := blocks.Spec()
	sample := gjson.Parse(b.text)
	setup, err := spec.Setup(0, playfield.Values{"queue": sample.Get("piece").Str})
	r.must(err)
	game := spec.New(setup).(playfield.Placer)
	value, err := game.Place(0, []byte(b.text))
	r.must(err)
	for _, placement := range game.Placements(0) {
		if listed, _ := json.Marshal(placement.Description); placement.Value == value && reflect.DeepEqual(gjson.ParseBytes(listed).Value(), sample.Value()) {
			return
		}
	}
	r.must(errors.New("the game lists no such placement"))
}

// checkProtocol plays a bot that gives the block's answers, and compares what it is sent with the block.
func (r *pageRunner) checkProtocol(b block) {
	var sent, answers []string
	for line := range strings.Lines(b.text) {
		if message, ok := strings.CutPrefix(line, "→ "); ok {
			sent = append(sent, message)
		} else {
			answers = append(answers, strings.TrimPrefix(line, "← "))
		}
	}
	const bot = "import sys\nfor answer in open(sys.argv[1]):\n print(input(), file=open(sys.argv[2], 'a'), flush=True)\n print(answer, end='', flush=True)\n"
	log := r.writeTemp("log", "")
	r.playfield("run", gjson.Get(sent[0], "game").Str, "--ticks", "1",
		"--bot", fmt.Sprintf(`exec:python3 "%s" "%s" "%s"`, r.writeTemp("bot.py", bot), r.writeTemp("answers", strings.Join(answers, "")), log))
	got, err := os.ReadFile(log)
	r.must(err)
	if !slices.EqualFunc(slices.Collect(strings.Lines(string(got))), sent, func(a, b string) bool { return messageShape(a) == messageShape(b) }) {
		r.must(fmt.Errorf("the messages have other fields:\n%s", got))
	}
}

// messageShape gives a message's type and the names of its fields.
func messageShape(message string) string {
	fields := gjson.Parse(message).Map()
	return fmt.Sprint(fields["type"], slices.Sorted(maps.Keys(fields)))
}
