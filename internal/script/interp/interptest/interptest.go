// Package interptest runs Python programs for tests, here and in CPython.
package interptest

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Steps is how many steps a program gets.
const Steps = 200_000_000

// Runner runs programs in our interpreter. With the zero Runner they can import nothing.
type Runner struct {
	// Options, if set, returns the options for one interpreter. Its Print is replaced.
	Options func() interp.Options
	// Prepare, if set, is called inside Try before the program runs.
	Prepare func(in *interp.Interp)
}

// Compile parses and compiles a program, as main.py.
func Compile(source string) (*interp.File, error) {
	tree, err := syntax.Parse("main.py", source, syntax.Python)
	if err != nil {
		return nil, err
	}
	return interp.Compile(tree, false)
}

func (r Runner) options(output *strings.Builder) (options interp.Options) {
	if r.Options != nil {
		options = r.Options()
	}
	options.Print = func(text string) { output.WriteString(text) }
	return options
}

func (r Runner) start(file *interp.File, traced bool) (*interp.Interp, string, *interp.Error) {
	var output strings.Builder
	in := interp.New(r.options(&output))
	in.SetSteps(Steps)
	if traced {
		in.StartTrace()
	}
	err := in.Try(func() {
		if r.Prepare != nil {
			r.Prepare(in)
		}
		in.RunMain(file)
	})
	return in, output.String(), err
}

// Run is Runner.Run for a program that imports nothing.
func Run(t testing.TB, source string) (output string, err *interp.Error) {
	t.Helper()
	return Runner{}.Run(t, source)
}

// Run returns what a program prints, and what ended it early. A program that the compiler refuses gives an Error of
// kind Refused, and any other syntax error fails the test.
func (r Runner) Run(t testing.TB, source string) (output string, err *interp.Error) {
	t.Helper()
	file, problem := Compile(source)
	if e, ok := errors.AsType[*syntax.Error](problem); ok && e.Kind == syntax.Unsupported {
		return "", &interp.Error{Kind: interp.Refused, Message: e.Msg, Remedy: e.Remedy}
	} else if problem != nil {
		t.Fatal(problem)
	}
	_, output, err = r.start(file, false)
	return output, err
}

// Check runs a program, and fails the test unless it prints want, with a last line like "ValueError" for an uncaught
// exception. The program must also take the same steps under a trace, and its last state must survive a snapshot.
func (r Runner) Check(t testing.TB, source, want string) {
	t.Helper()
	file, err := Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	in, got, failure := r.start(file, false)
	if failure != nil && failure.Kind == interp.Raised {
		got += failure.Exception.Value().Type().Name + "\n"
	} else if failure != nil {
		got += failure.Error() + "\n"
	}
	if got != want {
		gotLines, wantLines := strings.Split(got+"(the end)", "\n"), strings.Split(want+"(the end)", "\n")
		i := 0
		for gotLines[i] == wantLines[i] {
			i++
		}
		t.Errorf("line %d of the output is\n\t%s\nwant\n\t%s", i+1, gotLines[i], wantLines[i])
		if failure != nil {
			t.Errorf("it ended with %v at %v", failure, failure.Stack)
		}
		return
	}
	if traced, _, _ := r.start(file, true); traced.Steps() != in.Steps() || traced.Allocated() != in.Allocated() {
		t.Errorf("a second run, with a trace, left %d steps and took %d bytes, not %d and %d", traced.Steps(), traced.Allocated(), in.Steps(), in.Allocated())
	}
	snapshot := in.Snapshot()
	restored, err := interp.Restore(snapshot, file, r.options(new(strings.Builder)))
	if err != nil {
		t.Fatalf("restoring its last state: %v", err)
	}
	if !bytes.Equal(restored.Snapshot(), snapshot) || !bytes.Equal(restored.Digest(), in.Digest()) || restored.Measure() != in.Measure() {
		t.Error("its last state changed in a snapshot")
	}
}

// Compare is Runner.Compare for programs that import nothing.
func Compare(t *testing.T, pattern string) {
	t.Helper()
	Runner{}.Compare(t, pattern)
}

// Compare checks each file that matches a pattern against what it prints in CPython, in a subtest of its own.
func (r Runner) Compare(t *testing.T, pattern string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	var sources []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, string(text))
	}
	for i, want := range CPython(t, sources) {
		t.Run(strings.TrimSuffix(filepath.Base(paths[i]), ".py"), func(t *testing.T) { r.Check(t, sources[i], want) })
	}
}

// driver runs a JSON list of programs, each as a new module __main__.
const driver = `
import contextlib, io, json, sys, types, warnings
warnings.simplefilter("ignore")
driver, outputs = sys.modules["__main__"], []
for source in json.load(sys.stdin):
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            exec(compile(source, "main.py", "exec"), module.__dict__)
        except BaseException as error:
            print(type(error).__name__)
    outputs.append(output.getvalue())
json.dump(outputs, sys.stdout)
`

// CPython returns what each program prints in CPython 3.12, as Check wants it. It skips the test if python3 is another version.
func CPython(t testing.TB, sources []string) (outputs []string) {
	t.Helper()
	if exec.Command("python3", "-c", "import sys; sys.exit(sys.version_info[:2] != (3, 12))").Run() != nil {
		t.Skip("python3 is not CPython 3.12")
	}
	input, err := json.Marshal(sources)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command("python3", "-B", "-c", driver)
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &outputs)
	}
	if err != nil {
		t.Fatal(err)
	}
	return outputs
}
