package vm

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/lint"
	"github.com/playfield/playfield/internal/script/pgzero"
	"github.com/playfield/playfield/internal/script/vocabulary"
)

// roles says which of a Python script's names mean something to Playfield. A game that runs under Pygame Zero
// must run the same here, though it may have a setup, an on_key or a BACKGROUND for its own purposes. So:
//
//   - If it uses Pygame Zero and none of the vocabulary, they are its own.
//   - If it uses the vocabulary and nothing of Pygame Zero, they are Playfield's. A setup that the top level
//     calls is not called again.
//   - If it uses both or neither, those are Playfield's that the script itself never uses.
//
// Under Pygame Zero a name from the vocabulary would be an error, so no game that runs there uses one.
type roles struct {
	hooks      [hookCount]bool
	background bool
	// playfield says that it uses the vocabulary, and strict that it uses nothing else.
	playfield, strict bool
	// paints says that it draws with the vocabulary, so that each picture starts empty.
	paints bool
	// assigned holds each file's top-level variables, without what it imports or defines.
	assigned map[string]map[string]bool
	hints    []*fault.Fault
}

func findRoles(report *lint.Report) roles {
	use := report.Usage(func(module, name string) bool {
		return slices.Contains(strings.Fields(sharedNames[strings.SplitN(module, ".", 2)[0]]), name)
	})
	r := roles{assigned: use.Assigned}
	zero := slices.ContainsFunc(use.Imports, func(name string) bool { return strings.HasPrefix(name, "pgz") || strings.HasPrefix(name, "pygame") }) ||
		slices.ContainsFunc(pgzero.Hooks, func(name string) bool { return use.Defined[name] })
	ours, theirs := vocabulary.Names(), pgzero.Names()
	beyondMath := false // it uses more of the vocabulary than an import may have been forgotten for
	for name := range use.Free {
		switch {
		case interp.Builtins.Get(name).IsSet() || name == "exit" || name == "quit":
		case slices.Contains(theirs, name):
			zero = zero || name != "music" // which the vocabulary has too
		case slices.Contains(ours, name):
			r.playfield = true
			beyondMath = beyondMath || !slices.Contains(strings.Fields(sharedNames["math"]+" "+sharedNames["random"]), name)
			r.paints = r.paints || vocabulary.Draws(name)
		}
	}
	r.strict = r.playfield && !zero
	r.hints = report.AngleHints(zero && !beyondMath)
	for i, h := range hooks {
		switch {
		case i == updateHook || i == drawHook:
			r.hooks[i] = true
		case r.strict:
			r.hooks[i] = i != setupHook || !use.ReadAtTopLevel[h.name]
		case use.Read[h.name]:
		case zero && !r.playfield && i != observeHook: // observe cannot change the game
			if use.Defined[h.name] {
				r.hints = append(r.hints, report.AtGlobal(uncalledHooks[i], h.name))
			}
		default:
			r.hooks[i] = true
		}
	}
	r.background = r.strict || r.playfield && !use.Read["BACKGROUND"]
	return r
}

// sharedNames lists the names of the vocabulary that a library has too, and so that from library import * binds.
var sharedNames = map[string]string{
	"math": "sqrt sin cos atan2 hypot pow floor ceil", "random": "random uniform randint choice shuffle", "copy": "copy",
	"pygame": "image rect circle line polygon", "pgzero": "image rect text",
}

var uncalledHooks = map[int]*fault.Fault{
	setupHook: fault.New("Nothing calls setup, and Pygame Zero does not call it either.", "To run it at the start, write setup() at the end of the file."),
	keyHook:   fault.New("Nothing calls on_key, and Pygame Zero does not call it either.", "Write def on_key_down(key):, and test key == keys.SPACE."),
	clickHook: fault.New("Nothing calls on_click, and Pygame Zero does not call it either.", "Write def on_mouse_down(pos):"),
}
