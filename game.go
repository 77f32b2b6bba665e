// Package playfield holds what a game's author needs: the [Game] interface,
// the [Spec] that describes a game, input, random numbers and bots.
//
// A game is state, a step and a picture. It knows no clock, file, socket,
// screen or global, and its rules use only integers and [Rand], so that the
// same seed, settings and inputs give the same game on every platform.
//
// Package arcade turns a list of games into a command, and package playtest
// checks that a game keeps these promises.
package playfield

import "github.com/playfield/playfield/scene"

// Game is one match in progress. Its methods are never called concurrently,
// and only Step may change it.
type Game interface {
	// Step advances one tick. There is one input for each player, valid only
	// during the call. Step is not called once the game has ended.
	Step(inputs []Input)

	// Stage returns the size of the picture and the images and sounds that the game uses. It
	// is called when the game is first shown and when the view changes.
	Stage(view View) scene.Stage

	// Draw adds the present state to an empty frame. It may be called any
	// number of times between steps, or never.
	Draw(frame *scene.Frame, view View)

	// Status reports whether the game is still running.
	Status() Status

	// Score returns a player's points. Players are numbered from 0. With several players the
	// highest score wins, and Status is Won if that is player 0.
	Score(player int) int

	// Hash writes all the state that the rules depend on, and nothing that is only visual.
	// Recordings store the result, so what is written may change only with the rules version.
	Hash(h *Hash)
}

// Status says whether a game is still running, and if not, how it ended.
type Status uint8

// The statuses of a game.
const (
	Running Status = iota
	Over
	Won
)

// String returns "running", "over" or "won".
func (s Status) String() string {
	switch s {
	case Running:
		return "running"
	case Won:
		return "won"
	default:
		return "over"
	}
}

// View holds a viewer's options. They shape the picture only, and are never
// recorded or hashed.
type View struct {
	Language      string // a BCP 47 tag such as "de"; empty means English
	ColorBlind    bool   // tell things apart by more than their hue
	ReducedMotion bool   // leave out shakes, flashes and particles
	Portrait      bool   // the space for the picture is taller than it is wide
	Debug         bool   // the toggle layers are visible; otherwise they need not be drawn

	// Player is the one whose screen this is, in a game for several.
	Player int
	// Shared says that the screen is no one player's: several people play at it, or none does.
	// The picture should then treat all players alike.
	Shared bool
	// Names are what to call the first players. One may be empty, or any short text.
	Names [4]string
}

// Observer is a game that describes what a player can see, for bots and for match results.
type Observer interface {
	// Observe returns a value that encoding/json writes as an object. It
	// shares no memory with the game.
	Observe(player int) any
}

// Cloner is a game that can copy itself, which makes seeking in long
// recordings quick.
type Cloner interface {
	// Clone returns a game that steps and draws exactly as this one would,
	// and shares nothing that either changes.
	Clone() Game
}

// Sounder is a game that makes sounds.
type Sounder interface {
	// AppendSounds appends the IDs of the stage's sounds that the last Step triggered.
	AppendSounds(ids []string) []string
}

// ViewSounder is a Sounder whose players hear different things.
type ViewSounder interface {
	Sounder
	// AppendViewSounds is AppendSounds for one viewer.
	AppendViewSounds(ids []string, view View) []string
}

// Undoer is a game whose moves can be undone in practice games. The engine does the undoing,
// by rewinding to the tick on which the last move began.
type Undoer interface {
	// Moves counts the moves completed so far.
	Moves() int
}
