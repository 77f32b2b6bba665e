package match

import "github.com/playfield/playfield"

// Outcome is how a match has ended for one player.
type Outcome string

// The outcomes. A player alone has won if the game's status is Won, and otherwise lost.
const (
	Undecided Outcome = "" // the match goes on, or was cut short
	Won       Outcome = "won"
	Lost      Outcome = "lost"
	Draw      Outcome = "draw"
)

// Outcome says how the match has ended for a player. A seat that has forfeited has lost,
// whatever its score, and if only one of several has not, that one has won. Otherwise
// the highest score wins, once the game has ended.
func (m *Match) Outcome(player int) Outcome {
	if m.Seats[player].Err != nil {
		return Lost
	}
	rivals, ahead, level := 0, 0, 0
	own := m.Game.Score(player)
	for i, seat := range m.Seats {
		if i == player || seat.Err != nil {
			continue
		}
		rivals++
		if score := m.Game.Score(i); score > own {
			ahead++
		} else if score == own {
			level++
		}
	}
	alone, status := len(m.Seats) == 1, m.Game.Status()
	switch {
	case !alone && rivals == 0:
		return Won
	case status == playfield.Running:
		return Undecided
	case ahead > 0, alone && status != playfield.Won:
		return Lost
	case level > 0:
		return Draw
	}
	return Won
}
