package match

import (
	"encoding/json"

	"github.com/playfield/playfield"
)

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

// Observe returns what a player can see, which for some games is nothing. Only a Fallible game gives an error.
func Observe(game playfield.Game, player int) (any, error) {
	observer, ok := game.(playfield.Observer)
	if !ok {
		return struct{}{}, nil
	}
	observation := observer.Observe(player)
	if fallible, ok := game.(Fallible); ok && observation == nil {
		return nil, fallible.Err()
	}
	return observation, nil
}

// ObserveJSON returns the JSON of what a player can see.
func ObserveJSON(game playfield.Game, player int) ([]byte, error) {
	observation, err := Observe(game, player)
	if err != nil {
		return nil, err
	}
	return json.Marshal(observation)
}

// Result returns how the match stands now.
func (m *Match) Result() Result {
	result := Result{
		Game: m.Spec.Name, Seed: m.Setup.Seed, Ticks: m.Tick,
		Status: m.Game.Status().String(), Hash: Hash(m.Game),
	}
	for i, seat := range m.Seats {
		observation, err := Observe(m.Game, i)
		player := PlayerResult{Name: seat.Name, Score: m.Game.Score(i), Outcome: m.Outcome(i), Observation: observation}
		if seat.Err != nil {
			player.Error, player.Cause = seat.Err.Error(), seat.Err
		}
		if warner, ok := seat.Player.(Warner); ok && warner.Warning() != nil {
			player.Warning = warner.Warning().Error()
		}
		if err != nil { // it is now the match's Err too
			player.Warning = "there is no observation: " + err.Error()
		}
		result.Players = append(result.Players, player)
	}
	return result
}
