// Package prefetch asks the CPU to bring a game into its cache. One game for each that is
// stepped hides the wait behind the step, where many at once would stall.
package prefetch

import "github.com/playfield/playfield"

// Game asks for the first 704 bytes of games[n], if there is one. It is only a hint, so a game
// of any size or type is safe.
func Game(games []playfield.Game, n int) {
	if uint(n) < uint(len(games)) {
		fetch(&games[n])
	}
}
