package playtest_test

import (
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/playtest"
)

// trainee is a toy with every interface for training, all correct unless fault names a bug.
type trainee struct{ *toy }

func traineeSpec(fault string) *playfield.Spec {
	spec := toySpec(fault)
	newToy := spec.New
	spec.New = func(setup playfield.Setup) playfield.Game { return trainee{newToy(setup).(*toy)} }
	spec.Bots = []playfield.BotSpec{{Name: "counter", Help: "counts", New: func(int, uint64) playfield.Bot { return &tally{fault, new(int32)} }}}
	return spec
}

func (g trainee) Clone() playfield.Game        { return trainee{g.toy.Clone().(*toy)} }
func (trainee) TensorLayout() playfield.Layout { return playfield.Layout{Bytes: 1, High: 127} }
func (trainee) Slots() (slots, features int)   { return 1, 0 }
func (trainee) BoardSize() (rows, columns int) { return 1, 1 }

func (trainee) WriteSlots(_ int, mask []byte, _ []int32, _ []float32) { mask[0] = 1 }

func (g trainee) WriteTensor(player int, bytes []byte, _ []float32) {
	bytes[0] = byte(g.counts[player] & 127)
}

func (g trainee) MeasureNames() []string {
	if g.fault == "measure name" {
		return []string{"win"}
	}
	return []string{"one"}
}

func (g trainee) WriteMeasures(_ int, values []float32) {
	if g.fault != "measure" {
		values[0] = 1
	}
}

func (g trainee) WriteBoard(_ int, _ int32, cells []byte) {
	if g.fault != "board" {
		cells[0] = 0
	}
}

func (g trainee) Reseed(uint64) {
	if g.fault == "reseed" {
		g.counts[1]++
	}
}

func (trainee) StepGroup(group *playfield.Group) {
	for _, n := range group.Due {
		g := group.Games[n].(trainee)
		if g.fault != "group step" {
			g.Step([]playfield.Input{*group.Inputs[2*n], *group.Inputs[2*n+1]})
		}
		group.Statuses[n], group.Ready[2*n], group.Ready[2*n+1] = g.Status(), true, true
	}
}

func (trainee) WriteGroup(group *playfield.Group) {
	for row := range group.Scores {
		g := group.Games[row/2].(trainee)
		group.Scores[row], group.Measures[row] = int64(g.Score(row%2)), 1
		if g.fault != "group write" {
			g.WriteTensor(row%2, group.Bytes[row:], nil)
		}
	}
}

type tally struct {
	fault string
	moves *int32
}

func (c *tally) Act(playfield.Game) (playfield.Move, error) {
	*c.moves++
	return playfield.Move{Value: *c.moves, HasValue: true}, nil
}

func (c *tally) CloneBot() playfield.Bot {
	if c.fault == "bot clone" {
		return c
	}
	return &tally{c.fault, new(*c.moves)}
}

func (c *tally) Restart(uint64) {
	if c.fault != "bot restart" {
		*c.moves = 0
	}
}

func TestACorrectTraineePasses(t *testing.T) { playtest.Run(t, traineeSpec("")) }

func TestEachFaultInTrainingIsCaught(t *testing.T) {
	for fault, want := range map[string]string{
		"measure name": "a name of its own",
		"measure":      "WriteMeasures leaves",
		"board":        "WriteBoard must",
		"reseed":       "Reseed changed",
		"group step":   "StepGroup must",
		"group write":  "WriteGroup must",
		"bot clone":    "CloneBot must",
		"bot restart":  "after Restart",
	} {
		if err := playtest.Check(traineeSpec(fault), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fault, err, want)
		}
	}
}
