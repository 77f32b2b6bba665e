package docs_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/cli"
)

// harmless are the starts of the commands that a page may run, besides playfield,
// "go run" of an arcade, and the shell's own, such as cd.
var harmless = []string{"mkdir ", "cp ", "go build", "go test"}

// desk is one page's folder and shell.
type desk struct {
	t       *testing.T
	page    string
	line    int
	program string
	shell   *interp.Runner
}

func newDesk(t *testing.T, page, program string) *desk {
	d, folder := &desk{t: t, page: page, program: program}, t.TempDir()
	must(t, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(root, "examples"))))
	var err error
	d.shell, err = interp.New(interp.Dir(folder), interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return d.exec }))
	must(t, err)
	return d
}

// fail ends the page if there is an error.
func (d *desk) fail(err error) {
	if err != nil {
		d.t.Fatalf("%s:%d: %v", d.page, d.line, err)
	}
}

func build(t *testing.T, folder, pkg string) string {
	t.Helper()
	out := t.TempDir()
	command := exec.Command("go", "build", "-o", out+string(filepath.Separator), pkg)
	command.Dir = folder
	if said, err := command.CombinedOutput(); err != nil {
		t.Fatalf("go build %s: %v\n%s", pkg, err, said)
	}
	built, _ := filepath.Glob(filepath.Join(out, "*"))
	return built[0]
}

func (d *desk) commands(b block) {
	script, err := syntax.NewParser().Parse(strings.NewReader(b.text), "")
	d.fail(err)
	for _, statement := range script.Stmts {
		d.line = b.line + int(statement.Pos().Line())
		typed := b.text[statement.Pos().Offset():statement.End().Offset()]
		began := time.Now()
		if !excused(d.page, typed) {
			d.fail(d.shell.Run(d.t.Context(), statement))
		} else if words := strings.Fields(typed); words[0] == "playfield" {
			_, err := help(words[1:])
			d.fail(err)
		}
		d.t.Logf("%.1fs %s", time.Since(began).Seconds(), typed)
	}
}

// exec runs a command for the shell.
func (d *desk) exec(ctx context.Context, args []string) error {
	shell, typed := interp.HandlerCtx(ctx), strings.Join(args, " ")+" "
	switch {
	case args[0] == "playfield":
		args = tamed(d.program, args[1:])
	case strings.HasPrefix(typed, "go run ./cmd/playfield "):
		args = tamed(d.program, args[3:])
	case strings.HasPrefix(typed, "go run ./examples/"):
		args = tamed(build(d.t, root, args[2]), args[3:])
	case strings.HasPrefix(typed, "go run . "):
		args = tamed(build(d.t, shell.Dir, "."), args[3:])
	case !slices.ContainsFunc(harmless, func(start string) bool { return strings.HasPrefix(typed, start) }):
		return fmt.Errorf("%sis neither among the harmless commands nor excused", typed)
	}
	said, err := d.run(shell.Dir, args...)
	fmt.Fprint(shell.Stdout, said.stdout)
	return err
}

// tamed returns an arcade's command with no browser, on a free port, and with a series cut to one game.
func tamed(program string, args []string) []string {
	command := append([]string{program}, args...)
	for _, series := range []string{"--games", "--seeds"} {
		if i := slices.Index(command, series); i > 0 && i+1 < len(command) && strings.Trim(command[i+1], "0123456789") == "" {
			command[i+1] = "1"
		}
	}
	if usage, _ := help(args); len(args) == 0 || strings.Contains(usage, "--no-open") {
		command = append(command, "--no-open", "--addr", "127.0.0.1:0")
	}
	return command
}

type output struct{ stdout, stderr string }

// forfeit matches a failed bot in a result, in its JSON, and in a contest's ranking.
var forfeit = regexp.MustCompile(`(?m)failed: |"error":|^ +=?\d+ .* [1-9]\d*  \S+$`)

// run runs a program to its end. If that begins by printing an address, it is fetched and the program stopped.
func (d *desk) run(folder string, args ...string) (output, error) {
	ctx, stop := context.WithTimeout(d.t.Context(), 5*time.Minute)
	defer stop()
	var stderr strings.Builder
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Dir, command.Stderr, command.WaitDelay = folder, &stderr, 5*time.Second
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	pipe, err := command.StdoutPipe()
	d.fail(err)
	d.fail(command.Start())
	stdout := bufio.NewReader(pipe)
	first, _ := stdout.ReadString('\n')
	serves := strings.HasPrefix(first, "http://127.0.0.1:")
	if serves {
		err = fetch(strings.TrimSpace(first))
		stop()
	}
	rest, _ := io.ReadAll(stdout)
	if ended := command.Wait(); !serves {
		err = ended
	}
	said := output{first + string(rest), stderr.String()}
	if err == nil && forfeit.MatchString(said.stdout) {
		err = errors.New("a bot failed")
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", strings.Join(args, " "), err, said.stdout, said.stderr)
	}
	return said, err
}

func fetch(address string) error {
	response, err := http.Get(address)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK || !strings.Contains(string(body), "<html") {
		return fmt.Errorf("%s gives %s and no page", address, response.Status)
	}
	return nil
}

func (d *desk) playfield(args ...string) output {
	said, err := d.run(d.shell.Dir, append([]string{d.program}, args...)...)
	d.fail(err)
	return said
}

// help has the real parser read a command without running it, and returns the command's help.
func help(args []string) (string, error) {
	var stdout, stderr strings.Builder
	app := cli.App{Name: "playfield", Games: games.All(), Stdout: &stdout, Stderr: &stderr}
	const wrongUsage = 2 // mlgame goes on to look for its folder, and fails with 1
	if app.Run(context.Background(), append(slices.Clone(args), "--help")) == wrongUsage {
		return "", errors.New(stderr.String())
	}
	return stdout.String(), nil
}

var (
	optional    = strings.NewReplacer("[", "", "]", "", "...", "", "COMMAND ", "")
	placeholder = regexp.MustCompile(`\b[A-Z]+\b`)
	flag        = regexp.MustCompile(`--[a-z][\w-]*`)
)

// Inline commands are parsed, with 1 for each placeholder. A flag on its own must be some command's.
func TestInlineCommandsAndFlagsExist(t *testing.T) {
	all, err := help(nil)
	must(t, err)
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z]+) `).FindAllStringSubmatch(all, -1) {
		usage, _ := help(command[1:])
		all += usage
	}
	flags := flag.FindAllString(all, -1)
	for _, p := range manual(t) {
		for _, span := range p.spans {
			command, _, _ := strings.Cut(span, " | ")
			switch args := strings.Fields(placeholder.ReplaceAllString(optional.Replace(command), "1")); {
			case len(args) > 0 && args[0] == "playfield":
				if _, err := help(args[1:]); err != nil {
					t.Errorf("%s: `%s`: %v", p.path, span, err)
				}
			case strings.HasPrefix(span, "--"):
				for _, name := range flag.FindAllString(span, -1) {
					if !slices.Contains(flags, name) {
						t.Errorf("%s: no command has the flag %s", p.path, name)
					}
				}
			}
		}
	}
}
