package pgzero

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/interp"
)

var keyCodes, keyMods, mouseButtons = newEnumeration("keys"), newEnumeration("keymods"), newEnumeration("mouse")

// scanCodeBit is set in the code of a key that types no character. The rest is the key's USB usage number.
const scanCodeBit = 1 << 30

// usualKeyNames holds pygame's names for keys that people call something else.
var usualKeyNames = map[string]string{"ENTER": "RETURN", "ESC": "ESCAPE", "SPACEBAR": "SPACE", "CONTROL": "LCTRL", "DEL": "DELETE"}

// physicalKeys and keyNumbers map pygame's key codes to the codes of events, and back.
var physicalKeys, keyNumbers = map[int]string{}, map[string]int{}

// modifierBits holds the bit in keymods of each modifier key.
var modifierBits = map[string]int{"ShiftLeft": 1, "ShiftRight": 2, "ControlLeft": 64, "ControlRight": 128, "AltLeft": 256, "AltRight": 512}

// setConstant defines one of pygame's constants.
func setConstant(name string, number int) {
	for _, m := range []string{"pygame", "pygame.locals", "pygame.constants"} {
		module(m).Set(name, interp.Int(number))
	}
}

// eachNumbered reads a list of names. Each has the number after the last, unless it is written NAME=NUMBER.
func eachNumbered(list string, use func(name string, number int)) {
	number := -1
	for item := range strings.FieldsSeq(list) {
		name, given, hasNumber := strings.Cut(item, "=")
		number++
		if hasNumber {
			number, _ = strconv.Atoi(given)
		}
		use(name, number)
	}
}

func addKey(name string, number int) {
	keyCodes.add(name, number)
	if len(name) == 1 {
		name = strings.ToLower(name)
	}
	setConstant("K_"+strings.TrimPrefix(name, "K_"), number)
	if key, found := keys.FromPygame(name); found {
		physicalKeys[number], keyNumbers[key.Codes()[0]] = key.Codes()[0], number
	}
}

func init() {
	eachNumbered(`UNKNOWN=0 BACKSPACE=8 TAB RETURN=13 ESCAPE=27 SPACE=32 EXCLAIM QUOTEDBL HASH DOLLAR PERCENT AMPERSAND QUOTE
		LEFTPAREN RIGHTPAREN ASTERISK PLUS COMMA MINUS PERIOD SLASH K_0 K_1 K_2 K_3 K_4 K_5 K_6 K_7 K_8 K_9 COLON SEMICOLON
		LESS EQUALS GREATER QUESTION AT LEFTBRACKET=91 BACKSLASH RIGHTBRACKET CARET UNDERSCORE BACKQUOTE DELETE=127`, addKey)
	for letter := 'a'; letter <= 'z'; letter++ {
		addKey(string(unicode.ToUpper(letter)), int(letter))
	}
	eachNumbered(`CAPSLOCK=57 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PRINTSCREEN SCROLLLOCK PAUSE INSERT HOME PAGEUP END=77 PAGEDOWN
		RIGHT LEFT DOWN UP NUMLOCKCLEAR KP_DIVIDE KP_MULTIPLY KP_MINUS KP_PLUS KP_ENTER KP_1 KP_2 KP_3 KP_4 KP_5 KP_6 KP_7 KP_8 KP_9 KP_0
		KP_PERIOD POWER=102 KP_EQUALS F13 F14 F15 HELP=117 MENU SYSREQ=154 CLEAR=156 CURRENCYUNIT=180 CURRENCYSUBUNIT
		LCTRL=224 LSHIFT LALT LGUI RCTRL RSHIFT RALT RGUI MODE=257 AC_BACK=270
		PRINT=70 SCROLLOCK BREAK NUMLOCK=83 KP1=89 KP2 KP3 KP4 KP5 KP6 KP7 KP8 KP9 KP0 EURO=180 LMETA=227 LSUPER=227 RMETA=231 RSUPER=231`,
		func(name string, number int) { addKey(name, number|scanCodeBit) })
	eachNumbered(`NONE=0 LSHIFT RSHIFT SHIFT LCTRL=64 RCTRL=128 CTRL=192 LALT=256 RALT=512 ALT=768 LGUI=1024 LMETA=1024 RGUI=2048 RMETA=2048
		GUI=3072 META=3072 NUM=4096 CAPS=8192 MODE=16384`, func(name string, number int) {
		keyMods.add(name, number)
		setConstant("KMOD_"+name, number)
	})
	eachNumbered("LEFT=1 MIDDLE RIGHT WHEEL_UP WHEEL_DOWN", func(name string, number int) {
		mouseButtons.add(name, number)
		setConstant("BUTTON_"+strings.ReplaceAll(name, "_", ""), number)
	})
	for _, e := range []*enumeration{keyCodes, keyMods, mouseButtons} {
		predeclare(e.name, interp.Of(e))
		module("pgzero.constants").Set(e.name, interp.Of(e))
	}
}
