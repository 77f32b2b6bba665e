package match

import (
	"errors"
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// Player supplies the inputs of one seat.
type Player interface {
	// Input fills an empty input for the tick m.Tick. io.EOF ends the match before
	// that tick, and ErrNotReady postpones the tick. Any other error forfeits the
	// seat, which then idles.
	Input(m *Match, in *playfield.Input) error
}

// ErrNotReady is the answer of a player whose input has not arrived yet. The next
// Step asks that player again, and keeps the inputs that the others have given.
var ErrNotReady = errors.New("the player is not ready yet")

// ErrStarting is the ErrNotReady of a player whose program is still loading.
var ErrStarting = fmt.Errorf("%w: it is starting", ErrNotReady)

// Closer is a player that holds a resource, such as a process.
type Closer interface {
	// Close tells the player how the match stands, and releases the resource. If the
	// match goes on afterwards, the player acquires it again.
	Close(m *Match)
}

// Warner is a Closer that can fail as it is told of the match's end.
type Warner interface {
	// Warning returns that failure from the last Close, or nil.
	Warning() error
}

// OverlayDrawer is a player that draws over the game.
type OverlayDrawer interface {
	// Overlay returns what it drew with its last input, in the game's coordinates.
	Overlay() scene.Layer
}

// Seat is a player's place in a match.
type Seat struct {
	Name   string
	Player Player
	Err    error // why the seat forfeited
	// NotReady is the ErrNotReady that the player last answered with, or nil.
	NotReady error
}
