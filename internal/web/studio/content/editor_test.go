package content

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/pgzero"
	"github.com/playfield/playfield/internal/script/vocabulary"
)

func TestHelpHasTheWholeVocabulary(t *testing.T) {
	help := helpByLanguage()["en"]
	functions, methods := vocabulary.Usages()
	for _, usage := range slices.Concat(functions, methods) {
		word, _, _ := strings.Cut(usage, "(")
		if got := help[word].Signature; got != usage {
			t.Errorf("help.txt has %q, want %q", got, usage)
		}
	}
	for _, name := range vocabulary.Names() {
		if help[name].Text == "" {
			t.Errorf("help.txt lacks %s", name)
		}
	}
	for _, hook := range pgzero.Hooks {
		if help["def "+hook].Text == "" {
			t.Errorf("help.txt lacks the hook %s", hook)
		}
	}
}

func TestHelpDescribesOnlyWhatExists(t *testing.T) {
	all := builtinNames()
	all.Members[""], all.Members["board"], all.Members["shape"] = all.Globals["python"], all.Methods["grid"], all.Methods["grid"]
	for word := range helpByLanguage()["en"] {
		dot := strings.LastIndexByte(word, '.')
		if !strings.HasPrefix(word, "def ") && !slices.Contains(all.Members[word[:max(dot, 0)]], word[dot+1:]) {
			t.Errorf("help.txt describes %s, which scripts do not have", word)
		}
	}
}

func TestHelpNamesPygameZerosParameters(t *testing.T) {
	in := newInterp()
	for word, entry := range helpByLanguage()["en"] {
		path := strings.Split(word, ".")
		owner := pgzero.Predeclared(in, path[0])
		if len(path) == 1 || !owner.IsSet() {
			continue
		}
		for _, name := range path[1 : len(path)-1] {
			owner = in.GetAttr(owner, name)
		}
		if _, isFunction := in.GetAttr(owner, path[len(path)-1]).Object().(*interp.Builtin); !isFunction { // a bound method
			owner = interp.Of(owner.Type())
		}
		params := in.GetAttr(owner, path[len(path)-1]).Object().(*interp.Builtin).Params()
		for param := range strings.FieldsSeq(strings.NewReplacer(word+"(", "", ",", "", ")", "").Replace(entry.Signature)) {
			name, _, _ := strings.Cut(param, "=")
			if !slices.Contains(params, name) {
				t.Errorf("%s takes %v, and not %s", word, params, name)
			}
		}
	}
}

func TestHelpIsInEveryLanguage(t *testing.T) {
	all := helpByLanguage()
	if got, want := slices.Sorted(maps.Keys(all)), []string{"de", "en", "es", "pt", "zh-Hant"}; !slices.Equal(got, want) {
		t.Fatalf("languages = %v, want %v", got, want)
	}
	for language, entries := range all {
		for word := range all["en"] {
			if entries[word].Text == "" {
				t.Errorf("%s has no help in %s", word, language)
			}
		}
	}
}

func TestCompletionKnowsTheMembers(t *testing.T) {
	all := builtinNames()
	for owner, name := range map[string]string{"screen": "fill", "screen.draw": "filled_rect", "keyboard": "left", "keys": "SPACE", "mouse": "LEFT", "math": "sqrt", "random": "randint"} {
		if !slices.Contains(all.Members[owner], name) {
			t.Errorf("%s.%s is not offered", owner, name)
		}
	}
	for maker, name := range map[string]string{"Actor": "colliderect", "Rect": "topleft", "grid": "width", "list": "append"} {
		if !slices.Contains(all.Methods[maker], name) {
			t.Errorf("%s().%s is not offered", maker, name)
		}
	}
}
