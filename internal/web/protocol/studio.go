package protocol

import "errors"

// These are the studio's messages. They repeat the shapes of the interpreter's own types,
// so that a static site of Go games links no interpreter.

// StudioState is the studio's part of a State.
type StudioState struct {
	Fault *Fault  `json:"fault,omitempty"`
	Hints []Fault `json:"hints,omitempty"`
	// Kept says that the game's state was made by an earlier version of the script.
	Kept bool `json:"kept"`
	// Past says that an earlier tick is on the screen.
	Past bool `json:"past"`
	// Replaying is the percentage done of a replay after a save, or -1.
	Replaying int `json:"replaying"`
}

// Fault is a mistake in a script, described in English.
type Fault struct {
	File   string   `json:"file"`
	Line   int      `json:"line"`   // from 1; 0 if unknown
	Source string   `json:"source"` // the line's text
	Cause  string   `json:"cause"`
	Remedy string   `json:"remedy"`
	Calls  []string `json:"calls,omitempty"` // how the line was reached, innermost first
	// Advice follows the remedy, where the studio knows more than the interpreter.
	Advice *Text `json:"advice,omitempty"`
}

// FaultOf returns the place, cause and remedy of a script's error, and nil for any other.
func FaultOf(err error) *Fault {
	explained, ok := errors.AsType[interface {
		error
		Explain() (file string, line int, cause, remedy string)
	}](err)
	if !ok {
		return nil
	}
	f := new(Fault)
	f.File, f.Line, f.Cause, f.Remedy = explained.Explain()
	return f
}

// ScriptSource is the text of the script's files, by name.
type ScriptSource struct {
	message
	Main  string            `json:"main"`
	Files map[string]string `json:"files"`
}

// TickInfo says what happened on the tick that is on the screen.
type TickInfo struct {
	message
	Tick    int      `json:"tick"`
	Failed  bool     `json:"failed"`
	Held    []string `json:"held,omitempty"`
	Pressed []string `json:"pressed,omitempty"`
	// Trace is absent for a script that does not load or had to be stopped.
	Trace *Trace `json:"trace,omitempty"`
}

// Trace is what one tick and its drawing did. Lines and Conditions are absent if the
// source on the screen is not the one that ran.
type Trace struct {
	Lines      []LineCount      `json:"lines,omitzero"`
	Conditions []ConditionCount `json:"conditions,omitempty"`
	State      []StateNode      `json:"state,omitempty"`
	Printed    []string         `json:"printed,omitempty"`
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
	// From and To bound it on the line, in characters from 0.
	From int `json:"from"`
	To   int `json:"to"`
	// Part marks an operand of "and" or "or".
	Part  bool `json:"part"`
	True  int  `json:"true"`
	False int  `json:"false"`
}

// StateNode is one value in the tree of the game's state.
type StateNode struct {
	Name     string      `json:"name"`
	Value    string      `json:"value"`
	Was      string      `json:"was,omitempty"` // its value before the tick, if that differs
	New      bool        `json:"new,omitempty"`
	Changed  bool        `json:"changed,omitempty"`
	Kind     string      `json:"kind,omitempty"`
	Children []StateNode `json:"children,omitempty"`
}

// ScriptOutput is what the script has printed since the last such message.
type ScriptOutput struct {
	message
	Lines []PrintedLine `json:"lines,omitempty"`
	// Clear removes the earlier lines.
	Clear bool `json:"clear,omitempty"`
	// ClearFrom, if not 0, removes the lines of that tick and of later ones.
	ClearFrom int `json:"clearFrom,omitempty"`
}

// PrintedLine is a line that a script printed on a tick.
type PrintedLine struct {
	Tick int    `json:"tick"`
	Text string `json:"text"`
}
