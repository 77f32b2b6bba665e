package star_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// libraryScripts test Go packages that scripts have never had.
var libraryScripts = []string{"benchmark.star", "json.star", "math.star", "proto.star", "time.star"}

// standIns replace what go.starlark.net's own tests define in Go.
var standIns = strings.NewReplacer(
	"in fibonacci:", "in (0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89):",
	"assert.eq(f7(), 42)", `assert.fails(f7, "")`, // our hasfields has no operators
)

// TestStarlarkScripts runs go.starlark.net's test scripts. Each chunk must do what it does there with the released
// options. That is not always what it says, since some test other options, or the wording of a message.
func TestStarlarkScripts(t *testing.T) {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "go.starlark.net").Output()
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(dir)), "starlark", "testdata", "*.star"))
	var chunks, held, failed int
	for _, path := range paths {
		if slices.Contains(libraryScripts, filepath.Base(path)) {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		lines := 0
		for chunk := range strings.SplitSeq(standIns.Replace(string(text)), "\n---\n") {
			source := strings.Repeat("\n", lines) + chunk
			got, want := runOurs(t, source), runOracle(source)
			if !got.matches(want) {
				t.Errorf("%s:%d: %s", filepath.Base(path), lines+1, difference(got, want))
			} else if got.failure != "" && !strings.Contains(chunk, "###") || strings.Contains(got.printed, "FAILS") {
				t.Logf("%s:%d does not apply: %d assertions fail on both. %s", filepath.Base(path), lines+1, strings.Count(got.printed, "FAILS"), want.failure)
			}
			lines += strings.Count(chunk, "\n") + 2
			chunks++
			held += strings.Count(got.printed, "holds\n")
			failed += strings.Count(got.printed, "FAILS\n")
		}
	}
	t.Logf("%d chunks, in which %d assertions hold and %d fail", chunks, held, failed)
	if held < 1500 {
		t.Errorf("only %d assertions ran", held)
	}
}

// difference describes the first line of output in which two outcomes differ.
func difference(got, want outcome) string {
	ours, theirs := strings.Split(got.String(), "\n"), strings.Split(want.String(), "\n")
	i := 0
	for i < min(len(ours), len(theirs))-1 && ours[i] == theirs[i] {
		i++
	}
	return fmt.Sprintf("line %d of the output is %q, want %q", i+1, ours[i], theirs[i])
}

// TestCorners runs the programs in testdata/corners.txt. A line that starts with "= " is an expression to print.
// Otherwise a program runs up to the next empty line.
func TestCorners(t *testing.T) {
	text, err := os.ReadFile("testdata/corners.txt")
	if err != nil {
		t.Fatal(err)
	}
	for program := range strings.SplitSeq(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n\n") {
		if !strings.HasPrefix(program, "= ") {
			compare(t, program)
			continue
		}
		for line := range strings.Lines(program) {
			compare(t, "print(repr(("+strings.TrimSpace(line[2:])+")))")
		}
	}
}
