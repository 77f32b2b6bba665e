package definition_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/class/definition"
	"github.com/playfield/playfield/internal/contest/assignment"
)

func TestTheFormBecomesAnAssignment(t *testing.T) {
	text, err := definition.FromForm(url.Values{
		"game": {"a\"\nseeds = 9"}, "seeds": {"3"}, "settings1": {"level = 1, 5\r\n\r\nmode=x"}, "pass1": {"1,20"}, "name3": {"duel"}, "weight3": {"0.5"},
	})
	if err != nil {
		t.Fatal(err)
	}
	a, err := assignment.Parse(text)
	if err != nil || a.Game != "a\"\nseeds = 9" || *a.Seeds != 3 || len(a.Stages) != 2 {
		t.Fatalf("%v, from:\n%s", err, text)
	}
	if first := a.Stages[0]; len(first.Each["level"]) != 2 || first.Settings["mode"] != "x" || len(first.Pass) != 2 || *a.Stages[1].Weight != 0.5 {
		t.Errorf("got:\n%s", text)
	}
	for field, wrong := range map[string]string{"seeds": "many", "settings1": "level", "settings2": "a=1\na=2,3"} {
		if _, err := definition.FromForm(url.Values{field: {wrong}}); err == nil {
			t.Errorf("%s took %q", field, wrong)
		}
	}
}

// FuzzFromForm checks that no text in a field can become another key.
func FuzzFromForm(f *testing.F) {
	f.Add("x", "a=1\nb=2,3")
	f.Add("\"\n[[stage]]\n", "]]\nticks=1\n\"=\\")
	f.Fuzz(func(t *testing.T, name, settings string) {
		text, err := definition.FromForm(url.Values{"game": {"g"}, "name1": {name}, "settings1": {settings}})
		if err != nil {
			return
		}
		a, err := assignment.Parse(text)
		if err == nil && (a.Game != "g" || a.Ticks != nil || len(a.Stages) > 1 || len(a.Stages) == 1 && a.Stages[0].Name != strings.TrimSpace(name)) {
			t.Errorf("got:\n%s", text)
		}
	})
}
