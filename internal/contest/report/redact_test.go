package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/contest/roster"
)

func TestClassmatesAreHiddenInAStudentsOwnText(t *testing.T) {
	var class []*roster.Student
	for _, name := range []string{"Amy Lee (17)", "Amy", "ben", "a", "12", "小明", "ml_play", "Amy Lee (18)", "Zoë (unmatched)"} {
		class = append(class, &roster.Student{Name: name})
	}
	for text, want := range map[string]string{
		"Amy Lee, amy_lee and AMY":          "Amy Lee, amy_lee and *",
		"ben_model.pkl is a benefit":        "*_model.pkl is a benefit",
		"a.py, 12/x, line 12 of ml_play.py": "*.py, */x, line 12 of ml_play.py",
		"這是小明的, ZOË":                        "這是*的, *",
		"  File \"me.py\", line 1\n    run()\n  File \"ben.py\", line 2, in run\n    secret()\n    ^^^\nError": "  File \"me.py\", line 1\n    run()\n  File \"*.py\", line 2, in run\nError",
	} {
		if got := newClassNames(class).hideOthers(class[0], text); got != strings.ReplaceAll(want, "*", hidden) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRemarksNameNoFileWhoseOwnerIsInDoubt(t *testing.T) {
	handIns, list := t.TempDir(), filepath.Join(t.TempDir(), "list.csv")
	must(t, os.WriteFile(list, []byte("Name,Student ID\nAnn Lee,F1000001\nBo Kim,F1000002\nCy Fox,F1000003\n"), 0o666))
	for _, name := range []string{"Ann Lee F1000002 hw7.py", "Cy Fox hw7.py", "F1000003 hw7.py"} {
		must(t, os.WriteFile(filepath.Join(handIns, name), []byte("class MLPlay: pass\n"), 0o666))
	}
	classList, err := roster.ReadClassList(list)
	must(t, err)
	r, err := roster.Scan(t.Context(), handIns, t.TempDir(), roster.Options{ClassList: classList})
	must(t, err)
	for _, s := range r.Students[:3] {
		if shown := newClassNames(r.Students).problemFor(s); !strings.Contains(s.Problem, "hw7") || strings.Contains(shown, "hw7") || !strings.Contains(shown, "withheld") {
			t.Errorf("%s: %q is shown as %q", s.Name, s.Problem, shown)
		}
	}
}
