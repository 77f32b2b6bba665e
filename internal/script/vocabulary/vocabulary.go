// Package vocabulary holds the built-ins that Playfield gives to scripts of both dialects. docs/scripts.md
// describes them.
package vocabulary

import (
	"math"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
)

// definition defines a built-in function. Its usage string, which the manual also shows, is
// parsed to get its signature: a parameter with a default is optional, and a starred parameter
// takes the remaining arguments.
type definition struct {
	usage string
	phase phase
	impl  func(c *call) interp.Value // may return an unset Value for None
	// quick, if set, is tried first for a call with no keywords. It does and counts all that a call would, or else
	// nothing and reports false.
	quick func(in *interp.Interp, args []interp.Value) bool

	name     string
	params   []string
	required int
	variadic bool
}

// phase says where a built-in may be called. In Python only inDraw applies.
type phase uint8

const (
	anywhere phase = iota
	inHooks
	inLogicHooks // the hooks that may change the state
	inDraw
)

// parseUsage fills in the fields that follow from the usage string.
func (def *definition) parseUsage() {
	name, list, _ := strings.Cut(strings.TrimSuffix(def.usage, ")"), "(")
	def.name = name[strings.Index(name, ".")+1:]
	for param := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		def.variadic = param[0] == '*'
		if def.variadic {
			return
		}
		name, _, optional := strings.Cut(param, "=")
		def.params = append(def.params, name)
		if !optional {
			def.required++
		}
	}
}

// anyArguments is the signature that the interpreter is given. call binds the arguments, with messages for beginners.
const anyArguments = "(*values, **options)"

var (
	module    = interp.NewModule("playfield")
	functions []definition
)

func init() {
	functions = slices.Concat(drawingBuiltins, mapBuiltins, soundBuiltins, playBuiltins, randomBuiltins, collisionBuiltins, mathBuiltins, helperBuiltins, gridBuiltins)
	for i := range functions {
		def := &functions[i]
		def.parseUsage()
		module.Func(def.name+anyArguments, func(in *interp.Interp, args []interp.Value) interp.Value {
			return def.run(in, interp.Value{}, args[0], args[1:])
		}).Plain = func(in *interp.Interp, args []interp.Value) interp.Value {
			if def.quick != nil && def.quick(in, args) {
				return none
			}
			return def.run(in, interp.Value{}, interp.Value{}, args)
		}
	}
	for i := range gridMethods {
		def := &gridMethods[i]
		def.parseUsage()
		state.GridType.Method(def.name+anyArguments, func(in *interp.Interp, args []interp.Value) interp.Value {
			return def.run(in, args[0], args[1], args[2:])
		})
	}
	module.Get("obj").Object().(*interp.Builtin).TakesRepeats = true // obj(hp=5, **DEFAULTS) has always taken the first
	module.Set("PI", interp.Float(math.Pi))
	module.Set("pointer", interp.Of(thePointer))
}

// Names returns every name of the vocabulary.
func Names() []string { return slices.Concat(module.Names(), []string{"game"}) }

// Lookup returns the value of a name, or an unset Value.
func Lookup(in *interp.Interp, name string) interp.Value {
	if name == "game" {
		return interp.Of(StateOf(in).Game)
	}
	return module.Get(name)
}

// Function returns a built-in function, or an unset Value.
func Function(name string) interp.Value {
	if _, ok := module.Get(name).Object().(*interp.Builtin); ok {
		return module.Get(name)
	}
	return interp.Value{}
}

// Draws reports whether a name is that of a function that draws.
func Draws(name string) bool {
	return slices.ContainsFunc(functions, func(def definition) bool { return def.name == name && def.phase == inDraw })
}

// Parameters returns the names of each function's parameters.
func Parameters() map[string][]string {
	params := map[string][]string{}
	for _, def := range functions {
		params[def.name] = def.params
	}
	return params
}

// Usages returns the signatures as the manual shows them, such as "board.get(x, y, default=0)".
func Usages() (ofFunctions, ofGridMethods []string) {
	for _, def := range functions {
		ofFunctions = append(ofFunctions, def.usage)
	}
	for _, def := range gridMethods {
		ofGridMethods = append(ofGridMethods, def.usage)
	}
	return ofFunctions, ofGridMethods
}

// CheckLiteral explains why a text cannot be the colour, image or sound that a function's parameter takes.
// It returns nil if it can, or if the parameter takes something else.
func CheckLiteral(assets *host.Assets, function, param, text string) (f *fault.Fault) {
	switch {
	case param == "color" || param == "outline_color":
		_, f = namedColor(text)
	case param == "name" && (function == "image" || function == "image_size"):
		_, f = assets.FindImage(text)
	case param == "name" && function == "tilemap":
		_, f = assets.FindMap(text)
	case param == "font":
		_, f = assets.FindFont(text)
	case param == "name" && (function == "sound" || function == "music"):
		_, f = assets.FindSound(text, function == "music")
	}
	return f
}
