package stdlib

import (
	"math"
	"sort"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func init() {
	defineRandom("choice(seq)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value { return r.Choice(in, a[0]) })
	defineRandom("shuffle(x)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		r.Shuffle(in, a[0])
		return interp.None
	})
	defineRandom("choices(population, weights=None, *, cum_weights=None, k=1)", (*Random).choices)
	defineRandom("sample(population, k, *, counts=None)", (*Random).sample)
}

func (r *Random) index(in *interp.Interp, n int) int { return int(r.Below(in, uint64(n))) }

// Choice is random.choice(sequence).
func (r *Random) Choice(in *interp.Interp, sequence interp.Value) interp.Value {
	n := in.Len(sequence)
	if n == 0 {
		in.Raise(interp.IndexError, "Cannot choose from an empty sequence")
	}
	return in.GetItem(sequence, interp.Int(r.index(in, n)))
}

// Shuffle is random.shuffle(sequence).
func (r *Random) Shuffle(in *interp.Interp, sequence interp.Value) {
	list, isList := sequence.Object().(*interp.List)
	for i := in.Len(sequence) - 1; i > 0; i-- {
		j := r.index(in, i+1)
		in.Step(2)
		in.StepAtRandom(i)
		if isList && list.Lock == 0 {
			list.Items[i], list.Items[j] = list.Items[j], list.Items[i]
			continue
		}
		chosen, last := in.GetItem(sequence, interp.Int(j)), in.GetItem(sequence, interp.Int(i))
		in.SetItem(sequence, interp.Int(i), chosen)
		in.SetItem(sequence, interp.Int(j), last)
	}
}

func runningTotals(in *interp.Interp, numbers interp.Value) []interp.Value {
	totals := in.Collect(numbers)
	for i := 1; i < len(totals); i++ {
		totals[i] = in.Binary(syntax.Add, totals[i-1], totals[i])
	}
	return totals
}

// firstAbove returns the index of the first total that is above x, or else the last index.
func firstAbove(in *interp.Interp, totals []interp.Value, x interp.Value) int {
	return sort.Search(len(totals)-1, func(i int) bool {
		in.Step(1)
		return in.Less(x, totals[i])
	})
}

func (r *Random) choices(in *interp.Interp, a []interp.Value) interp.Value {
	population, weights, cumulative := a[0], a[1], a[2]
	n := in.Len(population)
	pick := func() int { return int(min(r.Float()*float64(n), 1<<62)) }
	if weights.Given() || cumulative.Given() {
		var totals []interp.Value
		switch {
		case !weights.Given():
			totals = in.Collect(cumulative)
		case cumulative.Given():
			in.Raise(interp.TypeError, "Cannot specify both weights and cumulative weights")
		case weights.IsInt():
			in.Raise(interp.TypeError, "The number of choices must be a keyword argument: k=%d", weights.Int64())
		default:
			totals = runningTotals(in, weights)
		}
		total := totalWeight(in, totals, n)
		pick = func() int { return firstAbove(in, totals, interp.Float(r.Float()*total)) }
	}
	count := max(in.ToInt(a[3].Or(interp.Int(1))), 0)
	in.Reserve(count, interp.ValueSize)
	in.Step(3 * count)
	chosen := make([]interp.Value, count)
	for i := range chosen {
		chosen[i] = in.GetItem(population, interp.Int(pick()))
	}
	return in.NewList(chosen...)
}

func totalWeight(in *interp.Interp, totals []interp.Value, n int) float64 {
	if len(totals) != n {
		in.Raise(interp.ValueError, "The number of weights does not match the population")
	}
	if n == 0 {
		in.Raise(interp.IndexError, "list index out of range")
	}
	total := in.ToFloat(in.Binary(syntax.Add, totals[n-1], interp.Float(0)))
	if total <= 0 {
		in.Raise(interp.ValueError, "Total of weights must be greater than zero")
	}
	if !isFinite(total) {
		in.Raise(interp.ValueError, "Total of weights must be finite")
	}
	return total
}

func (r *Random) sample(in *interp.Interp, a []interp.Value) interp.Value {
	population, counts := a[0], a[2]
	if !isSequence(in, population) {
		in.Raise(interp.TypeError, "Population must be a sequence.  For dicts or sets, use sorted(d).")
	}
	n := in.Len(population)
	var totals []interp.Value
	if counts.Given() {
		totals = runningTotals(in, counts)
		if len(totals) != n {
			in.Raise(interp.ValueError, "The number of counts does not match the population")
		}
		if n > 0 {
			if !totals[n-1].Type().IsSubtype(interp.IntType) {
				in.Raise(interp.TypeError, "Counts must be integers")
			}
			n = in.ToInt(totals[n-1])
		}
		if n < 0 {
			in.Raise(interp.ValueError, "Counts must be non-negative")
		}
	}
	if in.Truth(in.Compare(syntax.Gt, interp.Int(0), a[1])) || in.Less(interp.Int(n), a[1]) {
		in.Raise(interp.ValueError, "Sample larger than population or is negative")
	}
	if a[1].IsFloat() {
		in.Raise(interp.TypeError, "can't multiply sequence by non-int of type 'float'")
	}
	chosen := r.distinctIndexes(in, n, in.ToInt(a[1]))
	for i, index := range chosen {
		if totals != nil {
			index = interp.Int(firstAbove(in, totals, index))
		}
		chosen[i] = in.GetItem(population, index)
	}
	return in.NewList(chosen...)
}

func isSequence(in *interp.Interp, v interp.Value) bool {
	switch v.Unwrap().Object().(type) {
	case *interp.List, *interp.Tuple, *interp.Str, *interp.Bytes, *interp.Range:
		return true
	}
	return in.Truth(in.Call(interp.Builtins.Get("isinstance"), v, in.Import("_pycollections_abc").Get("Sequence")))
}

// distinctIndexes draws k of the numbers below n. Like CPython, it draws from those that are left if n is small
// beside k, and otherwise draws again after a repeat.
func (r *Random) distinctIndexes(in *interp.Interp, n, k int) []interp.Value {
	in.Reserve(k, 4*interp.ValueSize)
	in.Step(10 * k)
	small := 21
	if k > 5 {
		power := 4
		for power < 3*k {
			power *= 4
		}
		small += power
	}
	chosen := make([]interp.Value, k)
	replaced := make(map[int]int, k) // what has taken the place of a number that was drawn
	at := func(i int) int {
		if other, ok := replaced[i]; ok {
			return other
		}
		return i
	}
	for i := range chosen {
		if n <= small {
			j := r.index(in, n-i)
			chosen[i] = interp.Int(at(j))
			replaced[j] = at(n - i - 1)
			continue
		}
		j := r.index(in, n)
		for at(j) != j {
			j = r.index(in, n)
		}
		chosen[i], replaced[j] = interp.Int(j), -1
	}
	return chosen
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
