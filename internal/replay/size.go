package replay

import (
	"encoding/json"
	"errors"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// Upper bounds on the bytes that the parts of a recording take in its file.
const (
	checkSize = 64
	// runSize is a run without its actions, pointer or value: the indentation, quotes and ticks.
	runSize     = len(`    "100000000 - !",` + "\n")
	pointerSize = len(" @-2147483648,-2147483648,false")
	valueSize   = len(" =-2147483648")
	eventSize   = len(" ^+:1114111:-2147483648:-2147483648") // without its key
	// reservedSize is for the small fields, the players' names and errors, and the last tick.
	reservedSize = 2 << 20
)

// sizeOfRun returns at most how many bytes a run of an input takes in the file.
func sizeOfRun(spec *playfield.Spec, in *playfield.Input) int {
	size := runSize
	for action := playfield.Action(0); in.Held>>action != 0 && int(action) < len(spec.Actions); action++ {
		if in.Held.Has(action) {
			size += len(spec.Actions[action].Name) + 1
		}
	}
	for _, action := range in.Presses {
		size += len(spec.Actions[action].Name) + 1
	}
	if in.Pointer != (playfield.Pointer{}) {
		size += pointerSize
	}
	if in.HasValue {
		size += valueSize
	}
	for _, code := range in.Keys {
		size += len(" *") + len(code)
	}
	for _, event := range in.Events {
		size += eventSize + len(event.Key)
	}
	return size
}

// sizeOfSetup returns how many bytes a match's settings and script take in the file.
func sizeOfSetup(m *match.Match) int {
	f := file{Settings: m.Setup.Settings}
	if holder, ok := m.Game.(match.SourceHolder); ok {
		f.Source = holder.Source()
	}
	data, _ := json.MarshalIndent(f, "", " ") // Encode reports a failure
	return len(data)
}

// checkCounts refuses a JSON text with more values than a recording can have. It runs
// before decoding, in which a value of two bytes can take a hundred in memory.
func checkCounts(text string) error {
	const (
		inputDepth = 4                                   // the file, its players, a player, its inputs
		maxOthers  = 2*(MaxTicks/checkInterval) + 20_000 // nearly all of them in the checks
	)
	depth, inputs, others := 0, 0, 0
	inString := false
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case char == '"':
			inString = !inString
		case inString && char == '\\':
			i++
		case inString:
		case char == '[' || char == '{':
			depth++
		case char == ']' || char == '}':
			depth--
		case char == ',' && depth >= inputDepth:
			inputs++
		case char == ',':
			others++
		}
	}
	switch {
	case inputs > MaxRuns:
		return newError(TooManyInputs, MaxRuns)
	case others > maxOthers:
		return newError(Malformed, errors.New("it has far too many players, settings or state hashes"))
	}
	return nil
}
