package blocks

import (
	"strconv"

	"github.com/playfield/playfield"
)

// Sudden death makes every match end. From suddenDeathStart on, both players receive garbage
// at intervals: one line at first, and twice as many after each suddenDeathDoubling.
const (
	suddenDeathStart    = 180 * tickRate
	suddenDeathInterval = 5 * tickRate
	suddenDeathDoubling = 30 * tickRate
)

// winPoints, times the loser's speed limit in pieces per second, is the winner's bonus.
const winPoints = 1000

// versus is a match between two boards, which get the same pieces and garbage holes. Attacks
// are delivered only after both boards have stepped, so neither seat has an advantage.
type versus struct {
	boards [2]game
	fx     [2]garbageEffects
}

// garbageEffects records a board's latest garbage events, for Draw and for sound.
type garbageEffects struct {
	sentTick, sentLines         int
	insertedTick, insertedLines int
}

func newVersus(setup playfield.Setup) *versus {
	v := &versus{boards: [2]game{{rules: rulesFor(setup.Settings, 0)}, {rules: rulesFor(setup.Settings, 1)}}}
	v.Restart(setup.Seed)
	return v
}

func (v *versus) Restart(seed uint64) {
	for i := range v.boards {
		g := &v.boards[i]
		g.Restart(seed)
		g.garbageQueue.holes = playfield.NewRand(^seed)
	}
	v.fx = [2]garbageEffects{}
}

// boardOf returns a player's board, or nil in the research game.
func boardOf(state playfield.Game, player int) *game {
	switch g := state.(type) {
	case *game:
		return g
	case *versus:
		return &g.boards[player]
	}
	return nil
}

func (v *versus) Step(inputs []playfield.Input) {
	var sent [2]int
	for i := range v.boards {
		g := &v.boards[i]
		fx := &v.fx[i]
		g.garbageQueue.tickDelays()
		before := g.garbageQueue
		g.Step(inputs[i : i+1])
		sent[i] = int(g.garbageQueue.sent - before.sent)
		if sent[i] > 0 {
			fx.sentTick, fx.sentLines = g.tick, sent[i]
		}
		if inserted := int(g.garbageQueue.inserted - before.inserted); inserted > 0 {
			fx.insertedTick, fx.insertedLines = g.tick, inserted
		}
	}
	for i := range v.boards {
		g := &v.boards[i]
		g.garbageQueue.receive(sent[1-i])
		g.garbageQueue.receive(suddenDeathLines(g.tick))
	}
}

// suddenDeathLines returns the lines of garbage that both players receive on a tick.
func suddenDeathLines(tick int) int {
	if tick < suddenDeathStart || tick%suddenDeathInterval != 0 {
		return 0
	}
	return 1 << min((tick-suddenDeathStart)/suddenDeathDoubling, 8)
}

func (v *versus) toppedOut(player int) bool { return v.boards[player].status != playfield.Running }

func (v *versus) Status() playfield.Status {
	switch {
	case v.toppedOut(0):
		return playfield.Over
	case v.toppedOut(1):
		return playfield.Won
	}
	return playfield.Running
}

// Score is the lines that the player sent, plus the opponent's if the opponent has topped out.
// Both players therefore score the same in a draw, and the bonus puts a sole survivor ahead.
func (v *versus) Score(player int) int {
	own, other := &v.boards[player], &v.boards[1-player]
	score := int(own.garbageQueue.sent)
	if v.toppedOut(1 - player) {
		score += int(other.garbageQueue.sent)
		if !v.toppedOut(player) {
			score += winPoints * tickRate / other.rules.botInterval
		}
	}
	return score
}

func (v *versus) Hash(h *playfield.Hash) {
	for i := range v.boards {
		v.boards[i].Hash(h)
		v.boards[i].garbageQueue.hash(h)
	}
}

func (v *versus) Clone() playfield.Game {
	clone := *v
	return &clone
}

func (v *versus) Ready(player int) bool { return v.boards[player].Ready(0) }

func (v *versus) Placements(player int) []playfield.Placement { return v.boards[player].Placements(0) }

func (v *versus) Place(player int, description []byte) (int32, error) {
	return v.boards[player].Place(0, description)
}

// sideObservation is one board of a versus match.
type sideObservation struct {
	observation
	Garbage  int              `json:"garbage"`
	Sent     int              `json:"sent"`
	Opponent *sideObservation `json:"opponent,omitempty"`
}

func (v *versus) Observe(player int) any {
	side := func(g *game) sideObservation {
		return sideObservation{observation: g.observe(), Garbage: g.garbageQueue.pending(), Sent: int(g.garbageQueue.sent)}
	}
	o := side(&v.boards[player])
	o.Opponent = new(side(&v.boards[1-player]))
	return o
}

func (v *versus) Report(view playfield.View) []playfield.Figure {
	own, other := &v.boards[0], &v.boards[1]
	return []playfield.Figure{
		{Label: phrases.In(view.Language, "Sent"), Value: strconv.Itoa(int(own.garbageQueue.sent))},
		{Label: phrases.In(view.Language, "Received"), Value: strconv.Itoa(int(other.garbageQueue.sent))},
		{Label: phrases.In(view.Language, "Lines"), Value: strconv.Itoa(own.lines)},
		{Label: phrases.In(view.Language, "Pieces/s"), Value: own.piecesPerSecond(view.Language)},
	}
}
