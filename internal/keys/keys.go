// Package keys names the keys and mouse buttons that scripts, input lists and bots refer to,
// and turns a player's inputs into what a script reads.
//
// A name stands for one or more physical keys: "shift" for either Shift key, and "rshift" for
// the right one. A physical key is identified by its code, as in a [playfield.Event].
package keys

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// Key is a name for a key or a mouse button.
type Key uint8

// Basic is the number of keys that are actions of every script. They are the first keys, and
// their order is part of the scripts' rules.
const Basic = 44

// The codes of the mouse's buttons. A notch of the wheel goes down and comes up at once.
const (
	MouseLeft   = "MouseLeft"
	MouseMiddle = "MouseMiddle"
	MouseRight  = "MouseRight"
	WheelUp     = "WheelUp"
	WheelDown   = "WheelDown"
)

// Buttons lists the mouse's codes, in the order of pygame's numbers for them.
var Buttons = []string{MouseLeft, MouseMiddle, MouseRight, WheelUp, WheelDown}

type entry struct {
	name  string
	codes []string
}

var table = func() (all []entry) {
	add := func(name string, codes ...string) { all = append(all, entry{name, codes}) }
	addAll := func(list string) {
		for item := range strings.FieldsSeq(list) {
			name, codes, _ := strings.Cut(item, "=")
			add(name, strings.Split(codes, ",")...)
		}
	}
	addAll(`left=ArrowLeft right=ArrowRight up=ArrowUp down=ArrowDown space=Space enter=Enter,NumpadEnter
		shift=ShiftLeft,ShiftRight backspace=Backspace`)
	for letter := 'a'; letter <= 'z'; letter++ {
		add(string(letter), "Key"+strings.ToUpper(string(letter)))
	}
	for digit := '0'; digit <= '9'; digit++ {
		add(string(digit), "Digit"+string(digit), "Numpad"+string(digit))
	}
	addAll(`escape=Escape tab=Tab ctrl=ControlLeft,ControlRight alt=AltLeft,AltRight
		lshift=ShiftLeft rshift=ShiftRight lctrl=ControlLeft rctrl=ControlRight lalt=AltLeft ralt=AltRight
		comma=Comma period=Period slash=Slash semicolon=Semicolon quote=Quote minus=Minus equals=Equal
		leftbracket=BracketLeft rightbracket=BracketRight backslash=Backslash backquote=Backquote
		insert=Insert delete=Delete home=Home end=End pageup=PageUp pagedown=PageDown capslock=CapsLock
		kp_period=NumpadDecimal kp_divide=NumpadDivide kp_multiply=NumpadMultiply kp_minus=NumpadSubtract
		kp_plus=NumpadAdd kp_enter=NumpadEnter`)
	for digit := '0'; digit <= '9'; digit++ {
		add("kp"+string(digit), "Numpad"+string(digit))
	}
	for n := 1; n <= 12; n++ {
		add("f"+strconv.Itoa(n), "F"+strconv.Itoa(n))
	}
	addAll("mouse_left=MouseLeft mouse_middle=MouseMiddle mouse_right=MouseRight wheel_up=WheelUp wheel_down=WheelDown")
	return all
}()

// Names lists the name of each Key. It must not be changed.
var Names = func() (names []string) {
	for _, key := range table {
		names = append(names, key.name)
	}
	return names
}()

// Find returns the key with a name.
func Find(name string) (Key, bool) {
	i := slices.Index(Names, name)
	return Key(max(i, 0)), i >= 0
}

// Name returns the name by which scripts know the key.
func (k Key) Name() string { return table[k].name }

// Codes returns the physical keys that the name stands for. Pressing it by name presses the first.
func (k Key) Codes() []string { return table[k].codes }

// IsButton reports whether the key is one of the mouse's.
func (k Key) IsButton() bool { return slices.Contains(Buttons, k.Codes()[0]) }

// Label returns a short English text for the key's touch control.
func (k Key) Label() string {
	switch char := Char(k.Codes()[0], false); {
	case k.Name() == "escape":
		return "Esc"
	case k >= Basic && char != 0 && !strings.HasPrefix(k.Name(), "kp"):
		return string(char)
	}
	return strings.ToUpper(k.Name()[:1]) + strings.ReplaceAll(k.Name()[1:], "_", " ")
}

// FromPygame returns the key that an attribute of Pygame Zero's keyboard or keys stands for,
// or one of pygame's constants: "left", "RETURN", "K_1", "K_SPACE".
func FromPygame(attribute string) (Key, bool) {
	name := strings.TrimPrefix(strings.ToLower(attribute), "k_")
	if name == "return" {
		name = "enter"
	} else if len(name) == len("kp_0") {
		name = strings.Replace(name, "kp_", "kp", 1)
	}
	key, found := Find(name)
	return key, found && !key.IsButton()
}

// Nearest returns the key's name that is probably meant by one that Find does not know, or "".
func Nearest(name string) string {
	plain := strings.NewReplacer("arrow", "", "k_", "", "key", "", "return", "enter", "digit", "", "spacebar", "space",
		"control", "ctrl", "numpad", "kp").Replace(strings.ToLower(name))
	if chars := []rune(name); len(chars) == 1 {
		code := CodeOf(chars[0])
		if i := slices.IndexFunc(table, func(e entry) bool { return e.codes[0] == code }); i >= 0 {
			plain = Names[i]
		}
	} else if strings.HasPrefix(plain, "esc") {
		plain = "escape"
	}
	if !slices.Contains(Names, plain) {
		plain = textfmt.Nearest(plain, Names)
	}
	return plain
}

// Remedy suggests what to write in place of a name that Find does not know.
func Remedy(name string) string {
	if plain := Nearest(name); plain != "" {
		return `Did you mean "` + plain + `"?`
	}
	return "The keys are left, right, up, down, space, enter, shift, backspace, a to z and 0 to 9, each in quotes. " +
		"The manual lists more, such as tab, comma and f1."
}

// Set is a set of keys.
type Set [2]uint64

// Has reports whether k is in the set.
func (s Set) Has(k Key) bool { return s[k/64]>>(k%64)&1 != 0 }

// Add puts k in the set.
func (s *Set) Add(k Key) { s[k/64] |= 1 << (k % 64) }

// Union returns the keys that are in either set.
func (s Set) Union(other Set) Set { return Set{s[0] | other[0], s[1] | other[1]} }

// All returns the set's keys in order.
func (s Set) All() iter.Seq[Key] {
	return func(yield func(Key) bool) {
		for k := range Key(len(table)) {
			if s.Has(k) && !yield(k) {
				return
			}
		}
	}
}

// namesOf holds, for each code, the keys that stand for it.
var namesOf = func() map[string]Set {
	sets := map[string]Set{}
	for k, key := range table {
		for _, code := range key.codes {
			set := sets[code]
			set.Add(Key(k))
			sets[code] = set
		}
	}
	return sets
}()

// IsCode reports whether any name stands for a physical key.
func IsCode(code string) bool { return namesOf[code] != Set{} }

// NameOf returns the narrowest name for a physical key, or "".
func NameOf(code string) (name string) {
	for k := range namesOf[code].All() {
		name = k.Name()
	}
	return name
}
