package pgzero

import (
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
)

// devices is what the library remembers of the keyboard and the mouse.
type devices struct {
	x, y int // where on_mouse_move last saw the pointer

	// While a tick's events are passed to the hooks, down lists the keys as of the present one.
	dispatching bool
	down        []string
}

// Type implements interp.Object.
func (*devices) Type() *interp.Type { return interp.ObjectType }

// State implements interp.Object.
func (d *devices) State(c *interp.Codec) {
	c.Int(&d.x)
	c.Int(&d.y)
}

// devicesRoots names each player's root.
var devicesRoots = [host.MaxPlayers]string{"pgzero.devices", "pgzero.devices1", "pgzero.devices2", "pgzero.devices3"}

func devicesOf(in *machine, player int) *devices { return rootOf[devices](in, devicesRoots[player]) }

// onlyPlayer returns the player of a game for one. Its other arguments are as for host.Game.OnlyInput.
func onlyPlayer(in *machine, what, example string) int {
	host.Of(in).OnlyInput(in, what, example)
	return 0
}

// isDown reports whether a physical key is down. After the hooks for events, a tap that is already
// over still counts, or update would miss it.
func isDown(in *machine, player int, code string) bool {
	input := &host.Of(in).Inputs[player]
	if len(input.Events) == 0 {
		return slices.Contains(input.Down, code)
	}
	if d := devicesOf(in, player); d.dispatching {
		return slices.Contains(d.down, code)
	}
	return slices.Contains(input.Down, code) || slices.ContainsFunc(input.Events, func(e playfield.Event) bool { return e.Down && e.Key == code })
}

func isKeyDown(in *machine, player int, key value) value {
	code, exists := physicalKeys[in.ToInt(plain(key))]
	return interp.Bool(exists && isDown(in, player, code))
}

func modifiers(in *machine, player int) value {
	bits := 0
	for code, bit := range modifierBits {
		if isDown(in, player, code) {
			bits |= bit
		}
	}
	return interp.Int(bits)
}

// keyboard is the value of that name, which is also the result of pygame.key.get_pressed, or keyboard[player].
type keyboard struct{ player int }

var seatsKeyboards [host.MaxPlayers]keyboard

// playerOf returns the player whose keys a keyboard has. use is what the script asks of it, such as ".left".
func playerOf(in *machine, v value, use string) int {
	game := host.Of(in)
	if player := v.Object().(*keyboard).player; player != host.Unnamed {
		return game.Player(in, interp.Int(player))
	} else if len(game.Inputs) == 1 {
		return 0
	}
	return onlyPlayer(in, "keyboard", "keyboard[player]"+use)
}

// keyboardItem returns keyboard[key], or in a script that has seats keyboard[player]. No key has so small a code as a player.
func keyboardItem(in *machine, v, item value) value {
	if name, isName := item.Text(); isName {
		return in.GetAttr(v, name)
	}
	if game := host.Of(in); game.Seated && v.Object().(*keyboard).player == host.Unnamed && item.IsInt() && item.Int64() < '\b' {
		return interp.Of(&seatsKeyboards[game.Player(in, item)])
	}
	return isKeyDown(in, playerOf(in, v, "[key]"), item)
}

var keyboardType = interp.NewType("pgzero.keyboard.Keyboard", nil)

// Type implements interp.Object.
func (*keyboard) Type() *interp.Type { return keyboardType }

// State implements interp.Object.
func (*keyboard) State(*interp.Codec) {}

func keyboardAttr(in *machine, v value, name string) value {
	upper := strings.ToUpper(name)
	if upper == "ENTER" {
		upper = "RETURN"
	}
	key := keyCodes.byName[upper]
	if !key.IsSet() {
		key = keyCodes.byName[strings.TrimPrefix(upper, "K_")]
	}
	switch {
	case key.IsSet():
		return isKeyDown(in, playerOf(in, v, "."+name), key)
	case name == "_pressed":
		pressed := in.NewSet()
		for _, code := range host.Of(in).Inputs[playerOf(in, v, "")].Down {
			if number, isKey := keyNumbers[code]; isKey {
				pressed.Add(in, interp.Int(number))
			}
		}
		return interp.Of(pressed)
	case !strings.HasPrefix(name, "_"):
		remedy := "Write a key's name after the dot, as in keyboard.left, keyboard.a or keyboard.k_1."
		if guess, found := strings.CutPrefix(keyCodes.remedy(name), "Did you mean "); found {
			remedy = "Did you mean keyboard." + strings.ToLower(strings.TrimPrefix(guess, "keys."))
		}
		in.Teach(interp.AttributeError, "The keyboard has no key called "+name+".", strings.Replace(remedy, ".return", ".enter", 1))
	}
	return value{}
}

// keyName returns what pygame.key.name gives.
func keyName(number int) string {
	key, known := keyCodes.byNumber[number].Object().(*member)
	code := physicalKeys[number]
	switch {
	case !known || number == 0:
		return ""
	case number > ' ' && number <= '~':
		return string(rune(number))
	case code == "NumpadEnter":
		return "enter"
	case strings.HasPrefix(code, "Numpad"):
		return "[" + string(keys.Char(code, false)) + "]"
	case modifierBits[code] != 0:
		return map[byte]string{'L': "left ", 'R': "right "}[key.name[0]] + strings.ToLower(key.name[1:])
	}
	return strings.NewReplacer("page", "page ", "caps", "caps ").Replace(strings.ToLower(key.name))
}

func init() {
	interp.Register[devices]("pgzero.devices")
	only := &keyboard{host.Unnamed}
	interp.Static("pgzero.keyboard.keyboard", only)
	for i := range seatsKeyboards {
		seatsKeyboards[i].player = i
		interp.Static("pgzero.keyboard.keyboard"+strconv.Itoa(i), &seatsKeyboards[i])
	}
	keyboardType.Define(interp.Slots{
		Repr: func(in *machine, v value) string {
			return "<Keyboard pressed=" + in.Repr(keyboardAttr(in, v, "_pressed")) + ">"
		},
		GetAttr: keyboardAttr,
		GetItem: keyboardItem,
	})
	predeclare("keyboard", interp.Of(only))
	module("pgzero.keyboard").Set("keyboard", interp.Of(only))
	module("pgzero.keyboard").Set("Keyboard", interp.Of(keyboardType))
	module("pgzero.keyboard").Set("keys", interp.Of(keyCodes))

	key := module("pygame.key")
	key.Func("get_pressed()", func(*machine, []value) value { return interp.Of(only) })
	key.Func("get_mods()", func(in *machine, _ []value) value {
		return modifiers(in, onlyPlayer(in, "get_mods", "keyboard[player].lshift"))
	})
	key.Func("get_focused()", func(*machine, []value) value { return interp.True })
	key.Func("name(key)", func(in *machine, a []value) value { return in.NewStr(keyName(in.ToInt(a[0]))) })
	refuse("pygame.key", "set_repeat get_repeat set_mods key_code start_text_input stop_text_input set_text_input_rect",
		"Test keyboard in update for a key that is held, and take typed text from on_key_down(unicode).")

	mouse := module("pygame.mouse")
	mouse.Func("get_pos()", func(in *machine, _ []value) value {
		at := host.Of(in).OnlyInput(in, "get_pos", "pointer[player].x").Pointer
		return newPoint(in, int(at.X), int(at.Y))
	})
	mouse.Func("get_pressed(num_buttons=3)", func(in *machine, _ []value) value {
		player := onlyPlayer(in, "get_pressed", `held("mouse_left", player)`)
		down := func(code string) value { return interp.Bool(isDown(in, player, code)) }
		return in.NewTuple(down(keys.MouseLeft), down(keys.MouseMiddle), down(keys.MouseRight))
	})
	mouse.Func("get_focused()", func(*machine, []value) value { return interp.True })
	for _, signature := range []string{"set_visible(visible)", "set_cursor(*cursor)"} {
		mouse.Func(signature, func(in *machine, _ []value) value {
			warnOnce(in, "pygame.mouse cannot hide or change the mouse pointer here.")
			return interp.None
		})
	}
	refuse("pygame.mouse", "set_pos get_rel get_cursor get_visible", "Follow the mouse with on_mouse_move(pos, rel).")
}

func newPoint(in *machine, x, y int) value { return in.NewTuple(interp.Int(x), interp.Int(y)) }
