package blocks

import (
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

// quizFumen has the comment "#Q=[](S)OJIT".
const quizFumen = "v115@RhD8DeG8BeC8JeAgWYAFLDmClcJSAVDEHBEooRBToA?VBvP9wC"

func TestAQuizDealsItsPieces(t *testing.T) {
	for _, c := range []struct {
		settings    playfield.Values
		hold, queue string
	}{
		{playfield.Values{"board": quizFumen}, "", "SOJIT"},
		{playfield.Values{"board": "v115@vhAAgWYAFLDmClcJSAVDEHBEooRBToAVBvP9wC"}, "", "SOJIT"}, // an empty field
		{playfield.Values{"board": "#Q=[t](s) oji; a remark\nGGGG..GGGG"}, "T", "SOJI"},
		{playfield.Values{"board": "#Q=[]();#Q=[T]()ZZ"}, "", "TZZ"},
		{playfield.Values{"board": "#Q=[T](S)OJ", "mode": "classic"}, "", "STOJ"},
		{playfield.Values{"board": "#Q=[T](S)OJ", "queue": "LLL"}, "", "LLL"},
	} {
		setup, err := Spec().Setup(0, c.settings)
		if err == nil { // as a recording stores it and reads it again
			setup, err = Spec().Setup(0, setup.Settings)
		}
		if err != nil {
			t.Fatal(err)
		}
		g := newGame(setup)
		hold, queue := "", cellLetters[g.piece.kind:][:1]
		if g.held != none {
			hold = cellLetters[g.held:][:1]
		}
		for _, k := range g.randomizer.next {
			queue += cellLetters[k:][:1]
		}
		if hold != c.hold || !strings.HasPrefix(queue, c.queue) || !resemblesBoard(c.settings["board"]) {
			t.Errorf("%v holds %q and deals %s, want %q and %s", c.settings, hold, queue, c.hold, c.queue)
		}
	}
}
