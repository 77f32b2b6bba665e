package report

import (
	"cmp"
	"slices"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
)

// overview is what overview.html shows: the stages of a contest, and each bot's place in them.
type overview struct {
	Site   *site
	Notes  []roster.Note
	Stages []report
	Rows   []overviewRow // by name, since an order of merit would be that of the grades
	Played int
}

type overviewRow struct {
	Name  string
	Cells []overviewCell
}

type overviewCell struct {
	Place, Mean string
	Forfeits    int
}

func (s *site) overview() overview {
	o := overview{Site: s, Notes: s.notes(), Stages: s.reports}
	o.Played, _ = s.Contest.Progress()
	for _, e := range s.Contest.Roster.Entrants {
		row := overviewRow{Name: s.nameOf(&contest.Bot{Name: e.Name, Entrant: e})}
		for _, r := range s.reports {
			standing := r.find(e.Name)
			row.Cells = append(row.Cells, overviewCell{place(standing), r.FormatMean(standing), standing.Forfeits})
		}
		o.Rows = append(o.Rows, row)
	}
	slices.SortFunc(o.Rows, func(a, b overviewRow) int { return cmp.Compare(a.Name, b.Name) })
	return o
}
