package match

import "github.com/playfield/playfield"

// Result is how a match stands. Its JSON is the command line's result format.
type Result struct {
	Game    string         `json:"game"`
	Seed    uint64         `json:"seed"`
	Ticks   int            `json:"ticks"`
	Status  string         `json:"status"`
	Hash    string         `json:"hash"`
	Players []PlayerResult `json:"players"`
}

// PlayerResult is one seat's part of a Result.
type PlayerResult struct {
	Name        string  `json:"name"`
	Score       int     `json:"score"`
	Outcome     Outcome `json:"outcome,omitempty"`
	Observation any     `json:"observation"`
	Error       string  `json:"error,omitempty"`
	// Warning is a failure that came once the game had ended, and so is no forfeit.
	Warning string `json:"warning,omitempty"`
	// Cause is the error itself, for a contest to tell a timeout from the rest.
	Cause error `json:"-"`
}

// FinalStatus is Status with forfeits taken into account. A game says "won" of its first
// player, and knows nothing of them.
func (r Result) FinalStatus() string {
	if r.Status == playfield.Won.String() && r.Players[0].Error != "" {
		return playfield.Over.String()
	}
	return r.Status
}

// Observe returns what a player can see, which for some games is nothing.
func Observe(game playfield.Game, player int) any {
	if observer, ok := game.(playfield.Observer); ok {
		return observer.Observe(player)
	}
	return struct{}{}
}

// Result returns how the match stands now.
func (m *Match) Result() Result {
	result := Result{
		Game: m.Spec.Name, Seed: m.Setup.Seed, Ticks: m.Tick,
		Status: m.Game.Status().String(), Hash: Hash(m.Game),
	}
	for i, seat := range m.Seats {
		player := PlayerResult{Name: seat.Name, Score: m.Game.Score(i), Outcome: m.Outcome(i), Observation: Observe(m.Game, i)}
		if seat.Err != nil {
			player.Error, player.Cause = seat.Err.Error(), seat.Err
		}
		if warner, ok := seat.Player.(Warner); ok && warner.Warning() != nil {
			player.Warning = warner.Warning().Error()
		}
		result.Players = append(result.Players, player)
	}
	return result
}
