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
	Name        string `json:"name"`
	Score       int    `json:"score"`
	Observation any    `json:"observation"`
	Error       string `json:"error,omitempty"`
}

// Result returns how the match stands now.
func (m *Match) Result() Result {
	result := Result{
		Game: m.Spec.Name, Seed: m.Setup.Seed, Ticks: m.Tick,
		Status: m.Game.Status().String(), Hash: Hash(m.Game),
	}
	for i, seat := range m.Seats {
		player := PlayerResult{Name: seat.Name, Score: m.Game.Score(i), Observation: struct{}{}}
		if observer, ok := m.Game.(playfield.Observer); ok {
			player.Observation = observer.Observe(i)
		}
		if seat.Err != nil {
			player.Error = seat.Err.Error()
		}
		result.Players = append(result.Players, player)
	}
	return result
}
