package blocks

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/testutil"
)

// randomBoard returns a board as parseBoard would, with runs of all lengths, and half the time a quiz.
func randomBoard(rand *playfield.Rand) string {
	var text strings.Builder
	letters := func(count int) (pieces string) {
		for range count {
			pieces += string(pieceLetters[rand.IntN(len(pieceLetters))])
		}
		return pieces
	}
	if rand.IntN(2) == 0 {
		text.WriteString(quiz{hold: letters(rand.IntN(2)), queue: letters(1 + rand.IntN(60))}.String())
	}
	cell, runLength := byte('G'), 1+rand.IntN(40)
	for i := range width * rand.IntN(maxBoardRows+1) {
		if i%width == 0 {
			text.WriteByte('\n')
		}
		text.WriteByte(cell)
		if rand.IntN(runLength) == 0 {
			cell = cellLetters[rand.IntN(len(cellLetters))]
		}
	}
	return strings.TrimSpace(text.String())
}

func linkedBoard(t *testing.T, settings playfield.Values) string {
	t.Helper()
	link, err := fumenLink(settings)
	if err != nil {
		t.Fatal(err)
	}
	board, err := parseBoard(link)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return board
}

func TestEveryBoardComesBackFromItsLink(t *testing.T) {
	rand := playfield.NewRand(1)
	for range 2000 {
		board := randomBoard(&rand)
		if got := linkedBoard(t, playfield.Values{"board": board}); got != board {
			t.Fatalf("%q comes back as %q", board, got)
		}
	}
}

// sharedFumen is a fumen from another encoder, with what that decodes it to.
type sharedFumen struct {
	Name, Fumen string
	Pages       []struct {
		Field            []string
		Garbage, Comment string
		Piece            any
		Flags            struct{ Lock, Colorize, Mirror, Rise bool }
	}
}

func sharedFumens(t *testing.T) []sharedFumen {
	t.Helper()
	data, err := os.ReadFile(testutil.SharedPath(t, "fumen.json"))
	if err != nil {
		t.Fatal(err)
	}
	var corpus struct{ Cases []sharedFumen }
	if err := json.Unmarshal(data, &corpus); err != nil || len(corpus.Cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	return corpus.Cases
}

func TestFumensAreWrittenAsByAnotherEncoder(t *testing.T) {
	compared := 0
	for _, c := range sharedFumens(t) {
		board, _ := parseBoard(c.Fumen)
		if got := linkedBoard(t, playfield.Values{"board": board}); got != board {
			t.Errorf("%s comes back as %q", c.Name, got)
		}
		page := c.Pages[0]
		usualFlags := page.Flags.Lock && page.Flags.Colorize && !page.Flags.Mirror && !page.Flags.Rise
		if len(c.Pages) > 1 || !usualFlags || page.Piece != nil || strings.Trim(page.Garbage, "_") != "" ||
			!strings.HasPrefix(board, page.Comment) || !strings.HasPrefix(c.Fumen, "v115@") {
			continue // it holds more than a board does
		}
		compared++
		if link, _ := fumenLink(playfield.Values{"board": board}); link != fumenEditor+c.Fumen {
			t.Errorf("%s: got %s, want %s", c.Name, link, c.Fumen)
		}
	}
	if compared < 3 {
		t.Errorf("only %d fumens were compared", compared)
	}
}

func TestALinksQueueReplacesTheQuiz(t *testing.T) {
	if got := linkedBoard(t, playfield.Values{"board": "#Q=[T](S)O\nGGGG..GGGG", "queue": "IJ"}); got != "#Q=[](I)J\nGGGG..GGGG" {
		t.Errorf("got %q", got)
	}
}

// linkErrors maps a part of each message to the settings that cause it.
var linkErrors = map[string]playfield.Values{
	"too long":     {"queue": strings.Repeat("T", maxQueue)},
	"24 rows tall": {"board": strings.Repeat("G.........\n", 24)},
}

func TestWhatAFumenCannotHoldIsRefused(t *testing.T) {
	if got := linkedBoard(t, playfield.Values{"queue": strings.Repeat("T", 4000)}); strings.Count(got, "T") != 4000 {
		t.Errorf("4000 pieces come back as %d", strings.Count(got, "T"))
	}
	for want, settings := range linkErrors {
		if _, err := fumenLink(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALinkShowsTheGameAsItStands(t *testing.T) {
	for mode, want := range map[string]string{
		"marathon": "#Q=[T](I)SZJLT\n....OO....\n....OO....\nGGGGG.GGGG",
		"versus":   "#Q=[T](I)SZJLT\n....OO....\n....OO....\nGGGGG.GGGG",
		"research": "#Q=[](O)\n....T.....\n...TTT....\nGGGGG.GGGG",
	} {
		setup := setupOf(t, 0, "mode="+mode, "queue=TOISZJLT", "board=GGGGG.GGGG")
		g := newMatch(setup)
		inputs := make([]playfield.Input, Spec().PlayersIn(setup))
		inputs[0].Presses = []playfield.Action{hold, hardDrop}
		g.Step(inputs)
		if got := linkedBoard(t, captureBoard(g, 0)); got != want {
			t.Errorf("%s: got %q, want %q", mode, got, want)
		}
	}
	g := newGame(setupOf(t, 0))
	for g.status == playfield.Running {
		g.drop()
	}
	if got := linkedBoard(t, captureBoard(g, 0)); strings.Count(got, "\n") < visible-1 || strings.Contains(got, quizPrefix) {
		t.Errorf("a lost game gives %q", got)
	}
}
