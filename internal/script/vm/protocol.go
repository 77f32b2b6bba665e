// Package vm runs scripts. A Machine holds no game state: each request carries a state as
// bytes and each response returns one, so a machine can be killed at any moment and nothing is
// lost. docs/scripts.md describes the language and its built-ins.
package vm

import (
	"image"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/value"
	"github.com/playfield/playfield/scene"
)

// TickRate is every script's ticks a second.
const TickRate = 60

// Code is the part of a source.Source that a machine needs.
type Code struct {
	Main    string
	Scripts map[string]string
	Images  map[string]image.Point // their sizes
	Sounds  map[string]bool
	Faults  map[string]string
}

// Op is what a request asks for.
type Op uint8

// The operations, with the fields of the Request that each reads.
const (
	Describe Op = iota
	Start       // Seed
	Resume      // Seed, State, Original: run setup, and add to the state what it lacks
	Restore     // State: validate a state from a recording
	Step        // State, Inputs: a tick for each input; it may stop early
	Draw        // State
	Observe     // State
)

// Request is one job for a Machine.
type Request struct {
	Op Op
	// ID identifies Code, which may be nil if the machine has cached it.
	ID   uint64
	Code *Code

	Seed   uint64
	State  State
	Inputs []Input
	// Original is the state that setup made before the script was edited.
	Original []byte
	// Trace requests a trace of the operation, and of drawing the resulting state.
	Trace bool
}

// Response is the outcome of a Request.
type Response struct {
	NeedsCode bool
	Fault     *fault.Fault

	Info  Info
	Ticks []Tick // those completed
	// Printed is the output of Draw, or of the tick that failed.
	Printed     []string
	Objects     scene.Layer
	Observation []byte
	Trace       *Trace

	Elapsed     time.Duration // not counting the time to load the code
	SlowestHook LineCount     // the position of the def of the hook that took longest
}

// Tick is the state after a tick, with the sounds and output that the tick produced.
type Tick struct {
	State   State
	Sounds  []string
	Printed []string
}

// State is a game between two ticks. Data alone decides what happens next,
// given the inputs.
type State struct {
	Data   []byte
	Status playfield.Status
	Score  int
	Music  string
	Input  Input // of the tick that made it
}

// Input is a playfield.Input whose actions are indexes into Keys.
type Input struct {
	Held    playfield.ActionSet
	Presses []playfield.Action
	Pointer playfield.Pointer
}

// Info is what loading and analysing a script reveals about it.
type Info struct {
	Title         string
	Width, Height int
	Background    scene.Color
	Hooks         []string
	// Used holds the keys that the script names, and Held those that it passes to held.
	Used, Held playfield.ActionSet
	AnyKey     bool // it may use keys besides those in Used
	Pointer    bool
	Sounds     bool
	Music      bool
	Hints      []*fault.Fault // warnings about likely typos, which do not stop the script
}

// Trace records what ran and what changed in one tick. Its JSON is sent to the page.
type Trace struct {
	Lines   []LineCount      `json:"lines"`
	Tests   []ConditionCount `json:"tests"`
	State   []value.Node     `json:"state"`
	Printed []string         `json:"printed"`
}

// LineCount says how often a line ran.
type LineCount struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Count int    `json:"count"`
}

// ConditionCount says how often a condition was true and false.
type ConditionCount struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// From and To are its range on the line, in characters from 0.
	From int `json:"from"`
	To   int `json:"to"`
	// Part is set for an operand of "and" or "or", as opposed to a whole condition.
	Part  bool `json:"part"`
	True  int  `json:"true"`
	False int  `json:"false"`
}
