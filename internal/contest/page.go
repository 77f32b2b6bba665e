package contest

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/textfmt"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS template.CSS

	pageTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New(PageFile).Funcs(template.FuncMap{
			"count": textfmt.Count, "matches": Matches, "join": strings.Join,
		}).Parse(pageHTML))
	})
)

// Matches returns "1 match" or "2 matches".
func Matches(n int) string {
	if n == 1 {
		return "1 match"
	}
	return english.Sprintf("%d matches", n)
}

// page is what page.html shows.
type page struct {
	*Report
	CSS           template.CSS
	Game, Program string
	Seeds         int
	Facts         []string
	Notes         []Note
	Rows          []*row
	Means, Scores axis
	Forfeits      int
	Example       string // of a recording's path
}

// row is all about one bot.
type row struct {
	*Standing
	Number   int
	Bar      span
	Strip    *strip
	Cross    []cell // by opponent
	Failures []*failure
	Lists    []list
}

// cell is how one bot did against another.
type cell struct {
	Text, Title string
	Shade       int // from 0, all lost, to 4
}

// failure is a bot's forfeits for one reason, of which the first is shown in full.
type failure struct {
	Gist, Reason, Printed string
	Links                 []link
}

// list is a bot's matches, or those as first player against one opponent.
type list struct {
	Opponent string
	Links    []link
}

type link struct{ Path, Class, Text string }

func (r *Report) writePage(w io.Writer) error {
	c := r.config
	p := &page{Report: r, CSS: pageCSS, Game: c.Game.terms.Game, Program: c.Program, Seeds: c.Seeds, Notes: r.notes, Facts: c.facts()}
	p.Means, p.Scores = r.axes()
	for i, s := range r.Standings {
		p.Rows = append(p.Rows, &row{
			Standing: s, Number: i + 1, Bar: p.Means.span(s.Low, s.Mean, s.High),
			Strip: r.strip(p.Scores, s.samples), Failures: failures(s),
		})
		r.listMatches(p.Rows[i])
		if p.Forfeits += s.Forfeits; p.Example == "" && s.Matches > 0 {
			p.Example = s.turns[0].Recording
		}
	}
	return pageTemplate().Execute(w, p)
}

func (c *Config) facts() []string {
	facts := []string{fmt.Sprint("seed ", c.Seed)}
	if c.Seeds > 1 {
		facts[0] = fmt.Sprintf("seeds %d to %d", c.Seed, c.Seed+uint64(c.Seeds-1))
	}
	facts = append(facts, english.Sprintf("at most %d ticks", c.Ticks))
	settings := c.Game.terms.Settings
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if settings[name] != c.Game.usual[name] {
			facts = append(facts, name+"="+settings[name])
		}
	}
	return facts
}

func (r *Report) axes() (means, scores axis) {
	if r.Duel() {
		return shareAxis, shareAxis
	}
	var low, high, least, most float64
	for _, s := range r.Standings {
		low, high = min(low, s.Low, s.Mean), max(high, s.High, s.Mean)
		for _, seed := range s.samples {
			least, most = min(least, seed.mean()), max(most, seed.mean())
		}
	}
	return newAxis(low, high), newAxis(least, most)
}

func failures(s *Standing) []*failure {
	const mostInFull = 10
	var all []*failure
	byGist := map[string]*failure{}
	for _, t := range s.turns {
		reason := t.Players[t.player].Error
		if reason == "" {
			continue
		}
		f := byGist[gist(reason)]
		if f == nil {
			f = &failure{Gist: gist(reason)}
			if len(all) < mostInFull && reason != f.Gist {
				f.Reason = reason
			}
			if len(all) < mostInFull && t.Printed != nil && !strings.HasSuffix(reason, t.Printed[t.player]) {
				f.Printed = t.Printed[t.player]
			}
			all, byGist[f.Gist] = append(all, f), f
		}
		text := fmt.Sprint("#", t.Seed)
		if len(t.Players) == 2 {
			text += fmt.Sprintf(" as %dP v %s", t.player+1, t.Players[1-t.player].Name)
		}
		f.Links = append(f.Links, link{t.Recording, "f", text})
	}
	return all
}

// listMatches fills in a row's lists, and its line of the cross table.
func (r *Report) listMatches(row *row) {
	links, counts := map[string][]link{}, map[string]map[outcome]int{}
	for _, t := range row.turns {
		how, opponent, text := t.outcome(t.player), "", english.Sprint(t.Players[0].Score)
		if r.Duel() {
			opponent, text = t.Players[1-t.player].Name, fmt.Sprintf("%d:%d", t.Players[0].Score, t.Players[1].Score)
		}
		if t.player == 0 {
			links[opponent] = append(links[opponent], link{t.Recording, string(how[:1]), fmt.Sprintf("#%d %s", t.Seed, text)})
		}
		if counts[opponent] == nil {
			counts[opponent] = map[outcome]int{}
		}
		counts[opponent][how]++
	}
	if !r.Duel() {
		row.Lists = []list{{Links: links[""]}}
		return
	}
	for _, other := range r.Standings {
		if links[other.Name] != nil {
			row.Lists = append(row.Lists, list{other.Name, links[other.Name]})
		}
		count := counts[other.Name]
		wins, draws, losses := count[won], count[drew], count[lost]+count[forfeited]
		if wins+draws+losses == 0 {
			row.Cross = append(row.Cross, cell{})
			continue
		}
		share := (float64(wins) + float64(draws)/2) / float64(wins+draws+losses)
		shade := 2 + cmp.Compare(wins, losses)
		if share <= 0.2 || share >= 0.8 {
			shade += cmp.Compare(wins, losses)
		}
		row.Cross = append(row.Cross, cell{
			fmt.Sprintf("%.0f", 100*share), fmt.Sprintf("%s v %s: won %d, drew %d, lost %d", row.Name, other.Name, wins, draws, losses), shade,
		})
	}
}
