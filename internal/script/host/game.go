// Package host is what a running game offers to the built-ins of Playfield's vocabulary, of Pygame Zero and of
// the standard library: the time, the input, the game's files, and its picture and sound.
//
// Whatever else a library keeps from tick to tick is a root of the interpreter ([interp.Interp.SetRoot]), which
// makes it part of snapshots and hashes.
package host

import (
	"strconv"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// TickRate is every script's ticks a second.
const TickRate = 60

// Game is the host of one interpreter.
type Game struct {
	*Assets
	Output
	// Python is false for a Starlark script.
	Python bool
	// Width and Height are the size of the picture. While the top level runs, they are the defaults.
	Width, Height int
	// Background is the stage's colour.
	Background scene.Color
	// Hook names what is running, such as "update". It is empty at the top level.
	Hook string
	// Explain turns an error of the script's into a fault with a place. hook is as for Hook.
	Explain func(err error, hook string) *fault.Fault

	Progress
	// Seated says that the script's PLAYERS is Playfield's, so that it may name a player.
	Seated bool
	// Inputs holds each player's input on the present tick. It is replaced, and never changed.
	Inputs []keys.Input
	// Claims lists the present tick's calls of win and lose, in a script that is Seated.
	Claims []Claim
	Console

	Setup playfield.Setup
	// SeedUsed says that the script has asked for the match's seed.
	SeedUsed bool

	// Bot says that the script is a bot, and no game. Placements then returns the JSON of those that it may make now.
	Bot        bool
	Placements func() []byte

	// SpareCall is the vocabulary's buffer for the arguments of a call, while no call uses it.
	SpareCall any

	warned map[string]bool // by WarnAside
}

// Progress is the part of a Game that is part of its state.
type Progress struct {
	Tick   int
	Status playfield.Status
	Slept  time.Duration // by time.sleep
}

// Of returns the game that an interpreter runs.
func Of(in *interp.Interp) *Game { return in.Host().(*Game) }

// Ticks returns the number of the present tick. The first is 1, and the set-up is 0.
func (g *Game) Ticks() int { return g.Tick }

// Seconds returns the time in the game.
func (g *Game) Seconds() float64 { return float64(g.Tick) / TickRate }

// Now returns the time that Python's time module gives.
func (g *Game) Now() time.Duration { return time.Duration(g.Tick)*time.Second/TickRate + g.Slept }

// Sleep moves Now on.
func (g *Game) Sleep(d time.Duration) { g.Slept += d }

// Seed returns what Python's random module starts with.
func (g *Game) Seed() uint64 {
	g.SeedUsed = true
	return g.Setup.Seed
}

// WriteDenied tells the player that the script has tried to change a file.
func (g *Game) WriteDenied(name string) {
	if g.Bot {
		g.Note("(a bot cannot change files in the studio, so " + textfmt.Quote(name) + " stays as it is)")
		return
	}
	g.Note("(a script cannot change files, so " + textfmt.Quote(name) + " stays as it is; use storage to keep values)")
}

// WarnAside gives a warning, once, and leaves no mark on the state or on its limits. So the warning may rest on what a
// recording does not hold. A game that is restored from a snapshot may give it again.
func (g *Game) WarnAside(at interp.Position, text string) {
	if g.isFirst(text) {
		g.Warn(Warning{Text: Placed(at, text)})
	}
}

// isFirst notes the subject of a warning, and reports whether it is new and within the limit on their number.
func (g *Game) isFirst(subject string) bool {
	const maxSubjects = 500
	if g.warned[subject] || len(g.warned) >= maxSubjects {
		return false
	}
	if g.warned == nil {
		g.warned = map[string]bool{}
	}
	g.warned[subject] = true
	return true
}

// Placed puts a file and a line, if they are known, before a text.
func Placed(at interp.Position, text string) string {
	if at.Line == 0 {
		return text
	}
	return at.File + ":" + strconv.Itoa(at.Line) + ": " + text
}

// Storage returns the JSON that Pygame Zero's storage starts with, which may be empty.
func (g *Game) Storage() []byte { return []byte(g.Setup.Settings["storage"]) }

// End sets the game's final status. The rest of the tick still runs, and later calls have no effect.
func (g *Game) End(status playfield.Status) {
	if g.Status == playfield.Running {
		g.Status = status
	}
}

// FunctionName returns the name of something that can be called, without running any of the script's code.
func FunctionName(v interp.Value) string {
	switch o := v.Object().(type) {
	case *interp.Builtin:
		return o.Name
	case *interp.Type:
		return o.Name
	case *interp.Method:
		if _, nested := o.Function.Object().(*interp.Method); !nested {
			return FunctionName(o.Function)
		}
	case interface{ Name() string }:
		return o.Name()
	}
	return v.Type().Name
}
