package interp

import (
	"errors"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// A text that eval or exec runs becomes a module with no variables of its own: it reads and assigns them in two
// mappings. It is compiled as a library, so an error in it is reported at the line that ran it.

const (
	maxEvaluatedText = 20_000
	// A text costs this much memory besides what its budget counts, which also pays for the time to parse it.
	textBaseSize, textSizePerByte = 24 << 10, 640
	// evaluatedName takes the place of the module's name in a snapshot.
	evaluatedName = "<string>"
)

var builtinsKey = Literal("__builtins__")

// evaluation is what a module of eval or exec has in place of a source file and variables.
type evaluation struct {
	text            string
	isExpression    bool
	globals, locals Value
	budget          budget
}

func (e *evaluation) textSize() int { return textBaseSize + len(e.text)*textSizePerByte }

func (e *evaluation) compile() (*File, error) {
	tree, err := syntax.Parse(evaluatedName, e.text, syntax.Python)
	if err != nil {
		return nil, err
	}
	if e.isExpression {
		var only *syntax.ExprStmt
		if len(tree.Body) == 1 {
			only, _ = tree.Body[0].(*syntax.ExprStmt)
		}
		if only == nil || !isWholeExpression(e.text, only.Value) {
			return nil, &syntax.Error{Pos: syntax.Pos{Line: 1}, Kind: syntax.Invalid, Msg: "invalid syntax"}
		}
		tree.Body[0] = &syntax.Return{Span: only.Span, Value: only.Value}
	}
	e.budget.limit = evaluatedBudget
	return compileFile(tree, &File{Library: true, evaluated: true}, &e.budget)
}

// isWholeExpression rules out what only a statement may have: a closing semicolon, or a starred item outside
// brackets. Both show when the text is parsed as the inside of a list.
func isWholeExpression(text string, value syntax.Expr) bool {
	if _, isTuple := value.(*syntax.Tuple); !strings.Contains(text, ";") && (!isTuple || !strings.Contains(text, "*")) {
		return true
	}
	tree, err := syntax.Parse(evaluatedName, "["+text+"\n]", syntax.Python)
	if err != nil {
		return false
	}
	list, isList := tree.Body[0].(*syntax.ExprStmt).Value.(*syntax.List)
	return isList && !slices.ContainsFunc(list.Elts, isStarred)
}

func (e *evaluation) state(c *Codec, m *Module) {
	c.Name(&m.Name)
	c.String(&e.text)
	c.Bool(&e.isExpression)
	c.Value(&e.globals)
	c.Value(&e.locals)
	c.size += int64(e.textSize())
	if c.Decoding() {
		c.Check(len(e.text) <= maxEvaluatedText && c.size <= 2*MaxMemory)
		file, err := e.compile()
		c.Check(err == nil)
		m.attach(file)
	}
	c.size += int64(e.budget.spent)
}

// load returns a variable, or an unset Value if it is to be looked for among the built-in names.
func (e *evaluation) load(in *Interp, name string, mayBeLocal bool) (v Value) {
	in.Step(2*lookupSteps + len(name)>>4)
	key := in.NewStr(name)
	if mayBeLocal {
		v = in.findName(e.locals, key)
	}
	if !v.IsSet() {
		v = in.findName(e.globals, key)
	}
	if v.IsSet() {
		return v
	}
	if builtins := in.findName(e.globals, builtinsKey); builtins.IsSet() && builtins != Of(Builtins) {
		if m, ok := builtins.Object().(*Module); ok {
			builtins = in.globalsOf(m)
		}
		if v = in.findName(builtins, key); !v.IsSet() {
			in.raiseNameError(NameError, name, "name '%s' is not defined")
		}
	} else if name == "__name__" {
		return in.NewStr(Builtins.Name)
	}
	return v
}

// store assigns a variable, or removes it if v is unset.
func (e *evaluation) store(in *Interp, name, v Value, isLocal bool) {
	in.Step(2 * lookupSteps)
	mapping := e.globals
	if isLocal {
		mapping = e.locals
	}
	switch {
	case v.IsSet():
		in.SetItem(mapping, name, v)
	case in.findName(mapping, name).IsSet():
		in.DelItem(mapping, name)
	default:
		in.raiseNameError(NameError, in.Str(name), "name '%s' is not defined")
	}
}

// storeEvaluated compiles the assignment of a name that is not a function's or a class's.
func (c *compiler) storeEvaluated(name string, operand int32) {
	_, isGlobal := c.scope.frame.declared[name]
	c.effect(storeEvaluated, c.constant(name), operand, c.constant(c.scope.frame.kind == moduleScope && !isGlobal))
}

func (in *Interp) evaluate(function string, source, globals, locals Value) Value {
	caller := in.callingModule()
	e := &evaluation{isExpression: function == "eval", globals: globals, locals: locals}
	switch _, isView := globals.Object().(*globalsView); {
	case !globals.Given():
		e.globals = in.globalsOf(caller)
	case !isView && !in.IsInstance(globals, DictType):
		in.Raise(TypeError, "%s() globals must be a dict, not %s", function, in.TypeName(globals))
	}
	switch {
	case !locals.Given() && !globals.Given():
		e.locals = in.locals()
	case !locals.Given():
		e.locals = globals
	case in.TypeOf(locals).GetItem == nil:
		in.Raise(TypeError, "locals must be a mapping or None, not %s", in.TypeName(locals))
	}
	e.text = in.sourceText(function, source)
	if e.isExpression {
		e.text = strings.TrimLeft(e.text, " \t")
	}
	in.Alloc(e.textSize())
	file, err := e.compile()
	in.Alloc(min(e.budget.spent, evaluatedBudget)) // how far it overran depends on the order of a map
	if problem, ok := errors.AsType[*syntax.Error](err); ok {
		in.raiseSyntaxError(problem)
	}
	m := &Module{Name: caller.Name, evaluation: e}
	m.attach(file)
	return in.Call(Of(&Function{code: file.top, module: m}))
}

func (in *Interp) sourceText(function string, source Value) string {
	if in.IsInstance(source, BytesType) || in.IsInstance(source, ByteArrayType) {
		source = in.CallMethod(source, "decode")
	}
	text, ok := source.Text()
	if !ok {
		in.Raise(TypeError, "%s() arg 1 must be a string, bytes or code object", function)
	}
	if len(text) > maxEvaluatedText {
		in.Refuse(function+" of a text of more than 20000 bytes", "Put the code in a file of its own, and import that.")
	}
	return text
}

func (in *Interp) raiseSyntaxError(problem *syntax.Error) {
	t := SyntaxError
	switch problem.Kind {
	case syntax.TooComplex:
		in.Refuse("the evaluation of this text ("+problem.Msg+")", problem.Remedy)
	case syntax.Unsupported:
		in.Refuse(strings.TrimSuffix(problem.Msg, " is not supported"), problem.Remedy)
	case syntax.UnexpectedIndent, syntax.BadDedent, syntax.MixedTabs, syntax.MissingBlock:
		t = Builtins.Get("IndentationError").Object().(*Type)
	}
	in.Raise(t, "%s (%s, line %d)", problem.Msg, evaluatedName, problem.Pos.Line)
}

func init() {
	SyntaxError.Unsupported = "end_lineno end_offset filename lineno msg offset print_file_and_line text"
	for _, name := range []string{"eval", "exec"} {
		Builtins.Func(name+"(source, globals=None, locals=None, /)", func(in *Interp, a []Value) Value { return in.evaluate(name, a[0], a[1], a[2]) })
	}
}
