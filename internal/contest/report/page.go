package report

import (
	"cmp"
	"fmt"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
)

// page is what page.html shows: one stage.
type page struct {
	report
	Notes         []roster.Note
	Rows          []*row
	Means, Scores axis
	Forfeits      int
	Dense         bool // the cross table is large
}

// row holds all that the page shows of one bot.
type row struct {
	*contest.Standing
	Name               string // as shown, in place of the bot's own
	Place              string
	Number             int
	Page               string // with its matches, if it has one
	Bar                span
	Strip              *strip
	Cross              []cell // by opponent
	Failures, Warnings problems
}

// cell is how one bot did against another.
type cell struct {
	Text, Title string
	Shade       int // from 0, all lost, to 4
}

// Root returns the way from the stage's folder to the top of the report.
func (r report) Root() string {
	if r.Stage.Folder != "" {
		return "../"
	}
	return ""
}

// ListsMatches reports whether each bot has a page of its matches.
func (r report) ListsMatches() bool { return !r.Site.Public() || !r.Drawn() }

// notes returns those about the hand-ins, for the top page of the teacher's copy.
func (s *site) notes() []roster.Note {
	if s.Public() {
		return nil
	}
	return s.Contest.Roster.Notes
}

func (r report) page() *page {
	const maxReasons, maxLinks, maxRoomyRows = 3, 6, 16
	p := &page{report: r, Dense: len(r.bots) > maxRoomyRows}
	if r.Stage.Folder == "" {
		p.Notes = r.Site.notes()
	}
	p.Means, p.Scores = r.axes()
	for i, s := range r.bots {
		row := &row{
			Standing: s, Name: r.Site.nameOf(s.Bot), Place: place(s), Number: i + 1,
			Bar: p.Means.span(s.Low, s.Mean, s.High), Strip: r.strip(p.Scores, s.Samples),
		}
		if r.ListsMatches() {
			row.Page = fmt.Sprintf("%s/%d.html", matchesFolder, row.Number)
		}
		if r.RoundRobin() {
			row.Cross = r.crossRow(s, !p.Dense)
		}
		if !r.Site.Public() {
			row.Failures, row.Warnings = r.problemsOf(s, r.viewFrom(r.Root()))
			row.Failures.shorten(maxReasons, maxLinks)
			row.Warnings.shorten(maxReasons, maxLinks)
		}
		p.Rows = append(p.Rows, row)
		p.Forfeits += s.Forfeits
	}
	return p
}

// crossRow returns a bot's line of the cross table. Titles would be most of a large one's size.
func (r report) crossRow(s *contest.Standing, titled bool) []cell {
	type tally struct{ won, drew, lost int }
	tallies := map[*contest.Bot]tally{}
	for _, a := range s.Appearances {
		opponent := a.Opponents()[0].Bot
		t := tallies[opponent]
		switch a.Outcome {
		case contest.Won:
			t.won++
		case contest.Drew:
			t.drew++
		default:
			t.lost++
		}
		tallies[opponent] = t
	}
	cells := make([]cell, len(r.bots))
	for i, other := range r.bots {
		t, met := tallies[other.Bot]
		if !met {
			continue
		}
		share := (float64(t.won) + float64(t.drew)/2) / float64(t.won+t.drew+t.lost)
		cells[i] = cell{Text: fmt.Sprintf("%.0f", 100*share), Shade: 2 + cmp.Compare(t.won, t.lost)}
		if share <= 0.2 || share >= 0.8 {
			cells[i].Shade += cmp.Compare(t.won, t.lost)
		}
		if titled {
			cells[i].Title = fmt.Sprintf("%s v %s: won %d, drew %d, lost %d", r.Site.nameOf(s.Bot), r.Site.nameOf(other.Bot), t.won, t.drew, t.lost)
		}
	}
	return cells
}
