package fault

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// UndeclaredPlayers is for a hook that takes a player in a script without PLAYERS.
func UndeclaredPlayers(hook string) *Fault {
	return New(hook+" takes a player, but the game has not said how many it has.", "Write PLAYERS = 2 at the top of the main file.")
}

// HookWithoutPlayer is for a hook that must take the player after its other parameters.
func HookWithoutPlayer(hook string, others []string, players int) *Fault {
	return New(fmt.Sprintf("The game has %s, so the last parameter of %s must be the player.", textfmt.Count(players, "player"), hook),
		fmt.Sprintf("Write def %s(%s):", hook, strings.Join(append(slices.Clip(others), "player"), ", ")))
}
