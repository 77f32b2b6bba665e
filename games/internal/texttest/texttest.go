// Package texttest checks a bundled game's text in every language.
package texttest

import (
	"regexp"
	"slices"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/web/catalog"
	"github.com/playfield/playfield/scene"
)

var (
	languages = []string{"en", "de", "es", "pt", "zh-Hant"}
	verb      = regexp.MustCompile(`%\d*[a-z]`)
	word      = regexp.MustCompile(`\pL\pL|\d\.\d`) // or a decimal point
)

// Checker compares the text that a game shows with its table of phrases.
type Checker struct {
	t        *testing.T
	phrases  playfield.Phrases
	same     []string
	patterns [][]*regexp.Regexp // for each cell of the table
	used     map[int]bool       // by row
}

// New checks the table and the game's description. The texts in same need no
// translation. The test fails in the end if a phrase was never shown.
func New(t *testing.T, spec *playfield.Spec, same ...string) *Checker {
	c := &Checker{t: t, phrases: spec.Phrases, same: same, used: map[int]bool{0: true}}
	if !slices.Equal(c.phrases[0], languages) {
		t.Fatalf("the languages are %q, want %q", c.phrases[0], languages)
	}
	for _, row := range c.phrases {
		if len(row) != len(languages) || slices.Contains(row, "") {
			t.Fatalf("%q lacks a language", row)
		}
		var patterns []*regexp.Regexp
		for _, text := range row {
			if !slices.Equal(verb.FindAllString(text, -1), verb.FindAllString(row[0], -1)) {
				t.Errorf("%q has other verbs than %q", text, row[0])
			}
			patterns = append(patterns, regexp.MustCompile("^"+verb.ReplaceAllString(regexp.QuoteMeta(text), `\d+`)+"$"))
		}
		c.patterns = append(c.patterns, patterns)
	}
	if slices.ContainsFunc(c.phrases, func(row []string) bool { return row[0] == spec.Title }) {
		t.Errorf("the phrase %q would translate the game's name too", spec.Title)
	}
	c.compare(func(language string) []string { return description(spec, language) })
	t.Cleanup(func() {
		for i, row := range c.phrases {
			if !c.used[i] {
				t.Errorf("%q is never shown, or is in the table twice", row[0])
			}
		}
	})
	return c
}

// Show checks that a game's picture and report are translated, and that the picture's text
// fits in both landscape and portrait.
func (c *Checker) Show(name string, game playfield.Game) {
	for _, portrait := range []bool{false, true} {
		c.compare(func(language string) (texts []string) {
			view := playfield.View{Language: language, Portrait: portrait, ReducedMotion: true}
			for _, o := range c.checkLayout(name, game, view) {
				if o.Kind == scene.KindText {
					texts = append(texts, o.Text)
				}
			}
			for _, figure := range game.(playfield.Reporter).Report(view) {
				texts = append(texts, figure.Label, figure.Value)
			}
			if reporter, ok := game.(playfield.DetailReporter); ok {
				texts = appendDetails(texts, reporter.Details(view))
			}
			return texts
		})
	}
}

// Fit checks that the picture's text fits in a view, both ways up. A view with no language
// stands for all of them.
func (c *Checker) Fit(name string, game playfield.Game, view playfield.View) {
	view.ReducedMotion = true
	chosen := languages
	if view.Language != "" {
		chosen = []string{view.Language}
	}
	for _, view.Portrait = range []bool{false, true} {
		for _, view.Language = range chosen {
			c.checkLayout(name, game, view)
		}
	}
}

// checkLayout reports the texts that do not fit, and returns all the picture's shapes.
func (c *Checker) checkLayout(name string, game playfield.Game, view playfield.View) scene.Layer {
	var frame scene.Frame
	game.Draw(&frame, view)
	stage := game.Stage(view)
	shapes := slices.Concat(stage.Background, onScreen(frame.Objects, frame.Bias), frame.Foreground)
	for _, problem := range layoutProblems(stage, aboveVeil(stage, shapes)) {
		c.t.Errorf("%s, in %s, portrait %v: %s", name, view.Language, view.Portrait, problem)
	}
	return shapes
}

func appendDetails(texts []string, details playfield.Details) []string {
	for _, section := range details.Sections {
		texts = append(texts, section.Title)
		for _, figure := range section.Figures {
			texts = append(texts, figure.Label, figure.Value)
		}
		for _, row := range section.Table {
			texts = append(append(texts, row.Label), row.Values...)
		}
	}
	for _, split := range details.Splits {
		texts = append(texts, split.Label)
	}
	return texts
}

// ShowError checks that an error was made from a phrase, and reads differently in each language.
func (c *Checker) ShowError(err error) {
	translatable, ok := err.(interface{ Translate(language string) string })
	if !ok {
		c.t.Errorf("%q is not made by Phrases.Errorf", err)
		return
	}
	best := 0 // the longest phrase that matches, since a short one with a verb matches much
	for i, row := range c.phrases {
		pattern := regexp.MustCompile("^" + verb.ReplaceAllString(regexp.QuoteMeta(row[0]), ".+") + "$")
		if pattern.MatchString(err.Error()) && len(row[0]) > len(c.phrases[best][0]) {
			best = i
		}
	}
	c.used[best] = true
	for _, language := range languages[1:] {
		if translatable.Translate(language) == err.Error() {
			c.t.Errorf("%q is not translated into %s", err, language)
		}
	}
}

// compare checks each of a list of texts against its row of the table.
func (c *Checker) compare(list func(language string) []string) {
	var all [][]string
	for _, language := range languages {
		all = append(all, list(language))
	}
	for i, english := range all[0] {
		row := slices.IndexFunc(c.patterns, func(p []*regexp.Regexp) bool { return p[0].MatchString(english) })
		if row < 0 {
			if word.MatchString(english) && !slices.Contains(c.same, english) {
				c.t.Errorf("%q is not in the table", english)
			}
			continue
		}
		c.used[row] = true
		for column, texts := range all {
			if !c.patterns[row][column].MatchString(texts[i]) {
				c.t.Errorf("%q is shown in %s as %q, want %q", english, languages[column], texts[i], c.phrases[row][column])
			}
		}
	}
}

func description(spec *playfield.Spec, language string) []string {
	game := catalog.Describe(spec, language)
	texts := []string{game.Summary}
	for _, a := range game.Actions {
		texts = append(texts, a.Label)
	}
	for _, s := range game.Settings {
		texts = append(texts, s.Label, s.Help)
		if s.Grid != nil {
			texts = append(texts, s.Grid.Label)
		}
		for _, choice := range s.Choices {
			texts = append(texts, choice.Label, choice.Help)
		}
	}
	for _, d := range game.Difficulties {
		texts = append(texts, d.Label, d.Help)
	}
	return texts
}
