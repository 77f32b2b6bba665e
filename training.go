package playfield

import (
	"unsafe"

	"github.com/playfield/playfield/internal/prefetch"
)

// Any game can be used for training. The optional interfaces in this file make training
// faster, or offer more. The methods that write arrays should not allocate.

// Tensor is a game that writes what a player sees as an array of fixed length.
// Without it, training flattens the observation.
type Tensor interface {
	// TensorLayout is the same for every game with the same settings.
	TensorLayout() Layout
	// WriteTensor writes every element of the slice that the layout specifies: either bytes or
	// floats.
	WriteTensor(player int, bytes []byte, floats []float32)
}

// Layout is the length of a [Tensor], in either bytes or floats.
type Layout struct {
	Bytes int
	High  byte // the greatest value of a byte
	// Floats lie between -1 and 1.
	Floats int
}

// Restarter is a game, or a bot, that can start a new match without allocating.
type Restarter interface {
	// Restart resets it to the state that New returns for the same settings, or the same player,
	// and this seed.
	Restart(seed uint64)
}

// Afterstates is a [Placer] whose placements fit in a fixed list of slots, each
// with features of the state that it leads to.
type Afterstates interface {
	// Slots is the same for every game with the same settings.
	Slots() (slots, features int)
	// WriteSlots sets mask to 1 for each slot that has a placement, and fills in that slot's
	// value and row of features. Other slots get zeros. While the game is running, at least
	// one slot must have a placement.
	WriteSlots(player int, mask []byte, values []int32, features []float32)
}

// AfterstateBoards is an [Afterstates] that can also give the board that each placement leaves.
type AfterstateBoards interface {
	// BoardSize is the same for every game with the same settings.
	BoardSize() (rows, columns int)
	// WriteBoard writes 0 or 1 for each cell, after the placement with a value from WriteSlots.
	WriteBoard(player int, value int32, cells []byte)
}

// Measurer is a game with quantities besides its score, such as lines or lives. Training
// reports them, and can reward their changes.
type Measurer interface {
	// MeasureNames is the same for every game with the same settings.
	MeasureNames() []string
	// WriteMeasures writes a value for each name.
	WriteMeasures(player int, values []float32)
}

// Reseeder is a game whose future chance can be replaced, so that a search of a copy learns
// nothing that a player could not know.
type Reseeder interface {
	// Reseed changes all that chance has yet to decide, and nothing that a player can see.
	Reseed(seed uint64)
}

// BotCloner is a bot that can copy itself. Without it, restoring a game that it plays in
// takes a replay from the start.
type BotCloner interface {
	Bot
	// CloneBot returns a bot that moves exactly as this one would, and shares nothing that either changes.
	CloneBot() Bot
}

// Grouper is a [Tensor] that steps and writes many games of its own type in one call, which
// pays if a tick takes well under a microsecond. The results must be those of the methods for
// one game. The receiver only gives the type: it must be neither read nor changed.
type Grouper interface {
	// StepGroup steps each game that is Due, and then writes its Statuses and Ready.
	StepGroup(group *Group)
	// WriteGroup writes the Scores, Measures, and Bytes or Floats of every game.
	WriteGroup(group *Group)
}

// Group is the argument of a [Grouper]. Its games have the same type, number of players, layout
// and measures, and may differ in other settings. A row is one player of one game, and a game's
// rows are next to each other.
type Group struct {
	Games  []Game
	Due    []int    // indexes of Games, in the order that is quickest to step
	Inputs []*Input // by row; they are shared, and must not be changed

	Statuses []Status // by game
	Ready    []bool   // by row: [Placer.Ready], or true for a game that is no Placer

	// These have a score, the values of a [Measurer], and a tensor for each row.
	Scores   []int64
	Measures []float32
	Bytes    []byte
	Floats   []float32
}

// Prefetch asks the CPU to cache a game that is due a little after Due[i]. One call before each
// game is stepped hides the wait behind the steps, where many at once would stall.
func (g *Group) Prefetch(i int) {
	if i < len(g.Due)-prefetch.Distance {
		prefetch.Value(unsafe.Pointer(&g.Games[g.Due[i+prefetch.Distance]]))
	}
}
