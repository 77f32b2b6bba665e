package playfield_test

import (
	"testing"

	"github.com/playfield/playfield"
)

func TestPhrasesFallBackToTheShorterTagAndThenToEnglish(t *testing.T) {
	phrases := playfield.Phrases{
		{"en", "pt", "pt-PT", "zh-Hant"},
		{"Screen", "Tela", "Ecrã", "螢幕"},
		{"Score", "Pontos", ""},
		{},
	}
	for _, c := range [][3]string{
		{"pt", "Screen", "Tela"}, {"pt-BR", "Screen", "Tela"}, {"PT-pt", "Screen", "Ecrã"}, {"pt-PT", "Score", "Pontos"},
		{"zh-Hant-TW", "Screen", "螢幕"}, {"zh-Hant", "Score", "Score"}, {"zh", "Screen", "Screen"},
		{"", "Screen", "Screen"}, {"en-GB", "Screen", "Screen"}, {"-", "Screen", "Screen"},
		{"pt", "Lives", "Lives"}, {"pt", "en", "en"}, {"pt", "", ""},
	} {
		if got := phrases.In(c[0], c[1]); got != c[2] {
			t.Errorf("%q in %q is %q, want %q", c[1], c[0], got, c[2])
		}
	}
	if got := playfield.Phrases(nil).In("de", "Score"); got != "Score" {
		t.Errorf("with no table: got %q", got)
	}
	if n := testing.AllocsPerRun(10, func() { phrases.In("PT-br", "Score") }); n > 0 {
		t.Errorf("a look-up allocates %v times", n)
	}
}
