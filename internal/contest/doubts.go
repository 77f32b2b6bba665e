package contest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// doubts lists the requirements that no match of a stage has met. That may be the bots'
// doing, but it is also what a misspelt text or a mark for another field looks like.
func (r *Results) doubts() (all []string) {
	var measured []*Appearance
	for _, m := range r.Matches {
		measured = append(measured, slices.DeleteFunc(slices.Clone(m.Sides), func(a *Appearance) bool { return !a.Measured })...)
	}
	if len(measured) == 0 || r.MetricError != nil {
		return nil
	}
	for i, field := range r.Stage.Metric {
		if field.Equals == nil || slices.ContainsFunc(measured, func(a *Appearance) bool { return a.Values[i] > 0 }) {
			continue
		}
		seen := map[string]bool{}
		for _, a := range measured {
			seen[textfmt.Quote(r.Stage.Game.lookUp(a.Record, a.FirstSeat, field.Name).String())] = true
		}
		texts := slices.Sorted(maps.Keys(seen))
		all = append(all, fmt.Sprintf("no match has %s; check its spelling against what the game reported: %s",
			textfmt.Printable(field.String()), strings.Join(texts[:min(len(texts), 10)], ", ")))
	}
	first := r.Stage.Ranking()[:1]
	best := slices.MaxFunc(measured, func(a, b *Appearance) int { return first.compare(a.Values, b.Values) })
	for _, mark := range r.Stage.Pass {
		if first[0].Equals == nil && first.compare(best.Values, []float64{mark}) < 0 {
			all = append(all, fmt.Sprintf("no match reaches the pass mark %v; the best %s is %s",
				mark, textfmt.Printable(first[0].Name), strconv.FormatFloat(best.Values[0], 'f', -1, 64)))
		}
	}
	return all
}
