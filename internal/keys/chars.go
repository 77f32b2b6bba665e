package keys

import (
	"slices"
	"strings"
	"unicode"
)

// characters holds what a key types on a US keyboard: alone, and with Shift.
var characters = func() map[string]string {
	all := map[string]string{
		"Space": "  ", "Comma": ",<", "Period": ".>", "Slash": "/?", "Semicolon": ";:", "Quote": `'"`, "Minus": "-_", "Equal": "=+",
		"BracketLeft": "[{", "BracketRight": "]}", "Backslash": `\|`, "Backquote": "`~",
		"NumpadDecimal": "..", "NumpadDivide": "//", "NumpadMultiply": "**", "NumpadSubtract": "--", "NumpadAdd": "++",
	}
	for letter := 'A'; letter <= 'Z'; letter++ {
		all["Key"+string(letter)] = string([]rune{unicode.ToLower(letter), letter})
	}
	for i, symbol := range ")!@#$%^&*(" {
		digit := string(rune('0' + i))
		all["Digit"+digit], all["Numpad"+digit] = digit+string(symbol), digit+digit
	}
	return all
}()

// Char returns what a physical key types on a US keyboard, or 0. It is for players that press
// keys by name; a person's events say what their own layout typed.
func Char(code string, shift bool) rune {
	switch pair := characters[code]; {
	case pair == "":
		return 0
	case shift:
		return rune(pair[1])
	default:
		return rune(pair[0])
	}
}

// CodeOf returns the physical key that types a character on a US keyboard, or "".
func CodeOf(char rune) string {
	i := slices.IndexFunc(table, func(e entry) bool {
		return !strings.HasPrefix(e.name, "kp") && strings.ContainsRune(characters[e.codes[0]], char)
	})
	if i < 0 {
		return ""
	}
	return table[i].codes[0]
}

// IsChar reports whether an event may type a character.
func IsChar(char rune) bool {
	return char >= ' ' && char <= unicode.MaxRune && !unicode.IsControl(char) && (char < 0xd800 || char > 0xdfff)
}
