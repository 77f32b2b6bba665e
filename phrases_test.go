package playfield_test

import (
	"errors"
	"io"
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

func TestErrorfTranslatesItsFormatAndNestedErrors(t *testing.T) {
	phrases := playfield.Phrases{{"en", "de"}, {"line %d: %w", "Zeile %d: %w"}, {"%q is not in %s: %w", "in %[2]s fehlt %[1]q: %[3]w"}}
	err := phrases.Errorf("line %d: %w", 3, phrases.Errorf("%q is not in %s: %w", "%d", "IJL", io.EOF))
	translator := err.(interface{ Translate(string) string })
	if got := err.Error(); got != `line 3: "%d" is not in IJL: EOF` || got != translator.Translate("fr") || !errors.Is(err, io.EOF) {
		t.Errorf("in English it is %s", got)
	}
	if got := translator.Translate("de"); got != `Zeile 3: in IJL fehlt "%d": EOF` {
		t.Errorf("in German it is %s", got)
	}
}
