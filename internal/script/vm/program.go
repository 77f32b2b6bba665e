package vm

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/script/value"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// The size of the picture, unless the script sets another.
const (
	DefaultWidth  = 640
	DefaultHeight = 480
	maxSide       = 4096
)

// DefaultBackground is the colour behind the picture, unless the script sets another.
var DefaultBackground = scene.RGB(0x10142c)

var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true, LoadBindsGlobally: true}

// program is a script whose top level has run. All that it made there is frozen.
type program struct {
	code         *Code
	instrumented bool
	current      *run // whose words the script is using

	game        *value.Obj
	predeclared starlark.StringDict
	modules     map[string]starlark.StringDict // nil while one is loading
	constants   int                            // the objs made at the top level
	marks       []mark
	loops       []syntax.Position // of each while
	survey      survey
	info        Info
	colors      map[string]scene.Color
	pictures    map[string]picture
	lastDrawn   int // how many objects, as a guess at the next picture

	printedOnLoad []string
	names         map[starlark.Value]string // of the functions that can be stored
	functions     map[string]starlark.Value
	missing       map[starlark.Value]struct{} // stand-ins for stored functions that are gone
}

func newProgram(code *Code, instrumented bool) *program {
	p := &program{
		code: code, instrumented: instrumented, game: value.NewGame(), modules: map[string]starlark.StringDict{},
		survey: survey{fields: map[string]*field{}, timers: map[string]syntax.Position{}}, colors: map[string]scene.Color{}, pictures: map[string]picture{},
		names: map[starlark.Value]string{}, functions: map[string]starlark.Value{}, missing: map[starlark.Value]struct{}{},
	}
	p.game.Freeze()
	p.predeclared = p.vocabulary()
	p.register("*", starlark.Universe)
	p.register("*", p.predeclared)
	return p
}

func (p *program) place(f *fault.Fault, at syntax.Position) *fault.Fault {
	return f.At(at.Filename(), p.code.Scripts[at.Filename()], int(at.Line), int(at.Col))
}

func (r *run) loadMain() error {
	globals, err := r.module(r.code.Main)
	if err != nil {
		return err
	}
	r.printedOnLoad = r.printed
	return r.describe(globals)
}

// load implements the load statement.
func (r *run) load(_ *starlark.Thread, written string) (starlark.StringDict, error) {
	name, inside := source.Clean(written)
	globals, begun := r.modules[name]
	switch _, found := r.code.Scripts[name]; {
	case !inside:
		return nil, outside(written)
	case source.KindOf(name) != source.Script:
		return nil, fault.New("load takes only scripts, and "+textfmt.Quote(written)+" is not one.", `Give the whole name of a .star file, such as "helpers.star".`)
	case !found:
		return nil, r.absent(name)
	case begun && globals == nil:
		return nil, fault.New(textfmt.Quote(written)+" is loaded in a circle: it needs this file, which needs it.", "Move what both need to a third file.")
	case begun:
		return globals, nil
	}
	return r.module(name)
}

func outside(name string) *fault.Fault {
	return fault.New(textfmt.Quote(name)+" is outside the script's folder, which a script cannot leave.", "Copy the file into the folder, and give its name from there.")
}

// absent explains a file that is not among the script's.
func (p *program) absent(name string) *fault.Fault {
	if why := p.code.Faults[name]; why != "" {
		return fault.New(fmt.Sprintf("%s cannot be used: %s.", textfmt.Quote(name), why), "Check the name, and keep the file in the script's folder.")
	}
	return fault.New("The game has no file "+textfmt.Quote(name)+".",
		`A game takes the files whose whole names stand in its text, such as "ship.png" or "walk%d.png". One in the images or sounds folder needs only "ship".`)
}

func (r *run) module(name string) (starlark.StringDict, error) {
	text := r.code.Scripts[name]
	file, err := dialect.Parse(name, text, 0)
	if syntaxErr, ok := errors.AsType[syntax.Error](err); ok {
		return nil, fault.Syntax(name, text, syntaxErr)
	} else if err != nil {
		return nil, err
	}
	unresolved := resolve.File(file, r.predeclared.Has, starlark.Universe.Has)
	f := r.lint(file)
	if list, ok := errors.AsType[resolve.ErrorList](unresolved); ok {
		if first := slices.MinFunc(list, func(a, b resolve.Error) int { return int(a.Pos.Line - b.Pos.Line) }); f == nil || int(first.Pos.Line) < f.Line {
			f = r.unresolved(file, first)
		}
	}
	if f != nil {
		return nil, f
	}
	if name == r.code.Main {
		r.foreseeSize(file)
	}
	file, _ = dialect.Parse(name, text, 0) // it parsed before; a tree is resolved only once
	r.rewrite(file)
	compiled, err := starlark.FileProgram(file, r.predeclared.Has)
	if err != nil {
		return nil, err
	}
	r.modules[name] = nil
	globals, err := compiled.Init(r.enter(""), r.predeclared)
	if err != nil {
		return nil, err
	}
	globals.Freeze()
	r.modules[name] = globals
	if name == r.code.Main {
		name = "" // so that renaming the file changes no hash
	}
	r.register(name, globals)
	return globals, nil
}

// foreseeSize gives the top level of loaded files the main script's WIDTH and HEIGHT,
// where those are plain numbers.
func (p *program) foreseeSize(file *syntax.File) {
	for _, statement := range file.Stmts {
		assign, ok := statement.(*syntax.AssignStmt)
		if !ok || assign.Op != syntax.EQ {
			continue
		}
		names, values := elements(assign.LHS), elements(assign.RHS)
		if names == nil {
			names, values = []syntax.Expr{assign.LHS}, []syntax.Expr{assign.RHS}
		}
		for i := range min(len(names), len(values)) {
			if l, ok := values[i].(*syntax.Literal); ok && (isName(names[i], "WIDTH") || isName(names[i], "HEIGHT")) {
				if size, whole := l.Value.(int64); whole {
					p.predeclared[names[i].(*syntax.Ident).Name] = starlark.MakeInt64(size)
				}
			}
		}
	}
}

func (p *program) unresolved(file *syntax.File, err resolve.Error) *fault.Fault {
	rest, undefined := strings.CutPrefix(err.Msg, "undefined: ")
	if !undefined {
		return p.place(fault.Misplaced(err.Msg), err.Pos)
	}
	known := slices.Concat(namesAt(file, err.Pos), p.predeclared.Keys(), starlark.Universe.Keys())
	known = slices.DeleteFunc(known, func(name string) bool { return strings.HasPrefix(name, hidden) })
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(p.survey.fields)) {
		if p.survey.fields[name].ofGame {
			fields = append(fields, name)
		}
	}
	name := strings.Fields(rest)[0]
	f := fault.Undefined(name, known, fields, slices.Concat(keyNames, colorNames, p.imageNames(), stock.SoundNames()))
	if owner := setter(file, name); owner != "" && !slices.Contains(fields, name) {
		f = fault.Elsewhere(owner, name)
	}
	for _, statement := range file.Stmts {
		if slices.ContainsFunc(bound(statement), func(later *syntax.Ident) bool { return later.Name == name }) {
			f = fault.Runtime("global variable "+name+" referenced before assignment", "")
		}
	}
	return p.place(f, err.Pos)
}

// register lets the functions among some globals be stored.
func (p *program) register(module string, globals starlark.StringDict) {
	for _, name := range globals.Keys() {
		if function, ok := globals[name].(starlark.Callable); ok && !strings.HasPrefix(name, hidden) {
			if p.functions[module+":"+name] = function; p.names[function] == "" {
				p.names[function] = module + ":" + name
			}
		}
	}
}

// Name implements value.Functions.
func (p *program) Name(function starlark.Callable) (string, bool) {
	return p.names[function], p.names[function] != ""
}

// Find implements value.Functions.
func (p *program) Find(name string) starlark.Value {
	if p.functions[name] == nil {
		short := name[strings.LastIndex(name, ":")+1:]
		standIn := starlark.NewBuiltin(short, func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
			return nil, fault.New("The state holds the function "+short+", which the script no longer has.", "Restart the game.")
		})
		p.functions[name], p.names[standIn], p.missing[standIn] = standIn, name, struct{}{}
	}
	return p.functions[name]
}

// describe fills in the Info from the main script's globals.
func (p *program) describe(globals starlark.StringDict) error {
	p.survey.anyPress = p.survey.anyPress || globals.Has("on_key") && !p.survey.hasOnKey
	p.info = p.survey.info()
	p.info.Hints = append(p.info.Hints, p.misspeltFields()...)
	p.info.Width, p.info.Height, p.info.Background = DefaultWidth, DefaultHeight, DefaultBackground
	for i, side := range []*int{&p.info.Width, &p.info.Height} {
		name := []string{"WIDTH", "HEIGHT"}[i]
		if v := globals[name]; v != nil {
			size, _ := starlark.AsFloat(v)
			if *side = int(size); !(size >= 1 && size <= maxSide) {
				return p.place(fault.New(fmt.Sprintf("%s cannot be %s.", name, value.Brief(v)), fmt.Sprintf("Give it a number of pixels from 1 to %d.", maxSide)), p.survey.top[name])
			}
		}
		p.predeclared[name] = starlark.MakeInt(*side) // for the functions of loaded files
	}
	if v := globals["TITLE"]; v != nil {
		p.info.Title = fmt.Sprintf("%.80s", textfmt.Printable(display(v)))
	}
	if v := globals["BACKGROUND"]; v != nil {
		var f *fault.Fault
		if p.info.Background, f = p.color(v); f != nil {
			return p.place(f, p.survey.top["BACKGROUND"])
		}
	}
	for _, hook := range hooks {
		v := globals[hook.name]
		if v == nil {
			continue
		}
		if function, ok := v.(*starlark.Function); !ok || !accepts(function, len(hook.params)) {
			return p.place(fault.New(fmt.Sprintf("The game calls %s, so it must be a function that takes %s.", hook.name, textfmt.Count(len(hook.params), "value")),
				fmt.Sprintf("Write def %s(%s):", hook.name, strings.Join(hook.params, ", "))), p.survey.top[hook.name])
		}
		p.info.Hooks = append(p.info.Hooks, hook.name)
	}
	return nil
}
