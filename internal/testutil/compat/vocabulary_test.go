package compat_test

import (
	"fmt"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"golang.org/x/image/colornames"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/script/vmtest"
)

func TestTheScriptVocabularyIsCompatible(t *testing.T) {
	now, declared := inventory{}, vm.Declared()
	for kind, names := range map[string][]string{
		"setting": declared.Settings, "list": declared.ListMethods,
		"image": stock.SpriteNames(), "sound": stock.SoundNames(), "music": stock.MusicNames(),
	} {
		for _, name := range names {
			now.add(kind + " " + name)
		}
	}
	for name, parameters := range declared.Hooks {
		now.add("hook "+name, fmt.Sprint("arguments=", len(parameters)))
	}
	for _, name := range keys.Names {
		key, _ := keys.Find(name)
		now.add("key "+name, key.Codes()...)
	}
	for owner, signatures := range map[string][]string{"global": declared.Functions, "grid": declared.GridMethods} {
		for _, signature := range signatures {
			now.addSignature(t, owner, signature)
		}
	}
	now.addGlobals(t, append(starlark.Universe.Keys(), declared.Predeclared...))
	now.addAttributes(t)
	now.addColors(t)
	checkInventory(t, "vocabulary.txt", now)
}

// addSignature adds a function or method, such as "board.get(x, y, default=0)", and its parameters.
func (inv inventory) addSignature(t *testing.T, owner, signature string) {
	t.Helper()
	parsed, err := new(syntax.FileOptions).ParseExpr("signature", signature, 0)
	must(t, err)
	call := parsed.(*syntax.CallExpr)
	source := func(e syntax.Expr) string {
		start, end := e.Span()
		return string([]rune(signature)[start.Col-1 : end.Col-1])
	}
	name := source(call.Fn)
	name = owner + " " + name[strings.Index(name, ".")+1:]
	inv.add(name)
	for i, parameter := range call.Args {
		position := fmt.Sprint("position=", i+1)
		switch parameter := parameter.(type) {
		case *syntax.BinaryExpr:
			inv.add(name+" "+source(parameter.X), position, "default="+source(parameter.Y))
		case *syntax.UnaryExpr: // *values or **fields, whose name no caller writes
			inv.add(name+" "+parameter.Op.String(), position)
		default:
			inv.add(name+" "+source(parameter), position, required)
		}
	}
}

// evaluate returns the text of an expression's value in a script.
func evaluate(t *testing.T, expression string) string {
	t.Helper()
	return strings.Join(vmtest.Play(t, "def setup():\n    print("+expression+")\n").Printed, "\n")
}

// addGlobals adds predeclared names, with the values of the constants.
func (inv inventory) addGlobals(t *testing.T, names []string) {
	t.Helper()
	for _, name := range names {
		inv.add("global " + name)
		if name == strings.ToUpper(name) {
			inv.add("global "+name, "value="+evaluate(t, name))
		}
	}
}

// addAttributes adds the fields and methods of each type, Starlark's own included.
func (inv inventory) addAttributes(t *testing.T) {
	t.Helper()
	for owner, sample := range map[string]string{
		"pointer": "pointer", "grid": "grid(1, 1)", "string": `""`, "bytes": `b""`, "list": "[]", "dict": "{}", "set": "set()",
	} {
		for name := range strings.FieldsSeq(evaluate(t, `" ".join(dir(`+sample+`))`)) {
			inv.add(owner + " " + name)
		}
	}
}

// addColors adds each colour name with the colour that a script draws for it.
func (inv inventory) addColors(t *testing.T) {
	t.Helper()
	script := "def draw():\n"
	for _, name := range colornames.Names {
		script += fmt.Sprintf("    rect(0, 0, 1, 1, %q)\n", name)
	}
	for i, object := range vmtest.Play(t, script).Objects {
		inv.add("color "+colornames.Names[i], object.Color.String())
	}
}

func TestSignatureChangesAreClassified(t *testing.T) {
	describe := func(signature string) inventory {
		inv := inventory{}
		inv.addSignature(t, "global", signature)
		return inv
	}
	for _, c := range []struct{ old, now, want string }{
		{`dot(x, y)`, `dot(x, y=0, color="a, b")`, ""},
		{`board.dot(x, *values)`, `shape.dot(x, *rest)`, ""},
		{`dot(x)`, `point(x)`, "global dot: removed"},
		{`dot(x)`, `dot(left)`, "global dot x: removed"},
		{`dot(x, y)`, `dot(y, x)`, "global dot x: lost position=1"},
		{`dot(x)`, `dot(x, y)`, "global dot y: added as required"},
		{`dot(x=1)`, `dot(x)`, "global dot x: has the new restriction !required"},
		{`dot(color="red")`, `dot(color="blue")`, `global dot color: lost default="red"`},
		{`dot(x, *values)`, `dot(x, y=0, *values)`, "global dot *: lost position=2"},
		{`dot(**fields)`, `dot()`, "global dot **: removed"},
	} {
		expectChange(t, c.old+" to "+c.now, incompatibilities(describe(c.old), describe(c.now)), c.want)
	}
}
