package blocks

import (
	"strconv"

	"github.com/playfield/playfield"
)

// So that every match ends, garbage comes to both players from pressureStart on:
// a line at first, and twice as much after each pressureDoubling.
const (
	pressureStart    = 180 * tickRate
	pressureEvery    = 5 * tickRate
	pressureDoubling = 30 * tickRate
)

// winPoints is the winner's bonus for each piece a second that bots may place.
const winPoints = 1000

// versus is a match of two boards, which are dealt the same pieces and holes.
// Attacks cross only once both have stepped, so neither seat comes first.
type versus struct {
	boards [2]game
	fx     [2]traffic
}

// traffic notes a board's latest garbage, as effects does the rest.
type traffic struct {
	sentTick, sentLines   int
	risenTick, risenLines int
}

func newVersus(setup playfield.Setup) *versus {
	v := &versus{boards: [2]game{{rules: newRules(setup.Settings)}}}
	v.Restart(setup.Seed)
	return v
}

func (v *versus) Restart(seed uint64) {
	g := &v.boards[0]
	g.Restart(seed)
	g.exchange.holes = playfield.NewRand(^seed)
	v.boards[1], v.fx = *g, [2]traffic{}
}

// boardOf returns a player's board, or nil in the research game.
func boardOf(playing playfield.Game, player int) *game {
	switch g := playing.(type) {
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
		g, fx := &v.boards[i], &v.fx[i]
		g.exchange.age()
		before := g.exchange
		g.Step(inputs[i : i+1])
		if sent[i] = int(g.exchange.sent - before.sent); sent[i] > 0 {
			fx.sentTick, fx.sentLines = g.tick, sent[i]
		}
		if risen := int(g.exchange.risen - before.risen); risen > 0 {
			fx.risenTick, fx.risenLines = g.tick, risen
		}
	}
	for i := range v.boards {
		g := &v.boards[i]
		g.exchange.receive(sent[1-i])
		g.exchange.receive(pressure(g.tick))
	}
}

// pressure returns the lines that the clock sends on a tick.
func pressure(tick int) int {
	if tick < pressureStart || tick%pressureEvery != 0 {
		return 0
	}
	return 1 << min((tick-pressureStart)/pressureDoubling, 8)
}

func (v *versus) out(player int) bool { return v.boards[player].status != playfield.Running }

func (v *versus) Status() playfield.Status {
	switch {
	case v.out(0):
		return playfield.Over
	case v.out(1):
		return playfield.Won
	}
	return playfield.Running
}

// Score is the lines sent, and those of an opponent who is out. So a draw is
// level, and the bonus puts a survivor ahead.
func (v *versus) Score(player int) int {
	own, other := &v.boards[player], &v.boards[1-player]
	score := int(own.exchange.sent)
	if v.out(1 - player) {
		score += int(other.exchange.sent)
		if !v.out(player) {
			score += winPoints * tickRate / own.rules.pace
		}
	}
	return score
}

func (v *versus) Hash(h *playfield.Hash) {
	for i := range v.boards {
		v.boards[i].Hash(h)
		v.boards[i].exchange.hash(h)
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
		return sideObservation{observation: g.observe(), Garbage: g.exchange.waiting(), Sent: int(g.exchange.sent)}
	}
	o := side(&v.boards[player])
	o.Opponent = new(side(&v.boards[1-player]))
	return o
}

func (v *versus) Report(view playfield.View) []playfield.Figure {
	own, other := &v.boards[0], &v.boards[1]
	return []playfield.Figure{
		{Label: phrases.In(view.Language, "Sent"), Value: strconv.Itoa(int(own.exchange.sent))},
		{Label: phrases.In(view.Language, "Received"), Value: strconv.Itoa(int(other.exchange.sent))},
		{Label: phrases.In(view.Language, "Lines"), Value: strconv.Itoa(own.lines)},
		{Label: phrases.In(view.Language, "Pieces/s"), Value: own.pace(view.Language)},
	}
}
