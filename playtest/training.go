package playtest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// checkTensors checks a game's training arrays. It fills them with invalid values first, to
// detect elements that the game does not write.
func checkTensors(game playfield.Game, player int) error {
	if tensor, ok := game.(playfield.Tensor); ok {
		layout := tensor.TensorLayout()
		if (layout.Bytes > 0) == (layout.Floats > 0) {
			return errors.New("a tensor's layout has either bytes or floats")
		}
		bytes := slices.Repeat([]byte{255}, layout.Bytes)
		floats := slices.Repeat([]float32{2}, layout.Floats)
		clean := make([]byte, layout.Bytes)
		tensor.WriteTensor(player, clean, make([]float32, layout.Floats))
		tensor.WriteTensor(player, bytes, floats)
		if !slices.Equal(bytes, clean) || slices.ContainsFunc(bytes, func(b byte) bool { return b > layout.High }) ||
			slices.ContainsFunc(floats, func(f float32) bool { return !(f >= -1 && f <= 1) }) {
			return errors.New("WriteTensor leaves a place unwritten, or a number outside the layout's range")
		}
	}
	if after, ok := game.(playfield.Afterstates); ok && game.Status() == playfield.Running {
		slots, features := after.Slots()
		mask := slices.Repeat([]byte{2}, slots)
		after.WriteSlots(player, mask, make([]int32, slots), make([]float32, slots*features))
		if len(mask) == 0 || slices.Max(mask) != 1 {
			return errors.New("WriteSlots must set each mask to 0 or 1, and one to 1 while the game runs")
		}
	}
	return nil
}

// arrays returns what a player of a game is given in training.
func arrays(game playfield.Game, player int) (bytes []byte, floats, measures []float32) {
	if tensor, ok := game.(playfield.Tensor); ok {
		layout := tensor.TensorLayout()
		bytes, floats = make([]byte, layout.Bytes), make([]float32, layout.Floats)
		tensor.WriteTensor(player, bytes, floats)
	}
	if measurer, ok := game.(playfield.Measurer); ok {
		measures = slices.Repeat([]float32{float32(math.Inf(1))}, len(measurer.MeasureNames()))
		measurer.WriteMeasures(player, measures)
	}
	return bytes, floats, measures
}

func checkMeasures(game playfield.Game, player int) error {
	measurer, ok := game.(playfield.Measurer)
	if !ok {
		return nil
	}
	names := slices.Concat([]string{"", "score", "survival", "win", "loss"}, measurer.MeasureNames())
	slices.Sort(names)
	if count := len(names); len(slices.Compact(names)) != count {
		return errors.New("each measure needs a name of its own, other than score, survival, win and loss")
	}
	_, _, measures := arrays(game, player)
	if slices.ContainsFunc(measures, func(f float32) bool { return !(math.Abs(float64(f)) <= math.MaxFloat32) }) {
		return errors.New("WriteMeasures leaves a value unwritten, or one that is not finite")
	}
	return nil
}

func checkBoards(game playfield.Game, players int) error {
	boards, ok := game.(playfield.AfterstateBoards)
	if !ok || game.Status() != playfield.Running {
		return nil
	}
	after, ok := game.(playfield.Afterstates)
	if !ok {
		return errors.New("a game with WriteBoard needs WriteSlots too")
	}
	slots, features := after.Slots()
	rows, columns := boards.BoardSize()
	for player := range players {
		mask, values := make([]byte, slots), make([]int32, slots)
		after.WriteSlots(player, mask, values, make([]float32, slots*features))
		for slot, legal := range mask {
			if legal == 0 {
				continue
			}
			cells := slices.Repeat([]byte{2}, rows*columns)
			boards.WriteBoard(player, values[slot], cells)
			if len(cells) == 0 || slices.Max(cells) > 1 {
				return errors.New("WriteBoard must set each cell to 0 or 1")
			}
		}
	}
	return nil
}

// checkReseed reseeds clones. If they share their chance with the game, its next hash shows it.
func checkReseed(game playfield.Game, players int) error {
	cloner, clones := game.(playfield.Cloner)
	if _, reseeds := game.(playfield.Reseeder); !clones || !reseeds {
		return nil
	}
	visible := func(game playfield.Game) []any {
		all := []any{game.Status()}
		for player := range players {
			bytes, floats, measures := arrays(game, player)
			all = append(all, game.Score(player), bytes, floats, measures)
			if observer, ok := game.(playfield.Observer); ok {
				all = append(all, observer.Observe(player))
			}
		}
		return all
	}
	one, other := cloner.Clone(), cloner.Clone()
	one.(playfield.Reseeder).Reseed(1)
	other.(playfield.Reseeder).Reseed(1)
	if match.Hash(one) != match.Hash(other) {
		return errors.New("two calls of Reseed with one seed gave different games")
	} else if !reflect.DeepEqual(visible(one), visible(game)) {
		return errors.New("a call of Reseed changed what a player can see")
	}
	return nil
}

// restart repeats the reference match in a game that has already played another match and been
// restarted.
func (c *checker) restart() error {
	other := c.setup
	other.Seed += 100
	used := randomMatch(c.spec, other)
	restarter, ok := used.Game.(playfield.Restarter)
	if !ok {
		return nil
	}
	used.Run(context.Background(), matchTicks)
	restarter.Restart(c.setup.Seed)
	if err := c.play(false, func(m *match.Match) { m.Game = used.Game }); err != nil {
		return fmt.Errorf("after Restart, %w", err)
	}
	return nil
}
