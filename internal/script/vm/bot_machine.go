package vm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/inspect"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/stdlib"
	"github.com/playfield/playfield/internal/textfmt"
)

// MaxMoveSteps is for one move of a bot. Starting has MaxSteps.
const MaxMoveSteps = MaxSteps / 2

// BotAlive is the status in a scene_info while the game goes on.
const BotAlive = "GAME_ALIVE"

// The roots of a bot's interpreter. The studio shows the first four under these names.
const (
	answerRoot   = "answer"
	selfRoot     = "self"
	keyboardRoot = "keyboard"
	sceneRoot    = "scene_info"
	updateRoot   = "bot.update"
	resetRoot    = "bot.reset"
)

// BotMachine is one object of a Bot's class, in an interpreter of its own. After a fault it must not be asked again.
type BotMachine struct{ m *Machine }

// New returns a machine that has run nothing. The bot must have no Fault. seed is for its module random.
func (b *Bot) New(seed uint32) BotMachine {
	m := b.program.newMachine(playfield.Setup{Seed: uint64(seed)}, 1, 1)
	stdlib.DrawSeedsFrom(m.in, uint64(seed^0x5EED)) // as seed does in playfield_host.py
	return BotMachine{m}
}

// fetchPlacements is the driver's fetch.
var fetchPlacements = interp.NewModule("bot driver").Func("fetch(scene_info, key, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
	if key, _ := a[1].Text(); key != "placements" {
		in.RaiseKeyError(a[0], a[1])
	}
	return in.NewStr(string(host.Of(in).Placements()))
})

// Start runs the bot's file and makes its object. name is "1P" or "2P", and settings is JSON.
func (b BotMachine) Start(name string, settings []byte) *fault.Fault {
	m, in := b.m, b.m.in
	m.game.BeginPrinting(maxPrintedAtStart)
	return b.try(MaxSteps, func() {
		in.RunMain(m.program.driver).Set("fetch", interp.Of(fetchPlacements))
		class := in.Import(m.program.dialect.(*botDialect).moduleName()).Get("MLPlay")
		if !class.IsSet() {
			in.Abort(fault.New("The file has no class MLPlay.", "A bot is a class MLPlay with a method update(self, scene_info, keyboard)."))
		}
		var keywords []interp.Keyword
		if t, ok := class.Object().(*interp.Type); ok {
			keywords = initKeywords(in, t.Lookup("__init__"), in.NewStr(name), b.decode(settings))
		}
		self := in.CallWith(class, nil, keywords)
		update := in.FindAttr(self, "update")
		if !update.IsSet() {
			m.failAtGlobal("MLPlay", fault.New("The class MLPlay has no method update.", "Define it inside the class: def update(self, scene_info, keyboard):"))
		}
		in.SetRoot(selfRoot, self)
		in.SetRoot(updateRoot, update)
		in.SetRoot(resetRoot, in.FindAttr(self, "reset"))
	})
}

// parameters returns those of a method or a function, past any decorators, and how many of them the call itself fills.
func parameters(in *interp.Interp, callable interp.Value) (params interp.Parameters, bound int, known bool) {
	if method, ok := callable.Object().(*interp.Method); ok {
		callable, bound = method.Function, 1
	}
	for callable.IsSet() && in.FindAttr(callable, "__wrapped__").IsSet() {
		in.Step(1)
		callable = in.GetAttr(callable, "__wrapped__")
	}
	if function, ok := callable.Object().(*interp.Function); ok {
		return function.Params(), bound, true
	}
	return params, bound, false
}

// initKeywords returns whichever of MLGame's arguments, old or new, an __init__ takes.
func initKeywords(in *interp.Interp, init, name, settings interp.Value) (given []interp.Keyword) {
	params, _, _ := parameters(in, init)
	offered := map[string]interp.Value{"ai_name": name, "game_params": settings, "side": name, "player": name, "group": in.NewStr("A"), "ai_label": name}
	first := min(params.Positional, 1) // after self
	for i := first; i < len(params.Names); i++ {
		if v, found := offered[params.Names[i]]; found || i == first && params.Required[i] {
			given = append(given, interp.Keyword{Name: params.Names[i], Value: v.Or(name)})
		}
	}
	for _, key := range []string{"ai_name", "game_params", "group", "ai_label"} {
		if params.Keywords && !slices.Contains(params.Names, key) {
			given = append(given, interp.Keyword{Name: key, Value: offered[key]})
		}
	}
	return given
}

// BotTurn is what a bot is told on one tick.
type BotTurn struct {
	Observation []byte // a JSON object
	Frame       int
	Status      string // in MLGame's words
	Outcome     string // empty until the end
	Keyboard    []int
	// Ending says that the match is over or has been stopped, so that no answer counts.
	Ending bool
	// Placements returns their JSON. It is nil for a game that takes none.
	Placements func() []byte
}

// Ask calls the bot's update, and its reset if that is due. It returns the answer as Python's json module writes it.
func (b BotMachine) Ask(turn BotTurn) (answer string, f *fault.Fault) {
	m, in := b.m, b.m.in
	m.game.BeginPrinting(maxPrinted)
	m.game.Tick, m.game.Placements = turn.Frame, turn.Placements
	steps := int64(MaxMoveSteps)
	if turn.Ending {
		steps = MaxSteps
	}
	f = b.try(steps, func() {
		result, alive := interp.None, turn.Status == BotAlive
		in.SetRoot(answerRoot, interp.Value{})
		if !turn.Ending || !alive {
			result = b.update(turn)
			in.SetRoot(answerRoot, result)
		}
		if text, _ := result.Text(); turn.Ending || !alive || text == "RESET" {
			result = interp.None
			m.call("reset", in.Root(resetRoot))
		}
		answer, _ = in.Call(in.Main().Get("encode"), result).Text()
		m.checkSize()
	})
	m.game.Placements = nil
	if f != nil && f.Line == 0 {
		f = b.AtUpdate(f)
	}
	return answer, f
}

func (b BotMachine) update(turn BotTurn) interp.Value {
	in := b.m.in
	info := b.decode(turn.Observation)
	if turn.Placements != nil {
		info = in.Call(in.Main().Get("SceneInfo"), info)
	}
	in.SetItem(info, in.NewStr("frame"), interp.Int(turn.Frame))
	in.SetItem(info, in.NewStr("status"), in.NewStr(turn.Status))
	if turn.Outcome != "" {
		in.CallMethod(info, "setdefault", in.NewStr("outcome"), in.NewStr(turn.Outcome))
	}
	in.SetRoot(sceneRoot, info)
	update := in.Root(updateRoot)
	if params, bound, known := parameters(in, update); known && !params.Accepts(bound+2) {
		return b.m.call("update", update, info)
	}
	held := make([]interp.Value, len(turn.Keyboard))
	for i, code := range turn.Keyboard {
		held[i] = interp.Int(code)
	}
	in.SetRoot(keyboardRoot, in.NewList(held...))
	return b.m.call("update", update, info, in.Root(keyboardRoot))
}

func (b BotMachine) decode(data []byte) interp.Value {
	in := b.m.in
	return in.Call(in.Main().Get("loads"), in.NewStr(string(data)))
}

// try is Machine.try with the advice that differs for a bot.
func (b BotMachine) try(steps int64, run func()) *fault.Fault {
	in := b.m.in
	return b.m.try(steps, func() {
		e := in.Catch(interp.BaseException, run)
		if e == nil {
			return
		}
		if t := e.Value().Type(); t == interp.KeyError && len(e.Args) == 1 && e.Subject.IsSet() {
			e.Remedy = cmp.Or(e.Remedy, keyAdvice(in, e.Subject, e.Args[0]))
		} else if t.Name == "PermissionError" {
			e.Remedy = "A bot cannot change files in the studio. Print what it has learnt, or " + realPythonRemedy
		}
		panic(e)
	})
}

// keyAdvice lists the keys of a dict that has only a few, all of them texts, as the parts of a scene_info do.
func keyAdvice(in *interp.Interp, table, wanted interp.Value) string {
	const mostKeys = 30
	dict, isDict := table.Unwrap().Object().(*interp.Dict)
	word, isText := wanted.Text()
	if !isDict || !isText || dict.Len() == 0 || dict.Len() > mostKeys {
		return ""
	}
	var keys []string
	for key := range dict.All() {
		if text, ok := key.Text(); ok {
			keys = append(keys, textfmt.Cut(text, 40))
		} else {
			return ""
		}
	}
	if interp.Of(table.Type()) == in.Main().Get("SceneInfo") && !slices.Contains(keys, "placements") {
		keys = append(keys, "placements")
	}
	return fault.Suggest(word, keys, "%q", "It has "+strings.Join(keys, ", ")+".")
}

// AtUpdate places a fault at the def of the bot's update.
func (b BotMachine) AtUpdate(f *fault.Fault) *fault.Fault {
	if method, ok := b.m.in.Root(updateRoot).Object().(*interp.Method); ok {
		if def, ok := method.Function.Object().(*interp.Function); ok && !def.Module().File().Library {
			return b.m.program.report.At(f, def.Position().File, def.Position().Line, 0)
		}
	}
	return b.m.program.report.AtGlobal(f, "MLPlay")
}

// Note adds a line of Playfield's own to what the bot has printed.
func (b BotMachine) Note(line string) { b.m.game.Note(line) }

// Printed returns the lines of the last Start or Ask.
func (b BotMachine) Printed() []string { return b.m.Printed() }

// Steps returns how many the last Start or Ask took.
func (b BotMachine) Steps() int64 { return b.m.steps }

// Trace records what happens during run, which calls Start or Ask. The trace has the state even if that fails.
func (b BotMachine) Trace(run func()) *Trace {
	before := b.m.capture()
	t := b.m.trace(before, func() *fault.Fault {
		run()
		return nil
	})
	t.State = b.m.changesSince(before)
	return t
}

// Tree returns the state with nothing marked as changed.
func (b BotMachine) Tree() []inspect.Node { return b.m.Tree() }

// Snapshot returns the state of a machine that has started.
func (b BotMachine) Snapshot() *Snapshot { return b.m.Snapshot() }

// RestoreBot is Restore for the snapshot of a BotMachine.
func (s *Snapshot) RestoreBot() BotMachine { return BotMachine{s.Restore()} }
