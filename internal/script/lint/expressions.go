package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

func (f *file) checkNode(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.ClassDef:
		f.checkConstructor(n)
	case *syntax.For:
		f.checkRemoval(n)
		f.checkRemovalByIndex(n)
	case *syntax.Assign:
		f.checkLostList(n)
	case *syntax.List:
		f.checkCommas(n)
	case *syntax.Call:
		f.checkLiterals(n)
		f.checkPlaceholders(n)
	case *syntax.ExprStmt:
		f.checkEffect(n)
	case *syntax.If:
		f.checkTest(n.Test)
	case *syntax.While:
		f.checkTest(n.Test)
	case *syntax.IfExp:
		f.checkTest(n.Test)
	case *syntax.Comprehension:
		for _, test := range n.Ifs {
			f.checkTest(test)
		}
	case *syntax.BoolOp:
		f.checkAlternatives(n)
	case *syntax.Compare:
		f.checkComparison(n)
	case *syntax.BinOp:
		f.checkPower(n)
	}
}

// text returns the source of an expression, or "" if it is long or spans lines.
func (f *file) text(e syntax.Expr) string {
	const longest = 60
	span := e.Extent()
	if span.From.Line != span.To.Line || span.To.Col-span.From.Col > longest || span.To.Col > 1000 {
		return ""
	}
	if f.lines == nil {
		f.lines = strings.Split(f.script.Scripts[f.tree.Name], "\n")
	}
	if span.From.Line > len(f.lines) {
		return ""
	}
	line := f.lines[span.From.Line-1]
	runes := []rune(line[:min(len(line), 4*span.To.Col)])
	return string(runes[min(len(runes), span.From.Col-1):min(len(runes), span.To.Col-1)])
}

// checkLiterals checks the names of keys, colours, images and sounds that a call of a built-in passes as literals.
func (f *file) checkLiterals(call *syntax.Call) {
	function := f.builtin(call.Func)
	params, known := f.script.Functions[function]
	if !known {
		return
	}
	check := func(param string, arg syntax.Expr) {
		switch text, isText := constant(arg).(string); {
		case !isText:
		case param == "key":
			f.report(checkKey(text), arg.Extent().From)
		case f.script.CheckLiteral != nil:
			f.report(f.script.CheckLiteral(function, param, text), arg.Extent().From)
		}
	}
	for i, arg := range call.Args[:min(len(call.Args), len(params))] {
		if _, starred := arg.(*syntax.Starred); starred {
			break
		}
		check(params[i], arg)
	}
	for _, keyword := range call.Keywords {
		check(keyword.Arg, keyword.Value)
	}
}

var placeholder = regexp.MustCompile(`\{([\pL_][\pL\d_]*)(\.[\pL\d_]+)*(:[^{}]*)?\}`)

// checkPlaceholders finds a text that is shown with a variable's name in braces, for lack of an f before it.
func (f *file) checkPlaceholders(call *syntax.Call) {
	if !f.python() || len(call.Args) == 0 || f.builtin(call.Func) != "print" && f.builtin(call.Func) != "text" && !strings.HasPrefix(attributeOf(call.Func, "draw"), "text") {
		return
	}
	text, _ := constant(call.Args[0]).(string)
	at := call.Args[0].Extent().From
	if found := placeholder.FindStringSubmatch(text); found != nil && len(f.Hints) < maxHints && f.names.binds(found[1]) {
		f.hint(fault.New("This shows "+found[0]+" as it is written, and not its value.", `Put an f before the opening quote, as in f"`+found[0]+`".`), at)
	}
}

// checkEffect finds an expression statement that does nothing.
func (f *file) checkEffect(s *syntax.ExprStmt) {
	report := f.report
	if s.Span != s.Value.Extent() { // it has brackets, which a .star script has always been allowed
		report = f.hint
	}
	uncalled := func(name string) *fault.Fault {
		return fault.New("This line names "+name+", and does nothing with it.", "To call a function, add brackets: "+name+"().")
	}
	switch e := s.Value.(type) {
	case *syntax.Compare:
		if len(e.Ops) == 1 && e.Ops[0] == syntax.Eq {
			report(fault.New("This line compares two values, and does nothing with the answer.", "To give a value, write one = instead of two."), e.OpPos)
		}
	case *syntax.Name:
		v := f.names.variables[e]
		if f.isUncalled(e) && (v == nil || f.python()) || !f.python() && v != nil && v.scope == f.names.module {
			report(uncalled(e.ID), e.From)
		}
	case *syntax.Attribute:
		if name := f.text(e); name != "" && f.isUncalled(e) {
			f.hint(uncalled(name), e.From)
		}
	case *syntax.BinOp:
		_, simple := e.Right.(*syntax.Constant)
		if left := f.text(e.Left); left != "" && lastName(e.Left) != "" && (simple || lastName(e.Right) != "") && (e.Op == syntax.Add || e.Op == syntax.Sub) {
			f.hint(fault.New("This line works out a value, and does nothing with it.", fmt.Sprintf("To change %s, write %s= in place of %[2]s.", left, e.Op)), e.OpPos)
		}
	}
}

// libraryMethods are methods of built-in types whose names a script is unlikely to meet as anything else.
var libraryMethods = strings.Fields(`colliderect collidepoint collidelist collidelistall contains draw clear play stop pause unpause fill
	isdigit isalpha isupper islower isspace lower upper strip pop sort reverse go`)

// isUncalled reports whether an expression can only be a function or a method.
func (f *file) isUncalled(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Name:
		def := f.names.variables[e].def()
		name := f.builtin(e)
		return def != nil && def.DecoratorList == nil || f.isFunction(name) && f.names.imports == nil || name == "exit" || name == "quit"
	case *syntax.Attribute:
		used := f.fields[e.Attr]
		if used.assigned || lastName(e.Value) == "keyboard" || f.isImportedFrom(e) {
			return false
		}
		return used.method && !slices.Contains(fieldsOfLibraries, e.Attr) || slices.Contains(libraryMethods, e.Attr)
	}
	return false
}

// isImportedFrom reports whether an attribute's name is that of a variable at the top level of another file.
func (f *file) isImportedFrom(e *syntax.Attribute) bool {
	return slices.ContainsFunc(f.files, func(other *file) bool { return other != f && other.names.global(e.Attr) != nil })
}

// checkTest finds the parts of a condition that are always true.
func (f *file) checkTest(test syntax.Expr) {
	switch e := test.(type) {
	case *syntax.BoolOp:
		compares := false
		for _, operand := range e.Values {
			if !compares || attributeOf(operand, "keys")+attributeOf(operand, "mouse") == "" { // checkAlternatives explains key == keys.A or keys.B
				f.checkTest(operand)
			}
			_, isComparison := operand.(*syntax.Compare)
			compares = compares || isComparison
		}
	case *syntax.UnaryOp:
		if e.Op == syntax.Not {
			f.checkTest(e.Operand)
		}
	default:
		if name := f.text(e); name != "" && f.isUncalled(e) {
			f.hint(fault.New("This tests the function "+name+" itself, which always counts as true.", "To test its answer, call it with brackets: "+name+"()."), e.Extent().From)
		} else if key := attributeOf(e, "keys"); f.python() && isConstantName(key) && f.builtin(e.(*syntax.Attribute).Value) != "" {
			f.hint(fault.New("keys."+key+" is only the name of a key, so it always counts as true.",
				"To ask whether the key is down, write keyboard."+strings.ToLower(key)+". In on_key_down, write key == keys."+key+"."), e.Extent().From)
		} else if button := attributeOf(e, "mouse"); f.python() && isConstantName(button) && f.builtin(e.(*syntax.Attribute).Value) != "" {
			f.hint(fault.New("mouse."+button+" is only the name of a button, so it always counts as true.",
				"In on_mouse_down(pos, button), write button == mouse."+button+"."), e.Extent().From)
		}
	}
}

// checkComparison finds a function that is compared with a value, and x == ("a" or "b").
func (f *file) checkComparison(e *syntax.Compare) {
	right := e.Comparators[0]
	if len(e.Ops) > 1 || e.Ops[0] >= syntax.Is {
		return
	}
	if name := f.text(e.Left); name != "" && (constant(right) != nil || nameOf(right) == "True" || nameOf(right) == "False") && f.isUncalled(e.Left) {
		f.hint(fault.New("This compares the function "+name+" itself, not its answer.", "Call it with brackets: "+name+"()."), e.From)
	}
	if text, isText := constant(right).(string); isText && f.builtin(e.Left) == "keyboard" {
		f.hint(fault.New("keyboard is never equal to a text.", "To ask whether a key is down, write keyboard."+strings.ToLower(pygameKey(text))+"."), e.From)
	} else if name := attributeOf(right, "keyboard"); f.python() && name != "" && nameOf(e.Left) == "key" {
		f.hint(fault.New("keyboard."+name+" is True or False, and not a key.", "Write key == keys."+pygameKey(name)+"."), right.Extent().From)
	}
	if either, ok := right.(*syntax.BoolOp); ok && either.Op == syntax.Or && e.Ops[0] <= syntax.NotEq && areAlike(either.Values[0], either.Values[1]) {
		f.hint(fault.New("This compares only with the first value in the brackets, since or picks the first that counts as true.",
			f.membershipAdvice(e, either.Values)), either.From)
	}
}

// checkAlternatives finds x == "a" or "b".
func (f *file) checkAlternatives(e *syntax.BoolOp) {
	for i, operand := range e.Values[:len(e.Values)-1] {
		test, ok := operand.(*syntax.Compare)
		if !ok || len(test.Ops) > 1 || test.Ops[0] > syntax.NotEq || !areAlike(test.Comparators[0], e.Values[i+1]) {
			continue
		}
		if e.Op == syntax.And && test.Ops[0] == syntax.Eq { // x == 1 and 2 or 3 picks one of two values
			continue
		}
		values := []syntax.Expr{test.Comparators[0]}
		for _, next := range e.Values[i+1:] {
			if !areAlike(values[0], next) {
				break
			}
			values = append(values, next)
		}
		f.hint(fault.New(fmt.Sprintf("What follows %q here is not compared with anything, so that part always has the same answer.", e.Op.String()),
			f.membershipAdvice(test, values)), values[1].Extent().From)
	}
}

// areAlike reports whether two expressions are constants of one kind: texts, numbers, or members of one enumeration.
func areAlike(a, b syntax.Expr) bool {
	switch constant(a).(type) {
	case string:
		_, alike := constant(b).(string)
		return alike
	case int64:
		_, alike := constant(b).(int64)
		return alike
	}
	member, ok := a.(*syntax.Attribute)
	if !ok || lastName(member.Value) == "" || nameOf(member.Value) == "self" || nameOf(member.Value) == "game" {
		return false
	}
	other := attributeOf(b, lastName(member.Value))
	return isConstantName(member.Attr) && isConstantName(other)
}

func (f *file) membershipAdvice(test *syntax.Compare, values []syntax.Expr) string {
	texts := []string{f.text(test.Left)}
	for _, value := range values[:min(len(values), maxHints)] {
		texts = append(texts, f.text(value))
	}
	if slices.Contains(texts, "") {
		texts = []string{"key", `"left"`, `"a"`}
	}
	op := syntax.In
	if test.Ops[0] == syntax.NotEq {
		op = syntax.NotIn
	}
	return fmt.Sprintf("Write %s %s (%s).", texts[0], op, strings.Join(texts[1:], ", "))
}

// checkPower finds a ^ that is meant to raise a number to a power.
func (f *file) checkPower(e *syntax.BinOp) {
	if e.Op != syntax.BitXor {
		return
	}
	exponent := e.Right
	for { // ^ binds loosely, so in x^2 + y its right side is 2 + y
		sum, ok := exponent.(*syntax.BinOp)
		if !ok {
			break
		}
		exponent = sum.Left
	}
	_, fractional := constant(exponent).(float64)
	power, _ := constant(exponent).(int64)
	base, _ := constant(e.Left).(int64)
	if fractional || (power == 2 || power == 3 || base == 2 || base == 10) && !f.bitwise {
		f.hint(fault.Caret(f.dialect), e.OpPos)
	}
}
