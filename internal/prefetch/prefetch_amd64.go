//go:build !purego

package prefetch

import "github.com/playfield/playfield"

//go:noescape
func fetch(game *playfield.Game)
