package content

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
	"github.com/playfield/playfield/internal/script/interp/stdlib"
	"github.com/playfield/playfield/internal/script/pgzero"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/script/vocabulary"
)

// helpText has a paragraph for each word: its signature, and then a line for each language, which
// starts with the language's tag. A hook's signature starts with "def". A model wrote the translations.
//
//go:embed help.txt
var helpText string

// helpEntry is what the editor says about a word.
type helpEntry struct {
	Signature string `json:"signature"`
	Text      string `json:"text"`
}

// names is what the editor's completion offers.
type names struct {
	Globals map[string][]string `json:"globals"` // by dialect, and "bot" for a bot's
	Modules []string            `json:"modules"`
	Members map[string][]string `json:"members"` // by the dotted name of a built-in value or a module
	Methods map[string][]string `json:"methods"` // with the fields, by the name that makes a value of the type
	Strings map[string][]string `json:"strings"` // by what they name
}

// editorFiles returns names.json, and help-TAG.json for each language.
func editorFiles() map[string][]byte {
	files := map[string][]byte{}
	files["names.json"], _ = json.Marshal(builtinNames()) // plain strings always encode
	for language, entries := range helpByLanguage() {
		files["help-"+language+".json"], _ = json.Marshal(entries)
	}
	return files
}

// helpByLanguage keys each language's entries by their signatures up to the bracket.
func helpByLanguage() map[string]map[string]helpEntry {
	all := map[string]map[string]helpEntry{}
	for paragraph := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(helpText, "\r", "")), "\n\n") {
		lines := strings.Split(paragraph, "\n")
		word, _, _ := strings.Cut(lines[0], "(")
		for _, line := range lines[1:] {
			language, text, _ := strings.Cut(line, " ")
			if all[language] == nil {
				all[language] = map[string]helpEntry{}
			}
			all[language][word] = helpEntry{Signature: lines[0], Text: text}
		}
	}
	return all
}

// newInterp returns an interpreter with enough steps to look at the built-ins.
func newInterp() *interp.Interp {
	in := interp.New(interp.Options{})
	in.SetSteps(1 << 30)
	return in
}

func builtinNames() names {
	in := newInterp()
	shared := append(vocabulary.Names(), "WIDTH", "HEIGHT", "TITLE", "BACKGROUND", "PLAYERS")
	all := names{
		Globals: map[string][]string{
			"python":   public(slices.Concat(shared, pgzero.Names(), interp.Builtins.Names())),
			"bot":      public(interp.Builtins.Names()),
			"starlark": public(slices.Concat(shared, star.Universe.Names())),
		},
		Modules: stdlib.Names(),
		Members: map[string][]string{"pointer": {"down", "x", "y"}},
		Methods: map[string][]string{"grid": public(in.Dir(interp.Of(state.GridType)))},
		Strings: map[string][]string{
			"image": stock.SpriteNames(), "sound": stock.SoundNames(), "music": stock.MusicNames(),
			"key": keys.Names, "color": vocabulary.ColorNames,
		},
	}
	for _, name := range []string{"screen", "keys", "keymods", "mouse", "clock", "music", "tone"} {
		all.Members[name] = public(in.Dir(pgzero.Predeclared(in, name)))
	}
	all.Members["screen.draw"] = public(in.Dir(in.GetAttr(pgzero.Predeclared(in, "screen"), "draw")))
	for _, key := range all.Members["keys"] {
		all.Members["keyboard"] = append(all.Members["keyboard"], strings.Replace(strings.ToLower(key), "return", "enter", 1))
	}
	for _, name := range stdlib.Names() {
		if module := stdlib.Import(in, name).Native; module != nil {
			all.Members[name] = public(module.Names())
		}
	}
	for _, name := range []string{"Actor", "Rect"} {
		all.Methods[name] = public(in.Dir(pgzero.Predeclared(in, name)))
	}
	for _, name := range []string{"list", "dict", "set", "str"} {
		all.Methods[name] = public(in.Dir(interp.Builtins.Get(name)))
	}
	return all
}

// public sorts names, and leaves out repeats and those that start with an underscore.
func public(names []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool { return name[0] == '_' })
}
