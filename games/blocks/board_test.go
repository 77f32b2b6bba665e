package blocks

import (
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

// sampleFumen encodes the two rows "T........." and "GGGG..GGGG".
const sampleFumen = "v115@RhwwIeD8BeD8JeAgH"

func TestBoardFormatsParseTheSame(t *testing.T) {
	for _, text := range []string{
		"T.........\nGGGG..GGGG",
		"\n..........\n t.........  \n\ngggg..GGGG\t\n\n",
		sampleFumen,
		" " + sampleFumen[:12] + "?\n" + sampleFumen[12:] + "\n",
		"https://example.com/fumen/?m" + sampleFumen[1:] + "&page=1",
		"https://example.com/#?d=" + strings.Replace(sampleFumen, "@", "%40", 1),
	} {
		got, err := parseBoard(text)
		if got != "T.........\nGGGG..GGGG" || err != nil || !resemblesBoard(text) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

// boardErrors maps each kind of faulty board to a part of its message.
var boardErrors = map[string]string{
	"..........\n\nGGG":                        "line 3: the row has 3 cells",
	"GGGG..GGGGG":                              "line 1: the row has 11 cells",
	"GGGG中.GGGG":                               `line 1: '中' is not a cell`,
	strings.Repeat("G.........\n", 24):         "24 rows tall",
	sampleFumen[:12]:                           "cut short",
	sampleFumen[:len(sampleFumen)-3]:           "cut short",
	"v115@////AgH":                             "damaged",
	"v115@Rh!!":                                `cannot contain '!'`,
	"v095@vhAAgH":                              "version 095",
	"https://example.com/a-shorter-link":       "holds no fumen",
	quizFumen[:len(quizFumen)-2]:               "cut short",
	"#Q=SOJIT":                                 "quiz cannot be read",
	"#Q=[X](S)":                                "'X' is not a piece",
	"#Q=[](S)\nGGG":                            "line 2: the row has 3 cells",
	"#Q=[](S)" + strings.Repeat("T", maxQueue): "longer than the limit",
}

func TestBoardErrors(t *testing.T) {
	for text, want := range boardErrors {
		if _, err := parseBoard(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestFumensFromAnotherEncoder(t *testing.T) {
	for _, c := range sharedFumens(t) {
		want := strings.NewReplacer("_", ".", "X", "G").Replace(strings.Join(c.Pages[0].Field, "\n"))
		if comment := c.Pages[0].Comment; strings.HasPrefix(comment, quizPrefix) {
			want = strings.TrimSpace(comment + "\n" + want)
		}
		if got, err := parseBoard(c.Fumen); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.Name, got, err, want)
		}
	}
}

func FuzzBoard(f *testing.F) {
	f.Add("T.........\nGGGG..GGGG")
	f.Add(sampleFumen)
	f.Add(quizFumen)
	f.Add("#Q=[T](S)OJ\nGGGG..GGGG")
	f.Fuzz(func(t *testing.T, text string) {
		setup, err := Spec().Setup(0, playfield.Values{"board": text})
		if err != nil {
			return
		}
		board := setup.Settings["board"]
		if again, err := parseBoard(board); again != board || err != nil {
			t.Errorf("%q reads back as %q, %v", board, again, err)
		}
		if g := newGame(setup); g.status == playfield.Running && g.drop().pieces != 1 {
			t.Error("a hard drop locked nothing")
		}
	})
}
