package bracket

import (
	"strings"
	"testing"
)

const final = `{"format":"playfield-knockout","version":1,"title":"catch","rounds":[[{
"bots":[{"name":"amy","place":1},{"name":"ben","place":2}],"winner":1,
"legs":[[{"recording":"knockout/recordings/amy/seed-1-vs-ben.json","sides":[{"bot":0,"seats":1},{"bot":1,"seats":1,"points":1}]}]]}]]}`

func TestAStoredBracketOpensUnlessItIsDamagedOrNewer(t *testing.T) {
	if b, err := parse(final); err != nil || b.Rounds[0][0].Bots[b.Rounds[0][0].Winner].Name != "ben" {
		t.Fatalf("got %+v, %v", b, err)
	}
	for _, c := range [][3]string{
		{`"version":1`, `"version":2`, "update Playfield"},
		{`"winner":1`, `"winner":2`, "damaged"},
		{`"bot":1`, `"bot":-1`, "damaged"},
		{`"rounds":[`, `"rounds":[[],`, "damaged"},
		{`playfield-knockout`, `other`, "damaged"},
	} {
		if _, err := parse(strings.Replace(final, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %q", c[1], err, c[2])
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(final)
	f.Fuzz(func(t *testing.T, text string) {
		if b, err := parse(text); err == nil {
			last := b.Rounds[len(b.Rounds)-1]
			if len(last) != 1 || last[0].Winner >= len(last[0].Bots) {
				t.Errorf("there is no champion in %+v", b)
			}
		}
	})
}
