package rating

import (
	"cmp"
	"slices"

	"github.com/playfield/playfield"
)

// Pair returns the pairs of a round, numbered from 0, given the games of the earlier ones.
// It pairs bots of similar strength that have not met. A bot sits the round out if the
// number is odd, or if it has met all the bots that are left; those with the fewest
// opponents so far are paired first, so that this evens out.
func Pair(bots, round int, games []Game) (chosen [][2]int) {
	pairs := combine(games)
	strength := strengths(bots, pairs, pairingPrior)
	opponents := make([]int, bots)
	met := map[[2]int]bool{}
	for _, p := range pairs {
		met[[2]int{p.a, p.b}], met[[2]int{p.b, p.a}] = true, true
		opponents[p.a]++
		opponents[p.b]++
	}
	waiting := Shuffled(bots, uint64(round)) // the order among equals
	slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(strength[b], strength[a]) })
	place := make([]int, bots)
	for i, bot := range waiting {
		place[bot] = i
	}
	slices.SortStableFunc(waiting, func(a, b int) int { return opponents[a] - opponents[b] })
	if bots%2 == 1 {
		waiting = waiting[:bots-1]
	}
	for len(waiting) > 1 {
		bot, nearest := waiting[0], -1
		waiting = waiting[1:]
		distance := func(i int) int { return max(place[waiting[i]]-place[bot], place[bot]-place[waiting[i]]) }
		for i, other := range waiting {
			if !met[[2]int{bot, other}] && (nearest < 0 || distance(i) < distance(nearest)) {
				nearest = i
			}
		}
		if nearest >= 0 {
			chosen = append(chosen, [2]int{bot, waiting[nearest]})
			waiting = slices.Delete(waiting, nearest, nearest+1)
		}
	}
	return chosen
}

// Shuffled returns the numbers below n, in an order that depends only on the seed.
func Shuffled(n int, seed uint64) []int {
	random := playfield.NewRand(seed)
	order := make([]int, n)
	for i := range order {
		j := random.IntN(i + 1)
		order[i] = order[j]
		order[j] = i
	}
	return order
}
