package pgzero

import (
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
)

// Hooks lists the functions that Tick calls, if a game defines them.
var Hooks = []string{"on_key_down", "on_key_up", "on_mouse_down", "on_mouse_up", "on_mouse_move", "on_music_end"}

// hookParams holds the parameters that each hook may ask for, by name. In a script that has seats, player follows them.
var hookParams = map[string][]string{
	"on_key_down": {"key", "mod", "unicode"}, "on_key_up": {"key", "mod", "unicode"},
	"on_mouse_down": {"pos", "button"}, "on_mouse_up": {"pos", "button"}, "on_mouse_move": {"pos", "rel", "buttons"},
}

// Start checks the hooks of a game whose top level has run.
func Start(in *interp.Interp, main *interp.Module) {
	for _, name := range Hooks {
		wantedBy(in, name, main.Get(name))
	}
}

// wantedBy returns the names of the values that a hook takes.
func wantedBy(in *machine, name string, hook value) (wanted []string) {
	function, isFunction := hook.Object().(*interp.Function)
	if !isFunction {
		return nil
	}
	game, offered, params := host.Of(in), hookParams[name], function.Params()
	fail := func(cause, remedy string) {
		at := function.Position()
		in.Abort(fault.New(cause, remedy).At(at.File, "", at.Line, 0))
	}
	ofInput := offered != nil
	if ofInput && game.Seated {
		offered = append(slices.Clip(offered), "player")
	}
	for i, param := range params.Names {
		switch {
		case slices.Contains(offered, param):
			wanted = append(wanted, param)
		case !params.Required[i]:
		case ofInput && param == "player":
			f := fault.UndeclaredPlayers(name)
			fail(f.Cause, f.Remedy)
		default:
			fail(name+" cannot have a parameter called "+param+".",
				suggest(param, offered, "", "Its parameters must have these names, and any may be left out: def "+name+"("+strings.Join(offered, ", ")+"):"))
		}
	}
	if ofInput && len(game.Inputs) > 1 && !slices.Contains(wanted, "player") {
		f := fault.HookWithoutPlayer(name, wanted, len(game.Inputs))
		fail(f.Cause, f.Remedy)
	}
	return wanted
}

// dispatcher passes one tick's events to a game's hooks.
type dispatcher struct {
	in   *machine
	main *interp.Module
	*devices
	player int
	redraw bool
}

// Tick calls the hooks for the tick's events, moves the animations, and calls the timers that are due.
// It reports whether anything happened after which Pygame Zero would draw a game that has no update.
func Tick(in *interp.Interp, main *interp.Module) (redraw bool) {
	game := host.Of(in)
	d := dispatcher{in: in, main: main, devices: devicesOf(in, 0)}
	warnOfResize(in, main)
	if musicEnded(in) {
		d.call("on_music_end")
	}
	for d.player = range game.Inputs {
		input := &game.Inputs[d.player]
		d.devices = devicesOf(in, d.player)
		if at := input.Pointer; game.Tick == 1 && int(at.X) == game.Width/2 && int(at.Y) == game.Height/2 {
			d.x, d.y = int(at.X), int(at.Y) // a person's pointer starts there, and has not moved
		}
		d.dispatch(input)
	}
	game.Hook = "a timer"
	fired := clockOf(in).advance(in)
	return d.redraw || fired
}

// warnOfResize warns if the game has changed WIDTH or HEIGHT, for which Pygame Zero would resize its window.
func warnOfResize(in *machine, main *interp.Module) {
	differs := func(name string, size int) bool {
		v := main.Get(name)
		return v.IsInt() && v.Int64() != int64(size)
	}
	if game := host.Of(in); differs("WIDTH", game.Width) || differs("HEIGHT", game.Height) {
		warnOnce(in, "The game has changed WIDTH or HEIGHT, but its picture keeps the size that it started with.")
	}
}

func (d *dispatcher) dispatch(input *keys.Input) {
	d.down = append(d.down[:0], input.Down...)
	for _, event := range slices.Backward(input.Events) {
		d.setDown(event.Key, !event.Down)
	}
	d.dispatching = true
	defer func() { d.dispatching = false }()
	// Moves have no events. The one to the first click, or else the only one, is put before the keys.
	if i := slices.IndexFunc(input.Events, func(e playfield.Event) bool { return slices.Contains(keys.Buttons, e.Key) }); i >= 0 {
		d.moveTo(int(input.Events[i].X), int(input.Events[i].Y))
	} else {
		d.moveTo(int(input.Pointer.X), int(input.Pointer.Y))
	}
	for _, event := range input.Events {
		if button := slices.Index(keys.Buttons, event.Key); button >= 0 {
			d.click(event, mouseButtons.members[button])
		} else {
			d.key(event)
		}
	}
	d.moveTo(int(input.Pointer.X), int(input.Pointer.Y))
}

func (d *dispatcher) setDown(code string, down bool) {
	d.down = slices.DeleteFunc(d.down, func(other string) bool { return other == code })
	if down {
		d.down = append(d.down, code)
	}
}

// call calls a hook, if there is one, with those of the values that it names. They are in the order of hookParams.
func (d *dispatcher) call(name string, values ...value) {
	hook := d.main.Get(name)
	if !hook.Given() {
		return
	}
	var keywords []interp.Keyword
	for _, param := range wantedBy(d.in, name, hook) {
		given := interp.Int(d.player)
		if param != "player" {
			given = values[slices.Index(hookParams[name], param)]
		}
		keywords = append(keywords, interp.Keyword{Name: param, Value: given})
	}
	host.Of(d.in).Hook = name
	d.in.CallWith(hook, nil, keywords)
	d.redraw = true
}

func (d *dispatcher) moveTo(x, y int) {
	dx, dy := x-d.x, y-d.y
	if dx == 0 && dy == 0 {
		return
	}
	d.x, d.y = x, y
	buttons := d.in.NewSet()
	for i, code := range keys.Buttons[:3] {
		if slices.Contains(d.down, code) {
			buttons.Add(d.in, mouseButtons.members[i])
		}
	}
	d.call("on_mouse_move", newPoint(d.in, x, y), newPoint(d.in, dx, dy), interp.Of(buttons))
}

func (d *dispatcher) click(event playfield.Event, button value) {
	d.moveTo(int(event.X), int(event.Y))
	d.setDown(event.Key, event.Down)
	hook := "on_mouse_up"
	if event.Down {
		hook = "on_mouse_down"
	}
	d.call(hook, newPoint(d.in, d.x, d.y), button)
}

func (d *dispatcher) key(event playfield.Event) {
	d.setDown(event.Key, event.Down)
	d.redraw = true
	number, char := keyNumbers[event.Key], event.Char
	if char == 0 && number < scanCodeBit { // Enter, Tab and the like type their control characters
		char = rune(number)
	} else if event.Key == "NumpadEnter" {
		char = '\r'
	}
	hook, text := "on_key_up", ""
	if event.Down {
		hook = "on_key_down"
	}
	if char != 0 {
		text = string(char)
	}
	typed := d.in.NewStr(text) // it counts even if there is no hook
	if d.main.Get(hook).Given() {
		d.call(hook, keyCodes.byNumber[number], modifiers(d.in, d.player), typed)
	}
}
