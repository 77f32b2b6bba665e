package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/textfmt"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS template.CSS

	pageTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New(contest.PageFile).Funcs(template.FuncMap{
			"count": textfmt.Count, "matches": contest.CountMatches, "join": strings.Join,
		}).Parse(pageHTML))
	})
)

// page is what page.html shows.
type page struct {
	report
	CSS           template.CSS
	Game, Program string
	Seeds         int
	Facts         []string
	Rows          []*row
	Means, Scores axis
	Forfeits      int
	Example       string // of a recording's path
}

// row holds all that the page shows of one bot.
type row struct {
	*contest.Standing
	Place    string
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
	Summary, Reason, Printed string
	Links                    []link
}

// list is a bot's matches, or those as first player against one opponent.
type list struct {
	Opponent string
	Links    []link
}

type link struct{ Path, Class, Text string }

func (r report) writePage(w io.Writer) error {
	c := r.Stage
	p := &page{report: r, CSS: pageCSS, Game: c.Game.Name(), Program: r.Config.Program, Seeds: c.Seeds, Facts: facts(c)}
	p.Means, p.Scores = r.axes()
	for i, s := range r.Standings {
		p.Rows = append(p.Rows, &row{
			Standing: s, Place: place(s), Number: i + 1, Bar: p.Means.span(s.Low, s.Mean, s.High),
			Strip: r.strip(p.Scores, s.Samples), Failures: failures(s),
		})
		r.listMatches(p.Rows[i])
		p.Forfeits += s.Forfeits
		if p.Example == "" && s.Matches > 0 {
			p.Example = s.Appearances[0].Recording
		}
	}
	return pageTemplate().Execute(w, p)
}

// facts lists the seeds, the limit of ticks and the changed settings, for the page's header.
func facts(c *contest.Stage) []string {
	facts := []string{fmt.Sprint("seed ", c.Seed)}
	if c.Seeds > 1 {
		facts[0] = fmt.Sprintf("seeds %d to %d", c.Seed, c.Seed+uint64(c.Seeds-1))
	}
	facts = append(facts, english.Sprintf("at most %d ticks", c.Ticks))
	return append(facts, c.Game.ChangedSettings()...)
}

func (r report) axes() (means, scores axis) {
	if r.TwoPlayer() {
		return shareAxis, shareAxis
	}
	var low, high, lowestSeed, highestSeed float64
	for _, s := range r.Standings {
		low, high = min(low, s.Low, s.Mean), max(high, s.High, s.Mean)
		for _, seed := range s.Samples {
			lowestSeed, highestSeed = min(lowestSeed, seed.Mean()), max(highestSeed, seed.Mean())
		}
	}
	return newAxis(low, high), newAxis(lowestSeed, highestSeed)
}

func failures(s *contest.Standing) []*failure {
	const maxInFull = 10
	var all []*failure
	bySummary := map[string]*failure{}
	for _, t := range s.Appearances {
		reason, printed := t.Failure()
		if reason == "" {
			continue
		}
		f := bySummary[summary(reason)]
		if f == nil {
			f = &failure{Summary: summary(reason)}
			if len(all) < maxInFull && reason != f.Summary {
				f.Reason = reason
			}
			if len(all) < maxInFull && !strings.HasSuffix(reason, printed) {
				f.Printed = printed
			}
			all = append(all, f)
			bySummary[f.Summary] = f
		}
		text := fmt.Sprint("#", t.Seed)
		if len(t.Sides) > 1 {
			text += fmt.Sprintf(" as %dP v %s", t.FirstSeat+1, t.Opponents()[0].Bot.Name)
		}
		f.Links = append(f.Links, link{t.Recording, "f", text})
	}
	return all
}

// listMatches fills in a row's lists, and its line of the cross table.
func (r report) listMatches(row *row) {
	links := map[string][]link{}
	counts := map[string]map[contest.Outcome]int{}
	for _, t := range row.Appearances {
		outcome := t.Outcome
		opponent := ""
		text := english.Sprint(t.Players[0].Score)
		if r.TwoPlayer() {
			opponent = t.Opponents()[0].Bot.Name
			text = fmt.Sprintf("%d:%d", t.Players[0].Score, t.Players[1].Score)
		}
		if t.Side == 0 {
			links[opponent] = append(links[opponent], link{t.Recording, string(outcome[:1]), fmt.Sprintf("#%d %s", t.Seed, text)})
		}
		if counts[opponent] == nil {
			counts[opponent] = map[contest.Outcome]int{}
		}
		counts[opponent][outcome]++
	}
	if !r.TwoPlayer() {
		row.Lists = []list{{Links: links[""]}}
		return
	}
	for _, other := range r.Standings {
		if links[other.Name] != nil {
			row.Lists = append(row.Lists, list{other.Name, links[other.Name]})
		}
		count := counts[other.Name]
		wins, draws, losses := count[contest.Won], count[contest.Drew], count[contest.Lost]+count[contest.Forfeited]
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
