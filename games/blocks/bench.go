package blocks

import (
	"context"
	"errors"
	"fmt"
	"math/bits"

	"github.com/playfield/playfield"
)

func benchmarks() []playfield.Benchmark {
	return []playfield.Benchmark{
		{Name: "perft", Usage: "QUEUE", Unit: "nodes", New: newPerftRound},
		{Name: "dt10", Unit: "placements", New: newDT10Round},
	}
}

// maxPerftDepth is the longest queue whose node count fits in 63 bits.
const maxPerftDepth = 10

func newPerftRound(arg string) (func(context.Context) int, error) {
	letters, err := parseQueue(arg)
	if err != nil {
		return nil, err
	}
	if len(letters) == 0 || len(letters) > maxPerftDepth {
		return nil, fmt.Errorf("give a queue of 1 to %d pieces, such as IOLJSZT", maxPerftDepth)
	}
	queue := make([]kind, len(letters))
	for i := range queue {
		queue[i] = kindOf(letters[i])
	}
	return func(ctx context.Context) int {
		empty := emptyColumns()
		return perft(ctx, &empty, queue)
	}, nil
}

// perft counts the ways to place a queue of pieces. It follows the conventions of other move
// generators, so that the counts are comparable: no hold, no 180° rotations, and no
// distinction between spins.
func perft(ctx context.Context, c *columns, queue []kind) (nodes int) {
	from := piece{kind: queue[0], x: spawnX, y: spawnY - 1}
	moves := moveSet{kickTries: allKicks}
	if len(queue) == 1 {
		return c.countLandings(from, moves)
	}
	if len(queue) > 3 && ctx.Err() != nil {
		return 0
	}
	var r reachSet
	var next columns // declared inside the loop, it would escape to the heap
	r.search(c, from, moves)
	for rotation := range uint8(4) {
		for x := int8(-1); x < width; x++ {
			for positions := r.distinctLandings(from.kind, rotation, x); positions != 0; positions &= positions - 1 {
				next = *c
				next.stamp(piece{from.kind, rotation, x, int8(bits.TrailingZeros64(positions))})
				next.remove(next.fullRows())
				if len(queue) == 2 { // nearly all the work is at this depth, so skip the recursive call
					nodes += next.countLandings(piece{kind: queue[1], x: from.x, y: from.y}, moves)
				} else {
					nodes += perft(ctx, &next, queue[1:])
				}
			}
		}
	}
	return nodes
}

// newDT10Round returns a benchmark round in which dt10 plays one research game in a well 10
// rows high.
func newDT10Round(arg string) (func(context.Context) int, error) {
	if arg != "" {
		return nil, errors.New("it takes no argument")
	}
	setup, err := Spec().Setup(0, playfield.Values{"mode": "research", "height": "10"})
	return func(ctx context.Context) (placements int) {
		state := newResearch(setup)
		bot := &controller{policy: &dt10}
		setup.Seed++
		inputs := make([]playfield.Input, 1)
		for ; state.Status() == playfield.Running && (placements%1024 != 0 || ctx.Err() == nil); placements++ {
			move, _ := bot.Act(state)
			inputs[0].Value, inputs[0].HasValue = move.Value, move.HasValue
			state.Step(inputs)
		}
		return placements
	}, err
}
