package vm

import (
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/textfmt"
)

// Key is a key that scripts know by name.
type Key struct {
	Name  string
	Codes []string // the physical keys, by KeyboardEvent.code
}

// Keys lists every key.
var Keys = func() []Key {
	keys := []Key{
		{"left", []string{"ArrowLeft"}}, {"right", []string{"ArrowRight"}}, {"up", []string{"ArrowUp"}}, {"down", []string{"ArrowDown"}},
		{"space", []string{"Space"}}, {"enter", []string{"Enter", "NumpadEnter"}}, {"shift", []string{"ShiftLeft", "ShiftRight"}},
		{"backspace", []string{"Backspace"}},
	}
	for letter := 'a'; letter <= 'z'; letter++ {
		keys = append(keys, Key{string(letter), []string{"Key" + strings.ToUpper(string(letter))}})
	}
	for digit := '0'; digit <= '9'; digit++ {
		keys = append(keys, Key{string(digit), []string{"Digit" + string(digit), "Numpad" + string(digit)}})
	}
	return keys
}()

var keyNames = func() (names []string) {
	for _, key := range Keys {
		names = append(names, key.Name)
	}
	return names
}()

// findKey returns a key's index in Keys.
func findKey(name string) (playfield.Action, *fault.Fault) {
	if i := slices.Index(keyNames, name); i >= 0 {
		return playfield.Action(i), nil
	}
	plain := strings.NewReplacer("arrow", "", "k_", "", "key", "", "return", "enter", "digit", "", "spacebar", "space").Replace(strings.ToLower(name))
	remedy := fault.Suggest(plain, keyNames, "%q", "The keys are left, right, up, down, space, enter, shift, backspace, a to z and 0 to 9, each in quotes.")
	switch {
	case slices.Contains(keyNames, plain):
		remedy = `Did you mean "` + plain + `"?`
	case name == " ":
		remedy = `Did you mean "space"?`
	case strings.HasPrefix(plain, "esc"):
		remedy = "Esc always pauses the game, so choose another key."
	}
	return 0, fault.New("There is no key called "+textfmt.Quote(name)+".", remedy)
}
