package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/textfmt"
)

func checkKey(name string) *fault.Fault {
	if _, found := keys.Find(name); found {
		return nil
	}
	return fault.New("There is no key called "+textfmt.Quote(name)+".", keys.Remedy(name))
}

// keyParam returns the variable through which a hook is told of a key, or nil.
func (f *file) keyParam(def *syntax.FunctionDef) *variable {
	params := def.Args.All()
	switch {
	case def.Name == "on_key" && len(params) > 0:
		return f.names.scopes[def].variables[params[0].Arg]
	case f.isPygameKeyHook(def) && slices.ContainsFunc(params, func(p *syntax.Arg) bool { return p.Arg == "key" }):
		return f.names.scopes[def].variables["key"]
	}
	return nil
}

func (f *file) isPygameKeyHook(def *syntax.FunctionDef) bool {
	return f.python() && (def.Name == "on_key_down" || def.Name == "on_key_up")
}

// comparedKeys returns the constants that a hook compares its key with, and whether that is all it does with the key.
func (f *file) comparedKeys(def *syntax.FunctionDef, key *variable) (constants []syntax.Expr, only bool) {
	isKey := func(e syntax.Expr) bool {
		name, ok := e.(*syntax.Name)
		return ok && f.names.variables[name] == key
	}
	comparisons := 0
	compare := func(others []syntax.Expr) {
		before := len(constants)
		for _, other := range others {
			if value := constant(other); value != nil && value != "" || f.python() && pygameKeyName(other) != "" {
				constants = append(constants, other)
			}
		}
		if len(others) > 0 && len(constants)-before == len(others) {
			comparisons++
		}
	}
	each(def, func(test *syntax.Compare) {
		switch op, right := test.Ops[0], test.Comparators[0]; {
		case len(test.Ops) > 1:
		case op <= syntax.NotEq && isKey(test.Left):
			compare([]syntax.Expr{right})
		case op <= syntax.NotEq && isKey(right):
			compare([]syntax.Expr{test.Left})
		case op >= syntax.In && isKey(test.Left):
			compare(elements(right))
		}
	})
	each(def, func(match *syntax.Match) {
		if isKey(match.Subject) {
			compare(matchedValues(match))
		}
	})
	return constants, comparisons > 0 && comparisons == len(key.reads) && len(key.bindings) == 1
}

// matchedValues returns the values in the patterns of a match statement, and nil for each pattern that captures its subject.
func matchedValues(match *syntax.Match) []syntax.Expr {
	var values []syntax.Expr
	for _, c := range match.Cases {
		each(c.Pattern, func(p syntax.Pattern) {
			if value, ok := p.(*syntax.MatchValue); ok {
				values = append(values, value.Value)
			} else if capture, ok := p.(*syntax.MatchAs); ok && capture.Name != "" {
				values = append(values, nil)
			}
		})
	}
	return values
}

// pygameKeyName returns the name in keys.SPACE, pygame.K_SPACE or K_SPACE, or "".
func pygameKeyName(e syntax.Expr) string {
	if name := attributeOf(e, "keys"); isConstantName(name) {
		return name
	}
	if name := lastName(e); strings.HasPrefix(name, "K_") {
		return name
	}
	return ""
}

// checkKeyHooks checks the literals that a hook compares its key with.
func (f *file) checkKeyHooks() {
	for _, def := range topLevelDefs(f.tree.Body) {
		// If the script calls the hook itself, or assigns to its parameter, the parameter need not be a key.
		key := f.keyParam(def)
		if key == nil || len(key.bindings) > 1 || f.names.global(def.Name).reads != nil {
			continue
		}
		compared, _ := f.comparedKeys(def, key)
		for _, e := range compared {
			switch text, isText := constant(e).(string); {
			case f.isPygameKeyHook(def) && isText:
				f.hint(fault.New("This key is never equal to a text.", "Write key == keys."+pygameKey(text)+", without quotes."), e.Extent().From)
			case f.isPygameKeyHook(def):
			case isText:
				f.report(checkKey(text), e.Extent().From)
			case constant(e) != nil:
				f.report(fault.New("A key's name is a text, even for a digit.", fmt.Sprintf(`Write it in quotes: "%s".`, f.text(e))), e.Extent().From)
			}
		}
	}
}

// pygameKey returns the member of keys that a text names, or else one to serve as an example.
func pygameKey(text string) string {
	name := "SPACE"
	if _, found := keys.FromPygame(text); found {
		name = strings.NewReplacer("ENTER", "RETURN").Replace(strings.ToUpper(text))
	}
	if name[0] >= '0' && name[0] <= '9' {
		name = "K_" + name
	}
	return name
}
