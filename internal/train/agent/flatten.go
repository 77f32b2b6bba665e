package agent

import (
	"fmt"
	"math"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// flattener turns the JSON observations of a game that does not implement Tensor into arrays.
// Each JSON path that appears during some sample random play gets an element. A number is
// stored as it is, a boolean or a string is 1 unless it is false or empty, a list also gives
// its length, and a missing value is 0.
type flattener struct {
	names []string
	index map[string]int
}

const (
	maxFlat  = 4096 // elements of the array
	maxItems = 64   // items of one list
)

func newFlattener(spec *playfield.Spec, setup playfield.Setup) (*flattener, error) {
	const games, ticks, every = 4, 1200, 10
	f := &flattener{index: map[string]int{}}
	for seed := range uint64(games) {
		setup.Seed = seed
		// A fault during this sample play is ignored here. Training reports it if it happens
		// again.
		for m, more := match.AtRandom(spec, setup), true; more; {
			more = m.Tick < ticks && m.Step()
			if !more || m.Tick%every == 1 {
				if err := visit(m.Game, 0, f.addPath); err != nil {
					return nil, err
				}
			}
		}
	}
	if len(f.names) == 0 {
		return nil, fmt.Errorf("%s has no observation to make an array of; ask for its pixels with observation=\"rgb\"", spec.Name)
	}
	return f, nil
}

func (f *flattener) addPath(path []byte, _ float64) {
	if _, known := f.index[string(path)]; !known && len(f.names) < maxFlat {
		f.index[string(path)] = len(f.names)
		f.names = append(f.names, string(path[1:]))
	}
}

func (f *flattener) write(game playfield.Game, player int, into []float32) error {
	clear(into)
	return visit(game, player, func(path []byte, number float64) {
		if i, known := f.index[string(path)]; known {
			into[i] = float32(min(max(number, -math.MaxFloat32), math.MaxFloat32))
		}
	})
}

func visit(game playfield.Game, player int, leaf func(path []byte, number float64)) error {
	data, err := match.ObserveJSON(game, player)
	if err == nil {
		walk(gjson.ParseBytes(data), make([]byte, 0, 128), leaf)
	}
	return err
}

func walk(v gjson.Result, path []byte, leaf func([]byte, float64)) {
	switch {
	case v.IsObject():
		v.ForEach(func(key, field gjson.Result) bool {
			walk(field, append(append(path, '.'), key.Str...), leaf)
			return true
		})
	case v.IsArray():
		n := 0
		v.ForEach(func(_, item gjson.Result) bool {
			n++
			if n <= maxItems {
				walk(item, strconv.AppendInt(append(path, '.'), int64(n-1), 10), leaf)
			}
			return true
		})
		leaf(append(path, ".length"...), float64(n))
	case v.Type == gjson.String:
		leaf(path, float64(min(len(v.Str), 1)))
	case v.Type != gjson.Null:
		leaf(path, v.Float())
	}
}
