package rings

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/playfield/playfield"
)

func TestTextLevelsAreNormalised(t *testing.T) {
	const want = "..o\n.\n.S.G\n####"
	for _, text := range []string{want, "  o\n\n S G\n####\n", "\n\n..o   \n \n.S.G\t\n####\n\n  \n"} {
		if got, err := checkLevel(text); got != want || err != nil || !resemblesLevel(text) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	if levels, err := readLevels(" 2\n"); err != nil || len(levels) != 1 || levels[0] != acts()[1] {
		t.Errorf("act 2: %v", err)
	}
}

func TestLevelErrors(t *testing.T) {
	for text, want := range map[string]string{
		"..o\n###":  "has no start",
		"\nS.\n.S":  "line 3, column 2: this is a second start",
		"S..\n#?#":  `line 2, column 2: '?' is not part of a level`,
		"S\n#牆#":    `line 2, column 2: '牆'`,
		"S\t.\n###": `'\t' is not part`,
		"S.O":       "line 1, column 3: a loop needs",
		"\nS.......O.......\n.\n################":                "line 2, column 9: the loop has no floor",
		"S.......O.........O.......\n" + strings.Repeat("#", 26): "line 1, column 19: the loop overlaps another",
		"4":                  "there is no act 4; the acts are 1 to 3",
		"packed 1 1 1 x 0 1": "damaged",
		"packed v2 1 1 0 0 0 0 0 0 1 256 0 1 0 0": "damaged",
		"1-2":                          "there is no act 1-2",
		"packed 2 1 9":                 "damaged",
		"packed 1 1\n1 1 1 1":          "tile 0, 0: the start is inside terrain",
		"packed 2000000000 2000000000": "the limit is 4 million",
		"S" + strings.Repeat("#", 3000) + strings.Repeat("\n#", 3000): "3001x3001 cells",
	} {
		if _, err := checkLevel(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func TestLevelErrorsAreTranslated(t *testing.T) {
	for text, want := range map[string]string{
		"..o\n###": "das Level hat keinen Start", "S.\n.S": "Zeile 2, Spalte 2: das ist ein zweiter Start", "S?": "Spalte 2: '?' gehört nicht",
		"S.O": "braucht 7 Felder", "4": "keinen Akt 4", "packed 2": "beschädigt", "packed 9999 9999": "9999x9999 Felder",
		"packed 1 1 1 1 1 1": "Kachel 0, 0: der Start liegt", "S.......O.......": "keinen Boden",
		"S.......O.........O.......\n" + strings.Repeat("#", 26): "lass 14 Spalten",
	} {
		_, err := checkLevel(text)
		var translatable interface{ Translate(language string) string }
		if !errors.As(err, &translatable) || !strings.Contains(translatable.Translate("de"), want) {
			t.Errorf("%q: got %v, want %q in German", text, err, want)
		}
	}
	verbs := regexp.MustCompile(`%[.\d]*\w`)
	for _, row := range levelErrors[1:] {
		expect(t, row[0], len(row), len(phrases[0]))
		for _, text := range row {
			expect(t, text, strings.Join(verbs.FindAllString(text, -1), ""), strings.Join(verbs.FindAllString(row[0], -1), ""))
		}
	}
}

func TestAnEmptyLevelFileIsRejected(t *testing.T) {
	if _, err := importLevel("\n", nil); err == nil {
		t.Error("it was accepted")
	}
}

func FuzzLevel(f *testing.F) {
	f.Add(crowdedLevel)
	f.Add("(..S..)\n#######")
	f.Add("packed 2 2\n1 0 0 1\n1 70 0 0\n2 1 1 0")
	f.Add(loadMap(f, paintedMap).pack())
	f.Fuzz(func(t *testing.T, text string) {
		checked, err := checkLevel(text)
		if err != nil {
			return
		}
		if again, err := checkLevel(checked); again != checked || err != nil {
			t.Errorf("%q reads back as %q, %v", checked, again, err)
		}
		if g := newGame(playfield.Values{"level": checked}).hold(60, keyRight, jump); !g.level.isClear(g.runner.box(), g.runner.layer) {
			t.Errorf("inside terrain: %+v", g.runner)
		}
	})
}
