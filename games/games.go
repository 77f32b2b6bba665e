// Package games lists the games that come with Playfield.
package games

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/games/rings"
	"github.com/playfield/playfield/games/shooter"
)

// All returns the bundled games, in the order of the front page.
func All() []*playfield.Spec {
	return []*playfield.Spec{blocks.Spec(), shooter.Spec(), rings.Spec()}
}
