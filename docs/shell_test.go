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

// allowedCommands are the prefixes of the commands that a page may run, besides playfield,
// "go run" of an arcade, and the shell's built-ins, such as cd.
var allowedCommands = []string{"mkdir ", "cp ", "go build", "go test"}

// pageRunner runs one page's blocks, in a folder and a shell of its own.
type pageRunner struct {
	t       *testing.T
	page    string
	line    int
	program string
	shell   *interp.Runner
}

func newPageRunner(t *testing.T, page, program string) *pageRunner {
	r := &pageRunner{t: t, page: page, program: program}
	folder := t.TempDir()
	must(t, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(root, "examples"))))
	var err error
	r.shell, err = interp.New(interp.Dir(folder), interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return r.exec }))
	must(t, err)
	return r
}

// must fails the page's test if there is an error.
func (r *pageRunner) must(err error) {
	if err != nil {
		r.t.Fatalf("%s:%d: %v", r.page, r.line, err)
	}
}

func build(t *testing.T, folder, pkg string) string {
	t.Helper()
	out := t.TempDir()
	command := exec.Command("go", "build", "-o", out+string(filepath.Separator), pkg)
	command.Dir = folder
	if log, err := command.CombinedOutput(); err != nil {
		t.Fatalf("go build %s: %v\n%s", pkg, err, log)
	}
	built, _ := filepath.Glob(filepath.Join(out, "*"))
	return built[0]
}

func (r *pageRunner) runCommands(b block) {
	script, err := syntax.NewParser().Parse(strings.NewReader(b.text), "")
	r.must(err)
	for _, statement := range script.Stmts {
		r.line = b.line + int(statement.Pos().Line())
		commandLine := b.text[statement.Pos().Offset():statement.End().Offset()]
		began := time.Now()
		if !isExempt(r.page, commandLine) {
			r.must(r.shell.Run(r.t.Context(), statement))
		} else if words := strings.Fields(commandLine); words[0] == "playfield" {
			_, err := help(words[1:])
			r.must(err)
		}
		r.t.Logf("%.1fs %s", time.Since(began).Seconds(), commandLine)
	}
}

// exec runs a command for the shell.
func (r *pageRunner) exec(ctx context.Context, args []string) error {
	shell := interp.HandlerCtx(ctx)
	commandLine := strings.Join(args, " ") + " "
	switch {
	case args[0] == "playfield":
		args = testCommand(r.program, args[1:])
	case strings.HasPrefix(commandLine, "go run ./cmd/playfield "):
		args = testCommand(r.program, args[3:])
	case strings.HasPrefix(commandLine, "go run ./examples/"):
		args = testCommand(build(r.t, root, args[2]), args[3:])
	case strings.HasPrefix(commandLine, "go run . "):
		args = testCommand(build(r.t, shell.Dir, "."), args[3:])
	case !slices.ContainsFunc(allowedCommands, func(prefix string) bool { return strings.HasPrefix(commandLine, prefix) }):
		return fmt.Errorf("%sis neither in allowedCommands nor in exemptions", commandLine)
	}
	result, err := r.run(shell.Dir, args...)
	fmt.Fprint(shell.Stdout, result.stdout)
	return err
}

// testCommand adapts an arcade's command line for the test: it opens no browser, listens on
// a free port, and plays only one game or seed.
func testCommand(program string, args []string) []string {
	command := append([]string{program}, args...)
	for _, countFlag := range []string{"--games", "--seeds"} {
		if i := slices.Index(command, countFlag); i > 0 && i+1 < len(command) && strings.Trim(command[i+1], "0123456789") == "" {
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

// run runs a program until it exits. If its first line of output is an address, run fetches
// that page and then stops the program.
func (r *pageRunner) run(folder string, args ...string) (output, error) {
	ctx, stop := context.WithTimeout(r.t.Context(), 5*time.Minute)
	defer stop()
	var stderr strings.Builder
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Dir = folder
	command.Stderr = &stderr
	command.WaitDelay = 5 * time.Second
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	pipe, err := command.StdoutPipe()
	r.must(err)
	r.must(command.Start())
	stdout := bufio.NewReader(pipe)
	first, _ := stdout.ReadString('\n')
	serves := strings.HasPrefix(first, "http://127.0.0.1:")
	if serves {
		err = fetch(strings.TrimSpace(first))
		stop()
	}
	rest, _ := io.ReadAll(stdout)
	if exitErr := command.Wait(); !serves {
		err = exitErr
	}
	result := output{first + string(rest), stderr.String()}
	if err == nil && forfeit.MatchString(result.stdout) {
		err = errors.New("a bot failed")
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", strings.Join(args, " "), err, result.stdout, result.stderr)
	}
	return result, err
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

func (r *pageRunner) playfield(args ...string) output {
	result, err := r.run(r.shell.Dir, append([]string{r.program}, args...)...)
	r.must(err)
	return result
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
			case strings.HasPrefix(span, "--") && !strings.HasPrefix(p.path, "docs/class"): // cmd/playfield-class checks its own
				for _, name := range flag.FindAllString(span, -1) {
					if !slices.Contains(flags, name) {
						t.Errorf("%s: no command has the flag %s", p.path, name)
					}
				}
			}
		}
	}
}
