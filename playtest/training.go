package playtest

import (
	"context"
	"errors"
	"fmt"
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
