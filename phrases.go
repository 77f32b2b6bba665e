package playfield

import "strings"

// Phrases is a table of a game's translations. The first row holds BCP 47 tags,
// and each other row an English text and its translations in that order:
//
//	var phrases = playfield.Phrases{
//		{"en", "de", "pt"},
//		{"Score", "Punkte", "Pontos"},
//	}
type Phrases [][]string

// In returns an English text in a language, such as a [View]'s. Where the table
// has no translation, or an empty one, "pt-BR" falls back to "pt" and then to
// the text itself. It allocates nothing.
func (p Phrases) In(language, text string) string {
	for ; language != "" && len(p) > 0; language = language[:max(strings.LastIndexByte(language, '-'), 0)] {
		for column, tag := range p[0] {
			if !strings.EqualFold(tag, language) {
				continue
			}
			for _, row := range p[1:] {
				if column < len(row) && row[0] == text && row[column] != "" {
					return row[column]
				}
			}
		}
	}
	return text
}
