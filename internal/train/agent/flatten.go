package agent

import (
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/flat"
	"github.com/playfield/playfield/internal/match"
)

// script is a game that a script defines.
type script interface {
	// DefinesObserve reports whether the script chooses its own observation.
	DefinesObserve() bool
	ObserveArray(player int, index *flat.Index, array []float32) error
}

// flatten writes the observation of a game that does not implement Tensor.
func flatten(index *flat.Index, game playfield.Game, player int, into []float32) error {
	if s, ok := game.(script); ok {
		return s.ObserveArray(player, index, into)
	}
	data, err := match.ObserveJSON(game, player)
	if err == nil {
		index.WriteJSON(into, data)
	}
	return err
}

// survey is what appears in a game's observations during some random play.
type survey struct {
	names []string          // of the elements, as they first appear
	field map[string]string // the top-level field of each name
	// follows holds each pair of top-level fields that were written one after the other.
	follows map[[2]string]bool
	// lists holds the paths of the lists, and nulls those of the nulls and empty objects.
	lists, nulls map[string]bool
}

// maxSurveyed bounds a survey's memory, for a game that keeps making up names.
const maxSurveyed = 1 << 18

// newSurvey looks through the first seats, one after the other.
func newSurvey(spec *playfield.Spec, setup playfield.Setup, seats int) (*survey, error) {
	const games, ticks, every = 4, 1200, 10
	s := &survey{field: map[string]string{}, follows: map[[2]string]bool{}, lists: map[string]bool{}, nulls: map[string]bool{}}
	for player := range seats {
		for seed := range uint64(games) {
			setup.Seed = seed
			// A fault during this sample play is ignored here. Training reports it if it happens
			// again.
			for m, more := match.AtRandom(spec, setup), true; more; {
				more = m.Tick < ticks && m.Step()
				if !more || m.Tick%every == 1 {
					data, err := match.ObserveJSON(m.Game, player)
					if err != nil {
						return nil, err
					}
					s.add(gjson.ParseBytes(data))
				}
			}
		}
	}
	return s, nil
}

func (s *survey) add(observation gjson.Result) {
	path := make([]byte, 0, 128)
	if !observation.IsObject() {
		s.walk(observation, "", path)
		return
	}
	previous, first := "", true
	for key, v := range observation.ForEach {
		if !first && len(s.follows) < maxSurveyed {
			s.follows[[2]string{previous, key.Str}] = true
		}
		previous, first = key.Str, false
		s.walk(v, key.Str, append(append(path, '.'), key.Str...))
	}
}

// walk takes a path with a dot before each of its parts.
func (s *survey) walk(v gjson.Result, field string, path []byte) {
	n := 0
	switch {
	case v.IsObject():
		for key, member := range v.ForEach {
			s.walk(member, field, append(append(path, '.'), key.Str...))
			n++
		}
		if n == 0 {
			note(s.nulls, path)
		}
	case v.IsArray():
		for _, item := range v.ForEach {
			if n == flat.MaxItems {
				break
			}
			s.walk(item, field, strconv.AppendInt(append(path, '.'), int64(n), 10))
			n++
		}
		note(s.lists, path)
		s.addName(field, append(path, "."+flat.Length...))
	case v.Type == gjson.Null:
		note(s.nulls, path)
	default:
		s.addName(field, path)
	}
}

func nameOf(path []byte) []byte { return path[min(1, len(path)):] }

func note(paths map[string]bool, path []byte) {
	if !paths[string(nameOf(path))] && len(paths) < maxSurveyed {
		paths[string(nameOf(path))] = true
	}
}

func (s *survey) addName(field string, path []byte) {
	if _, known := s.field[string(nameOf(path))]; !known && len(s.names) < maxSurveyed {
		name := string(nameOf(path))
		s.field[name], s.names = field, append(s.names, name)
	}
}
