package batch

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/prefetch"
	"github.com/playfield/playfield/internal/train/agent"
)

// groupSize games fit in the CPU cache, and their rows of output fill whole cache lines.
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

	counts   [agent.MaxActions]uint16 // by action
	first    [groupSize]byte
	due      [groupSize]int
	others   [groupSize]int // the games that a pass over the group has left out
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
		w.beginStep(from, to)
		s.grouper.StepGroup(group)
		if w.FrameSkip > 1 || !allTrue(group.Ready) {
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

// allTrue reads many at once, where slices.Contains would read one.
func allTrue(all []bool) bool {
	return bytes.IndexByte(unsafe.Slice((*byte)(unsafe.Pointer(&all[0])), len(all)), 0) < 0
}

// beginStep prepares a group's first tick, and restarts its finished games.
func (w *worker) beginStep(from, to int) {
	s, agents := &w.groups, w.Agents
	positions, actions, seats := w.positions[from:to], w.actions[from*agents:to*agents], w.seats[from*agents:to*agents]
	first := s.firstActions(actions, agents)
	ended := s.count(positions, first)
	s.group.Due = s.orderByAction(positions, first, len(w.Actions))
	for i := range prefetch.Distance { // the games that StepGroup has no time to ask for
		s.group.Prefetch(i - prefetch.Distance)
	}
	pressKeys(w.Space, actions, seats, s.inputs)
	if agents > 1 {
		for n := range positions {
			for player := range agents {
				if r := n*agents + player; !w.envs[from+n].ready(player) {
					s.inputs[r] = &noInput
					seats[r].controls.Release()
				}
			}
		}
	}
	for _, n := range ended {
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

// count counts the games in progress by their action, and returns the other games.
//
//go:noinline
func (s *groups) count(positions []position, actions []byte) []int {
	ended := uint(0)
	for n, action := range actions[:len(positions)] {
		if positions[n].ended {
			s.others[ended%groupSize] = n
			ended++
		} else {
			s.counts[action]++
		}
	}
	return s.others[:ended]
}

// orderByAction counts a step for each game in progress, and lists them so that those which take
// the same branches step one after another. It finishes the counting sort that count begins.
//
//go:noinline
func (s *groups) orderByAction(positions []position, actions []byte, choices int) []int {
	due := uint16(0)
	for action, count := range s.counts[:choices] {
		s.counts[action] = due
		due += count
	}
	for n, action := range actions[:len(positions)] {
		if p := &positions[n]; !p.ended {
			p.ticks++
			p.steps++
			at := s.counts[action]
			s.due[at%groupSize], s.counts[action] = n, at+1
		}
	}
	clear(s.counts[:choices])
	return s.due[:due]
}

// firstActions returns the action of each game's first agent.
func (s *groups) firstActions(actions []byte, agents int) []byte {
	if agents == 1 {
		return actions
	}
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
	positions, maxTicks := w.positions[from:], stepLimit(w.config.MaxTicks)
	due := group.Due[:0]
	for _, n := range group.Due {
		p := &positions[n]
		if played >= skip && slices.Contains(row(group.Ready, n, agents), true) || group.Statuses[n] != playfield.Running || p.ticks >= maxTicks {
			continue
		}
		if played <= skip { // after that no seat has been ready, so the inputs stay empty
			w.holdKeys(from, n)
		}
		p.ticks++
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
