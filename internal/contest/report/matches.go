package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest"
)

// view says how much of a match a page may show.
type view struct {
	name func(*contest.Bot) string   // of an opponent
	link func(*contest.Match) string // empty for none
	text func(string) string         // filters what a bot raised or printed
}

func noLink(*contest.Match) string { return "" }

// viewFrom returns the view of a page of the report, given its way to the top.
func (r report) viewFrom(root string) view {
	if r.Site.Public() { // recordings hold the names
		return view{name: r.Site.nameOf, link: noLink, text: func(string) string { return "" }}
	}
	return view{
		name: r.Site.nameOf,
		link: func(m *contest.Match) string { return root + matchLink(r.Stage, m) },
		text: func(text string) string { return text },
	}
}

// matchList is a table of one bot's matches.
type matchList struct {
	Solo, Linked bool
	Heading      string // of the values
	Lines        []matchLine
}

type matchLine struct {
	*contest.Appearance
	Seat, Against string
	Result        contest.Outcome
	Shown, Theirs string // the values of this side, and of the others
	Link          string
}

// listMatches sorts by nothing but what is shown, since the order of the schedule is that of the bots' names.
func (r report) listMatches(s *contest.Standing, v view) matchList {
	var fields []string
	for _, field := range r.Stage.Ranking() {
		fields = append(fields, fieldName(field))
	}
	list := matchList{Solo: r.Solo(), Heading: strings.Join(fields, " / ")}
	for _, a := range s.Appearances {
		line := matchLine{Appearance: a, Seat: fmt.Sprintf("%dP", a.FirstSeat+1), Result: r.outcome(a), Shown: r.formatValues(a), Link: v.link(a.Match)}
		if a.Seats > 1 {
			line.Seat += fmt.Sprintf("–%dP", a.FirstSeat+a.Seats)
		}
		var names, values []string
		for _, other := range a.Opponents() {
			names, values = append(names, v.name(other.Bot)), append(values, r.formatValues(other))
		}
		line.Against, line.Theirs = strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), ", "), strings.Join(values, "; ")
		list.Lines = append(list.Lines, line)
		list.Linked = line.Link != ""
	}
	slices.SortStableFunc(list.Lines, func(a, b matchLine) int {
		return cmp.Or(cmp.Compare(a.Against, b.Against), cmp.Compare(a.Seed, b.Seed), a.Side-b.Side,
			cmp.Compare(b.Result, a.Result), cmp.Compare(a.Shown, b.Shown), cmp.Compare(a.Theirs, b.Theirs))
	})
	return list
}

// Named reports whether any opponent has a name.
func (l matchList) Named() bool {
	return slices.ContainsFunc(l.Lines, func(line matchLine) bool { return line.Against != "" })
}

func (r report) formatValues(a *contest.Appearance) string {
	if a.Outcome == contest.Forfeited {
		return "forfeit"
	} else if !a.Measured || r.MetricError != nil {
		return "no value"
	}
	texts := make([]string, len(a.Values))
	for i, value := range a.Values {
		texts[i] = grouped(value)
	}
	return strings.Join(texts, " / ")
}

// problem is a bot's forfeits or warnings with one summary, of which the first is shown in full.
type problem struct {
	Summary, Reason, Printed string
	Count                    int
	Matches                  []matchLabel // of at most Count
}

type matchLabel struct{ Text, Link string }

// problems is a list, of which some may be left out.
type problems struct {
	List    []*problem
	Omitted int
}

// problemsOf groups a bot's forfeits, and its exceptions after a game had ended.
func (r report) problemsOf(s *contest.Standing, v view) (failures, warnings problems) {
	for _, line := range r.listMatches(s, v).Lines {
		label := matchLabel{fmt.Sprint("seed ", line.Seed), line.Link}
		if !r.Solo() {
			label.Text += " as " + line.Seat
		}
		if line.Against != "" {
			label.Text += " v " + line.Against
		}
		if reason, printed := line.Failure(); reason != "" {
			failures.add(v, reason, printed, label)
		}
		if warning := line.Warning(); warning != "" {
			warnings.add(v, warning, "", label)
		}
	}
	return failures, warnings
}

func (p *problems) add(v view, reason, printed string, label matchLabel) {
	const maxInFull = 10
	gist := v.text(summary(reason))
	i := slices.IndexFunc(p.List, func(known *problem) bool { return known.Summary == gist })
	if i < 0 {
		i = len(p.List)
		p.List = append(p.List, &problem{Summary: gist})
		if i < maxInFull && reason != summary(reason) {
			p.List[i].Reason = v.text(reason)
		}
		if i < maxInFull && !strings.HasSuffix(reason, printed) {
			p.List[i].Printed = v.text(printed)
		}
	}
	p.List[i].Count++
	p.List[i].Matches = append(p.List[i].Matches, label)
}

func (p *problems) shorten(maxReasons, maxMatches int) {
	p.Omitted = max(len(p.List)-maxReasons, 0)
	p.List = p.List[:len(p.List)-p.Omitted]
	for _, one := range p.List {
		one.Matches = one.Matches[:min(len(one.Matches), maxMatches)]
	}
}

// botPage is what bot.html shows: all of one bot's matches in a stage.
type botPage struct {
	report
	Row                *row
	List               matchList
	Failures, Warnings problems
}

func (r report) botPage(row *row) botPage {
	v := r.viewFrom("../" + r.Root())
	p := botPage{report: r, Row: row, List: r.listMatches(row.Standing, v)}
	if !r.Site.Public() {
		p.Failures, p.Warnings = r.problemsOf(row.Standing, v)
	}
	return p
}
