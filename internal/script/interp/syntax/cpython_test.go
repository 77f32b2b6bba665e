package syntax_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

var mutations = flag.Int("mutations", 4000, "how many changed programs to compare with each oracle")

// samples returns the programs in a file of testdata.
func samples(t testing.TB, name string) []string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "---\n")
}

var (
	piece      = regexp.MustCompile(`(?s)[\pL_]+|.`)
	insertions = append(strings.Fields(`( ) [ ] { } , : ; . = * ** / - ! := -> ... @ < == += " ' """ \ # _ 0 1 e x f r b j if else for in not is
		lambda yield return break load as None match case del é`), " ", "\t", "\n", "\n    ", "\\\n", "\r", "\f", "\x00")
)

// mutate returns the programs, followed by seeded variants that have pieces inserted, dropped or replaced.
func mutate(programs []string) []string {
	random := rand.New(rand.NewPCG(1, 2))
	all := slices.Clone(programs)
	for range *mutations {
		pieces := piece.FindAllString(programs[random.IntN(len(programs))], -1)
		for range 1 + random.IntN(2) {
			i := random.IntN(len(pieces))
			switch insertion := insertions[random.IntN(len(insertions))]; random.IntN(5) {
			case 0:
				pieces = slices.Delete(pieces, i, min(len(pieces), i+1+random.IntN(4)))
			case 1:
				pieces[i] = insertion
			case 2:
				pieces[i] = pieces[random.IntN(len(pieces))]
			case 3:
				pieces[i] += " " + insertion + " "
			default:
				pieces[i] += insertion
			}
		}
		all = append(all, strings.Join(pieces, ""))
	}
	return all
}

type cpythonResult struct {
	Tree, Error string
	Line        int
}

func parseWithCPython(t *testing.T, programs []string) []cpythonResult {
	t.Helper()
	if exec.Command("python3", "-c", "import sys; sys.exit(sys.version_info[:2] != (3, 12))").Run() != nil {
		t.Skip("python3 is not CPython 3.12")
	}
	input, err := json.Marshal(programs)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command("python3", "testdata/dump.py")
	command.Stdin = bytes.NewReader(input)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var results []cpythonResult
	if err := json.Unmarshal(output, &results); err != nil {
		t.Fatal(err)
	}
	return results
}

// disagreement says how our parser's result differs from CPython's, or returns "".
func disagreement(program string, want cpythonResult) string {
	file, err := syntax.Parse("test.py", program, syntax.Python)
	if failure, ok := errors.AsType[*syntax.Error](err); ok {
		if want.Error == "" && failure.Kind != syntax.Unsupported {
			return "CPython accepts it, but we say " + err.Error()
		}
		return ""
	}
	if strings.Contains(want.Error, "global") || strings.Contains(want.Error, "nonlocal") { // the compiler checks these
		return ""
	}
	if want.Error != "" {
		return fmt.Sprintf("we accept it, but CPython says line %d: %s", want.Line, want.Error)
	}
	return difference(dump(file, true), want.Tree)
}

func difference(got, want string) string {
	if got == want {
		return ""
	}
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	i = max(0, i-80)
	return fmt.Sprintf("the trees differ:\n got %.200s\nwant %.200s", got[i:], want[i:])
}

func TestPythonAgreesWithCPython(t *testing.T) {
	valid := samples(t, "python.txt")
	programs := mutate(valid)
	for i, want := range parseWithCPython(t, programs) {
		if i < len(valid) && want.Error != "" {
			t.Errorf("sample %d is invalid: %s", i, want.Error)
		}
		if problem := disagreement(programs[i], want); problem != "" {
			t.Errorf("%q: %s", programs[i], problem)
		}
	}
}
