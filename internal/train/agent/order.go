package agent

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/flat"
)

// maxFlat is the most elements that a flattened observation gets without saved names.
const maxFlat = 4096

// chooseNames lays out a flattened observation.
func (s *Space) chooseNames(spec *playfield.Spec, setup playfield.Setup, sample playfield.Game) ([]string, error) {
	seats := spec.PlayersIn(setup)
	if s.LegacyOrder && s.ObservationNames == nil {
		seats = 1
	}
	seen, err := newSurvey(spec, setup, seats)
	if err != nil {
		return nil, err
	}
	if s.ObservationNames != nil {
		return slices.Clone(s.ObservationNames), s.checkSavedNames(spec, seen)
	}
	names := seen.names
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no observation to make an array of; ask for its pixels with observation=\"rgb\"", spec.Name)
	}
	game, isScript := sample.(script)
	sorted := isScript && !s.LegacyOrder
	if len(names) > maxFlat {
		if sorted { // long lists give way, and not the fields that happen to come last
			slices.SortFunc(names, func(a, b string) int { return cmp.Or(highestItem(a)-highestItem(b), compareNames(a, b)) })
		}
		s.warn("the array of %s holds %d elements, so it leaves out %s", spec.Name, maxFlat, someOf(names[maxFlat:]))
		names = slices.Clone(names[:maxFlat])
	}
	if sorted {
		var rank map[string]int
		if game.DefinesObserve() {
			rank = fieldOrder(seen.follows)
		}
		slices.SortFunc(names, func(a, b string) int { return cmp.Or(rank[seen.field[a]]-rank[seen.field[b]], compareNames(a, b)) })
	}
	return names, nil
}

// compareNames orders names part by part, with numbers first and by their value.
func compareNames(a, b string) int {
	for {
		partA, restA, moreA := strings.Cut(a, ".")
		partB, restB, moreB := strings.Cut(b, ".")
		if partA != partB {
			return cmp.Or(cmp.Compare(numberIn(partA), numberIn(partB)), cmp.Compare(partA, partB))
		} else if !moreA || !moreB {
			return len(a) - len(b)
		}
		a, b = restA, restB
	}
}

// numberIn returns the number that a part is, or else the greatest.
func numberIn(part string) uint64 {
	if part != "" && part[0] <= '9' {
		if n, err := strconv.ParseUint(part, 10, 64); err == nil {
			return n
		}
	}
	return ^uint64(0)
}

func highestItem(name string) (highest int) {
	for part := range strings.SplitSeq(name, ".") {
		if i, ok := flat.ItemNumber(part); ok {
			highest = max(highest, i)
		}
	}
	return highest
}

// fieldOrder ranks fields in the order in which they were written. Names decide between those
// that never appear together. It returns nil if the order varies.
func fieldOrder(follows map[[2]string]bool) map[string]int {
	waiting, next := map[string]int{}, map[string][]string{}
	for pair := range follows {
		waiting[pair[1]]++
		next[pair[0]] = append(next[pair[0]], pair[1])
	}
	ready := slices.DeleteFunc(slices.SortedFunc(maps.Keys(next), compareNames), func(field string) bool { return waiting[field] > 0 })
	rank := map[string]int{}
	for len(ready) > 0 {
		field := ready[0]
		ready, rank[field] = ready[1:], len(rank)+1
		for _, later := range next[field] {
			waiting[later]--
			if waiting[later] == 0 {
				delete(waiting, later)
				at, _ := slices.BinarySearchFunc(ready, later, compareNames)
				ready = slices.Insert(ready, at, later)
			}
		}
	}
	if len(waiting) > 0 {
		return nil
	}
	return rank
}

// sortActions makes the order of a script's actions depend on their names alone. The name of a
// key that is in no combination does not say whether it is held or tapped, so all such keys
// come last: the directions, and then the others.
func sortActions(spec *playfield.Spec, actions []discreteAction) {
	var combined playfield.ActionSet
	for _, a := range actions {
		if len(a.holds) > 1 {
			combined |= a.held
		}
	}
	directions := []playfield.Button{playfield.PadLeft, playfield.PadRight, playfield.PadUp, playfield.PadDown}
	rank := func(a discreteAction) int {
		if len(a.inputs[0].Presses) == 0 || a.held&combined != 0 {
			return -1
		}
		key := a.inputs[0].Presses[0]
		if i := slices.Index(directions, spec.Actions[key].Button); i >= 0 {
			return i
		}
		return len(directions) + int(key)
	}
	slices.SortStableFunc(actions, func(a, b discreteAction) int { return rank(a) - rank(b) })
}
