package batch

import (
	"math/bits"
	"reflect"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/train/agent"
)

// groupSize games fit in the CPU cache, and their rows of output fill whole cache lines. It
// must be at most 64, because a group's games are the bits of a word.
const groupSize = 64

// groups is a worker's quick way to step: a group of games at a time, with one pass over the
// group for each part of a step. It suits games that write their own arrays, take only keys, and
// need no match. It must give exactly what worker.play and worker.writeResults give.
type groups struct {
	// grouper is nil if the games do not suit. Otherwise it is one of them, or else oneByOne.
	grouper  playfield.Grouper
	oneByOne *oneByOne
	kind     reflect.Type     // of the first game
	games    []playfield.Game // all of the worker's
	group    playfield.Group

	choosers [agent.MaxActions]uint64 // for each action, a bit for each game
	first    [groupSize]byte
	due      [groupSize]int
	statuses [groupSize]playfield.Status
	inputs   []*playfield.Input
	ready    []bool
}

var noInput playfield.Input

func (s *groups) init(w *worker) {
	if !w.UsesTensor() || w.Placements || w.config.Spec.Pointer {
		return
	}
	s.oneByOne = &oneByOne{worker: w}
	s.grouper = s.oneByOne
	s.games = make([]playfield.Game, w.to-w.from)
	s.inputs, s.ready = make([]*playfield.Input, groupSize*w.Agents), make([]bool, groupSize*w.Agents)
}

// admit notes the worker's nth game, and gives up a quicker way if that game cannot take it.
func (s *groups) admit(n int, g *env) {
	if g.match != nil {
		s.grouper = nil
	}
	if s.grouper == nil {
		return
	}
	s.games[n] = g.Game
	if kind := reflect.TypeOf(g.Game); s.kind == nil {
		s.kind = kind
		if grouper, ok := g.Game.(playfield.Grouper); ok {
			s.grouper = grouper
		}
	} else if kind != s.kind {
		s.grouper = s.oneByOne
	}
}

func (w *worker) stepInGroups() {
	s, out := &w.groups, w.out
	group := &s.group
	for from := w.from; from < w.to; from += groupSize {
		to := min(from+groupSize, w.to)
		first, end := from*w.Agents, to*w.Agents // rows
		s.oneByOne.envs = w.envs[from:to]
		*group = playfield.Group{
			Games: s.games[from-w.from : to-w.from], Inputs: s.inputs[:end-first], Statuses: s.statuses[:to-from], Ready: s.ready[:end-first],
			Scores: out.Scores[first:end], Measures: out.Measures[first*len(w.Measures) : end*len(w.Measures)],
			Bytes: out.Bytes[first*w.Bytes : end*w.Bytes], Floats: out.Floats[first*w.Floats : end*w.Floats],
		}
		group.Next = s.games[to-w.from:]
		w.beginStep(from, to)
		s.grouper.StepGroup(group)
		if w.FrameSkip > 1 || slices.Contains(group.Ready, false) {
			group.Next = nil
			for played := 1; w.continueStep(from, played); played++ {
				s.grouper.StepGroup(group)
			}
		}
		s.grouper.WriteGroup(group)
		w.writeGroupRewards(from, group.Statuses)
		if w.config.SelfPlay {
			copy(out.Ready[first:end], group.Ready)
		}
	}
}

// beginStep prepares a group's first tick, and restarts its finished games.
func (w *worker) beginStep(from, to int) {
	s, agents := &w.groups, w.Agents
	envs, actions := w.envs[from:to], w.actions[from*agents:to*agents]
	seats := w.seats[from*agents : to*agents]
	pressKeys(w.Space, actions, seats, s.inputs)
	if agents > 1 {
		for n := range envs {
			for player := range agents {
				if r := n*agents + player; !envs[n].ready(player) {
					s.inputs[r] = &noInput
					seats[r].controls.Release()
				}
			}
		}
		actions = s.firstActions(actions, agents)
	}
	ended := s.choose(envs, actions)
	s.group.Due = s.orderByAction(len(w.Actions))
	for ; ended != 0; ended &= ended - 1 {
		n := bits.TrailingZeros64(ended)
		if !w.config.ManualReset {
			w.startEpisode(from+n, nil)
		}
		s.oneByOne.writeStatus(&s.group, n)
	}
}

// The next loops are functions of their own so that their variables stay in registers.

//go:noinline
func pressKeys(space *agent.Space, actions []byte, seats []seat, inputs []*playfield.Input) {
	seats, inputs = seats[:len(actions)], inputs[:len(actions)]
	for r, action := range actions {
		inputs[r] = space.FirstKeys(&seats[r].controls, int(action))
	}
}

// choose counts a step for each game in progress and notes its action. It returns a bit for
// each other game.
//
//go:noinline
func (s *groups) choose(envs []env, actions []byte) (ended uint64) {
	bit := uint64(1)
	for n, action := range actions[:len(envs)] {
		if g := &envs[n]; g.ended {
			ended |= bit
		} else {
			s.choosers[action] |= bit
			g.ticks++
			g.steps++
		}
		bit <<= 1
	}
	return ended
}

// orderByAction lists the games that choose noted, so that those which take the same branches
// step one after another.
//
//go:noinline
func (s *groups) orderByAction(actions int) []int {
	due := uint(0)
	for action, games := range s.choosers[:actions] {
		for ; games != 0; games &= games - 1 {
			s.due[due%groupSize] = bits.TrailingZeros64(games)
			due++
		}
		s.choosers[action] = 0
	}
	return s.due[:due]
}

// firstActions returns the action of each game's first agent.
func (s *groups) firstActions(actions []byte, agents int) []byte {
	games := len(actions) / agents
	for n := range games {
		s.first[n] = actions[n*agents]
	}
	return s.first[:games]
}

// continueStep prepares another tick for those of the due games whose step is not over, and
// reports whether there are any.
func (w *worker) continueStep(from, played int) bool {
	group, agents, skip := &w.groups.group, w.Agents, w.FrameSkip
	envs, maxTicks := w.envs[from:], stepLimit(w.config.MaxTicks)
	due := group.Due[:0]
	for _, n := range group.Due {
		g := &envs[n]
		if played >= skip && slices.Contains(row(group.Ready, n, agents), true) || group.Statuses[n] != playfield.Running || g.ticks >= maxTicks {
			continue
		}
		if played <= skip { // after that no seat has been ready, so the inputs stay empty
			w.holdKeys(from, n)
		}
		g.ticks++
		due = append(due, n)
	}
	group.Due = due
	return len(due) > 0
}

// holdKeys sets the inputs of a group's nth game for a later tick of its step.
func (w *worker) holdKeys(from, n int) {
	group, first := &w.groups.group, from*w.Agents
	for r := n * w.Agents; r < (n+1)*w.Agents; r++ {
		if controls := &w.seats[first+r].controls; group.Ready[r] {
			group.Inputs[r] = w.LaterKeys(controls, int(w.actions[first+r]))
		} else {
			group.Inputs[r] = &noInput
			controls.Release()
		}
	}
}

// oneByOne is the Grouper of games that have none, or that differ in type.
type oneByOne struct {
	*worker
	envs []env // of the group
}

func (o *oneByOne) StepGroup(group *playfield.Group) {
	inputs := o.inputs
	for i, n := range group.Due {
		group.Prefetch(i)
		for player := range inputs {
			inputs[player] = *group.Inputs[n*len(inputs)+player]
		}
		o.envs[n].Step(inputs)
		o.writeStatus(group, n)
	}
}

func (o *oneByOne) writeStatus(group *playfield.Group, n int) {
	g, agents := &o.envs[n], o.Agents
	group.Statuses[n] = g.Status()
	for player := range agents {
		group.Ready[n*agents+player] = g.ready(player)
	}
}

func (o *oneByOne) WriteGroup(group *playfield.Group) {
	agents, measures, layout := o.Agents, len(o.Measures), o.Layout
	for n := range o.envs {
		g := &o.envs[n]
		for player := range agents {
			r := n*agents + player
			group.Scores[r] = int64(g.Score(player))
			if g.measurer != nil {
				g.measurer.WriteMeasures(player, row(group.Measures, r, measures))
			}
			g.tensor.WriteTensor(player, row(group.Bytes, r, layout.Bytes), row(group.Floats, r, layout.Floats))
		}
	}
}
