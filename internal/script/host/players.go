package host

import (
	"fmt"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/internal/textfmt"
)

// MaxPlayers is the most that a script's PLAYERS may be.
const MaxPlayers = 4

// Claim is a call of win or lose.
type Claim struct {
	Won    bool
	Player int // or Unnamed
	At     interp.Position
}

// Unnamed stands for the player of a call that names none.
const Unnamed = -1

// Player returns the player that a script has named with v, and raises an exception if there is no such player.
func (g *Game) Player(in *interp.Interp, v interp.Value) int {
	if !g.Seated {
		in.Teach(interp.TypeError, "This names a player, but the game has not said how many it has.",
			`Write PLAYERS = 2 at the top of the main file. Name the player in calls such as held("up", player).`)
	}
	n := v.Unwrap()
	if !n.IsInt() || n.Int64() < 0 || n.Int64() >= int64(len(g.Inputs)) {
		in.Teach(interp.ValueError, "There is no player "+state.Summary(in, v)+".",
			fmt.Sprintf("Players are numbered from 0. With PLAYERS = %d, the last one is %d.", len(g.Inputs), len(g.Inputs)-1))
	}
	return int(n.Int64())
}

// OnlyInput returns the input of a game for one. In a game for several it raises an exception, which says that
// what needs a player, and gives an example.
func (g *Game) OnlyInput(in *interp.Interp, what, example string) *keys.Input {
	if len(g.Inputs) > 1 {
		in.Teach(interp.TypeError, fmt.Sprintf("The game has %s, so %s must say which one it means.", textfmt.Count(len(g.Inputs), "player"), what),
			"Players are numbered from 0. It is used like this: "+example)
	}
	return &g.Inputs[0]
}
