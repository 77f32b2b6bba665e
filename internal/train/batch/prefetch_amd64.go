//go:build !purego

package batch

import "github.com/playfield/playfield"

// prefetch asks for the first 640 bytes of each game to be brought into the cache.
// It is only a hint, so a game of any size or type is safe.
//
//go:noescape
func prefetch(games []playfield.Game)
