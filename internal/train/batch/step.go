package batch

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/train/agent"
)

// play plays one step of game i, with an action for each agent, as package agent describes.
// It then ticks until the game is ready for one of them.
func (w *worker) play(i int, actions []byte) {
	g, seats := &w.envs[i], row(w.seats, i, w.Agents)
	for player := range seats {
		in, action := &w.inputs[player], int(actions[player])
		*in = playfield.Input{}
		switch r := i*w.Agents + player; {
		case w.Agents > 1 && !g.ready(player):
			seats[player].controls.Release()
		case w.Placements:
			in.Value, in.HasValue = row(w.slotValues, r, w.Slots)[agent.NearestSlot(row(w.slotMasks, r, w.Slots), action)], true
		default:
			w.Press(&seats[player].controls, action, in)
		}
	}
	w.tick(g)
	for played := 1; (played < w.FrameSkip || !w.anyReady(g)) && w.inProgress(g); played++ {
		for player := range seats {
			w.inputs[player].Presses = nil
			if !g.ready(player) {
				w.inputs[player] = playfield.Input{}
				seats[player].controls.Release()
			}
		}
		w.tick(g)
	}
	g.steps++
}

func (w *worker) anyReady(g *env) bool {
	for player := range w.Agents {
		if g.ready(player) {
			return true
		}
	}
	return false
}

// tick advances a game by one tick with the worker's inputs. Without a match it calls Step
// directly, which is all that the match loop would do.
func (w *worker) tick(g *env) {
	if g.match == nil {
		g.Step(w.inputs)
	} else if !g.match.Step() {
		return
	}
	g.ticks++
}

func (w *worker) outOfTime(g *env) bool {
	return w.config.MaxTicks > 0 && int(g.ticks) >= w.config.MaxTicks || w.config.MaxSteps > 0 && int(g.steps) >= w.config.MaxSteps
}

func (w *worker) inProgress(g *env) bool {
	return g.Status() == playfield.Running && !w.outOfTime(g) && g.fault() == nil
}
