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

// maxPerft keeps the count within 63 bits.
const maxPerft = 10

func newPerftRound(arg string) (func(context.Context) int, error) {
	letters, err := parseQueue(arg)
	if err != nil {
		return nil, err
	}
	if len(letters) == 0 || len(letters) > maxPerft {
		return nil, fmt.Errorf("give a queue of 1 to %d pieces, such as IOLJSZT", maxPerft)
	}
	queue := make([]kind, len(letters))
	for i := range queue {
		queue[i] = kindOf(letters[i])
	}
	return func(ctx context.Context) int {
		empty := emptyColumns()
		return countLeaves(ctx, &empty, queue)
	}, nil
}

// countLeaves counts the ways to place a queue of pieces, by the rules that other move
// generators count by: no hold, no half turns, and spins not told apart.
func countLeaves(ctx context.Context, c *columns, queue []kind) (nodes int) {
	from, moves := piece{kind: queue[0], x: spawnX, y: spawnY - 1}, moveSet{kickTries: allKicks}
	if len(queue) == 1 {
		return c.countPlaces(from, moves)
	}
	if len(queue) > 3 && ctx.Err() != nil {
		return 0
	}
	var r reach
	var next columns // declared in the loop, it would go to the heap
	r.search(c, from, moves)
	for rotation := range uint8(4) {
		for x := int8(-1); x < width; x++ {
			for places := r.distinct(from.kind, rotation, x); places != 0; places &= places - 1 {
				next = *c
				next.stamp(piece{from.kind, rotation, x, int8(bits.TrailingZeros64(places))})
				next.remove(next.fullRows())
				if len(queue) == 2 { // nearly all the work, so it is worth a call less
					nodes += next.countPlaces(piece{kind: queue[1], x: from.x, y: from.y}, moves)
				} else {
					nodes += countLeaves(ctx, &next, queue[1:])
				}
			}
		}
	}
	return nodes
}

// newDT10Round has dt10 play research games in a well 10 high, one a round.
func newDT10Round(arg string) (func(context.Context) int, error) {
	if arg != "" {
		return nil, errors.New("it takes no argument")
	}
	setup, err := Spec().Setup(0, playfield.Values{"mode": "research", "height": "10"})
	return func(ctx context.Context) (placements int) {
		playing, bot := newResearch(setup), &controller{policy: &dt10}
		setup.Seed++
		inputs := make([]playfield.Input, 1)
		for ; playing.Status() == playfield.Running && (placements%1024 != 0 || ctx.Err() == nil); placements++ {
			move, _ := bot.Act(playing)
			inputs[0].Value, inputs[0].HasValue = move.Value, move.HasValue
			playing.Step(inputs)
		}
		return placements
	}, err
}
