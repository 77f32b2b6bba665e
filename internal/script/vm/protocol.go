// Package vm runs scripts. A Machine keeps no game: each request brings a state
// as bytes and each response returns one, so a machine can be killed at any
// moment and nothing is lost. docs/scripts.md describes what scripts may say.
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

// Code is what a machine needs of a source.Source.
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
	Resume      // Seed, State: run setup, and add to the state what it lacks; Original
	Restore     // State: check bytes from a recording
	Step        // State, Inputs: a tick for each, for as long as the game goes on
	Draw        // State
	Observe     // State
)

// Request is one job for a Machine.
type Request struct {
	Op Op
	// ID stands for Code, which may be nil if the machine has had it before.
	ID   uint64
	Code *Code

	Seed   uint64
	State  State
	Inputs []Input
	// Original is the state that the replaced code's setup makes.
	Original []byte
	// Trace asks for an account of the operation, and of drawing its outcome.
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

	Took time.Duration // apart from loading
	Busy LineRun       // the def of the hook that took longest
}

// Tick is a state, with what happened on the way to it.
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

// Info is what a script says about itself.
type Info struct {
	Title         string
	Width, Height int
	Background    scene.Color
	Hooks         []string
	// Used holds the keys that the script names, and Held those that it asks held about.
	Used, Held playfield.ActionSet
	AnyKey     bool // it may well want the others too
	Pointer    bool
	Sounds     bool
	Music      bool
	Hints      []*fault.Fault // likely slips, which stop nothing
}

// Trace is an account of one tick. Its JSON goes to the page.
type Trace struct {
	Lines   []LineRun    `json:"lines"`
	Tests   []TestRun    `json:"tests"`
	State   []value.Node `json:"state"`
	Printed []string     `json:"printed"`
}

// LineRun says how often a line ran.
type LineRun struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Count int    `json:"count"`
}

// TestRun says how a condition came out.
type TestRun struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// From and To bound it on the line, in characters from 0.
	From int `json:"from"`
	To   int `json:"to"`
	// Part marks one of those that "and" and "or" join into a condition.
	Part  bool `json:"part"`
	True  int  `json:"true"`
	False int  `json:"false"`
}
