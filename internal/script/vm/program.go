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

// program is a script whose top level has run. All the values that it made there are frozen.
type program struct {
	code         *Code
	instrumented bool
	current      *run // the request in progress, which the built-ins act on

	game            *value.Obj
	predeclared     starlark.StringDict
	modules         map[string]starlark.StringDict // each file's globals; nil while it is loading
	constants       int                            // how many objs were made at the top level
	probes          []probe
	loops           []syntax.Position // the position of each while loop
	analysis        analysis
	info            Info
	colors          map[string]scene.Color
	images          map[string]imageAsset
	lastObjectCount int // in the last frame, as a capacity hint for the next

	printedOnLoad []string
	names         map[starlark.Value]string // the names of the functions that can be stored in the state
	functions     map[string]starlark.Value
	missing       map[starlark.Value]struct{} // stubs for stored functions that the script no longer defines
}

func newProgram(code *Code, instrumented bool) *program {
	p := &program{
		code: code, instrumented: instrumented, game: value.NewGame(), modules: map[string]starlark.StringDict{},
		analysis: analysis{fields: map[string]*fieldUsage{}, timers: map[string]syntax.Position{}}, colors: map[string]scene.Color{}, images: map[string]imageAsset{},
		names: map[starlark.Value]string{}, functions: map[string]starlark.Value{}, missing: map[starlark.Value]struct{}{},
	}
	p.game.Freeze()
	p.predeclared = p.predeclaredNames()
	p.register("*", starlark.Universe)
	p.register("*", p.predeclared)
	return p
}

func (p *program) locate(f *fault.Fault, at syntax.Position) *fault.Fault {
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
	globals, started := r.modules[name]
	switch _, found := r.code.Scripts[name]; {
	case !inside:
		return nil, outsideFolder(written)
	case source.KindOf(name) != source.Script:
		return nil, fault.New("load takes only scripts, and "+textfmt.Quote(written)+" is not one.", `Give the whole name of a .star file, such as "helpers.star".`)
	case !found:
		return nil, r.missingFile(name)
	case started && globals == nil:
		return nil, fault.New(textfmt.Quote(written)+" is loaded in a circle: it needs this file, which needs it.", "Move what both need to a third file.")
	case started:
		return globals, nil
	}
	return r.module(name)
}

func outsideFolder(name string) *fault.Fault {
	return fault.New(textfmt.Quote(name)+" is outside the script's folder, which a script cannot leave.", "Copy the file into the folder, and give its name from there.")
}

// missingFile explains why a file is not among the script's files.
func (p *program) missingFile(name string) *fault.Fault {
	if why := p.code.Faults[name]; why != "" {
		return fault.File(textfmt.Quote(name)+" cannot be used", why)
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
		r.predeclareSize(file)
	}
	file, _ = dialect.Parse(name, text, 0) // parse again, since a tree can be resolved only once
	r.rewrite(file)
	compiled, err := starlark.FileProgram(file, r.predeclared.Has)
	if err != nil {
		return nil, err
	}
	r.modules[name] = nil
	globals, err := compiled.Init(r.prepareThread(""), r.predeclared)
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

// predeclareSize makes the main script's WIDTH and HEIGHT visible to the top level of loaded
// files, if they are set to integer literals.
func (p *program) predeclareSize(file *syntax.File) {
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
		return p.locate(fault.Compile(err.Msg), err.Pos)
	}
	known := slices.Concat(namesAt(file, err.Pos), p.predeclared.Keys(), starlark.Universe.Keys())
	known = slices.DeleteFunc(known, func(name string) bool { return strings.HasPrefix(name, hiddenPrefix) })
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(p.analysis.fields)) {
		if p.analysis.fields[name].ofGame {
			fields = append(fields, name)
		}
	}
	name := strings.Fields(rest)[0]
	f := fault.Undefined(name, known, fields, slices.Concat(keyNames, colorNames, p.imageNames(), stock.SoundNames()))
	if owner := assigningFunction(file, name); owner != "" && !slices.Contains(fields, name) {
		f = fault.OtherFunctionLocal(owner, name)
	}
	for _, statement := range file.Stmts {
		if slices.ContainsFunc(boundNames(statement), func(later *syntax.Ident) bool { return later.Name == name }) {
			f = fault.Runtime("global variable "+name+" referenced before assignment", "")
		}
	}
	return p.locate(f, err.Pos)
}

// register names the functions among a module's globals, so that the state can store them.
func (p *program) register(module string, globals starlark.StringDict) {
	for _, name := range globals.Keys() {
		if function, ok := globals[name].(starlark.Callable); ok && !strings.HasPrefix(name, hiddenPrefix) {
			p.functions[module+":"+name] = function
			if p.names[function] == "" {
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
		stub := starlark.NewBuiltin(short, func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
			return nil, fault.New("The state holds the function "+short+", which the script no longer has.", "Restart the game.")
		})
		p.functions[name] = stub
		p.names[stub] = name
		p.missing[stub] = struct{}{}
	}
	return p.functions[name]
}

// describe fills in the Info from the main script's globals.
func (p *program) describe(globals starlark.StringDict) error {
	p.analysis.anyPress = p.analysis.anyPress || globals.Has("on_key") && !p.analysis.hasOnKey
	p.info = p.analysis.info()
	p.info.Hints = append(p.info.Hints, p.misspeltFields()...)
	p.info.Width = DefaultWidth
	p.info.Height = DefaultHeight
	p.info.Background = DefaultBackground
	for i, side := range []*int{&p.info.Width, &p.info.Height} {
		name := []string{"WIDTH", "HEIGHT"}[i]
		if v := globals[name]; v != nil {
			size, _ := starlark.AsFloat(v)
			*side = int(size)
			if !(size >= 1 && size <= maxSide) {
				return p.locate(fault.New(fmt.Sprintf("%s cannot be %s.", name, value.Summary(v)), fmt.Sprintf("Give it a number of pixels from 1 to %d.", maxSide)), p.analysis.globals[name])
			}
		}
		p.predeclared[name] = starlark.MakeInt(*side) // for the functions of loaded files
	}
	if v := globals["TITLE"]; v != nil {
		p.info.Title = fmt.Sprintf("%.80s", textfmt.Printable(display(v)))
	}
	if v := globals["BACKGROUND"]; v != nil {
		var f *fault.Fault
		p.info.Background, f = p.color(v)
		if f != nil {
			return p.locate(f, p.analysis.globals["BACKGROUND"])
		}
	}
	for _, hook := range hooks {
		v := globals[hook.name]
		if v == nil {
			continue
		}
		if function, ok := v.(*starlark.Function); !ok || !accepts(function, len(hook.params)) {
			return p.locate(fault.New(fmt.Sprintf("The game calls %s, so it must be a function that takes %s.", hook.name, textfmt.Count(len(hook.params), "value")),
				fmt.Sprintf("Write def %s(%s):", hook.name, strings.Join(hook.params, ", "))), p.analysis.globals[hook.name])
		}
		p.info.Hooks = append(p.info.Hooks, hook.name)
	}
	return nil
}
