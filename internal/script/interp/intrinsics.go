package interp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// intrinsic is an operation that is too rare or too slow to need an opcode. The comments give its operands.
type intrinsic uint16

const (
	makeSlice     intrinsic = iota // start, stop, step
	getSlice                       // sequence, start, stop, step
	makeTuple                      // list
	makeSet                        // nothing, or a list
	makeDict                       //
	extendList                     // list, iterable, and perhaps the function whose only arguments these are
	addToSet                       // set, item
	addEntry                       // dict, key, value
	mergeDict                      // dict, mapping
	gatherStarred                  // iterable, how many items come before the starred target, and after it
	getIterator                    // iterable
	convertField                   // value, 's', 'r' or 'a'
	formatField                    // value, and perhaps a spec
	joinFields                     // strs and ints

	addKeywords // function, dict, and a mapping or a value and its name
	bindMethod  // the two values that opLoadMethod gives
	callSpread  // function, list, dict
	makeClass   // body, list of bases, dict of keywords

	findName       // namespace, name
	storeName      // namespace, name, value or unset
	annotate       // namespace, name, annotation
	storeEvaluated // name, value or unset, whether it is local
	deleteGlobal   // index
	deleteAttr     // owner, name
	deleteItem     // owner, key
	importModule   // name
	importName     // module, name
	importAll      // module
	loadFile       // path

	raise            // exception or unset, cause or unset
	failAssertion    // message or unset
	exceptionMatches // exception, classes
	enterContext     // manager
	exitContext      // manager, the register of the finally block
	matchSequence    // subject, the number of patterns, the index of the starred one or -1
	matchMapping     // subject, keys, whether the rest is captured
	matchClass       // subject, class, the number of positional patterns, the names of the others
)

func (in *Interp) intrinsic(which intrinsic, a []Value) Value {
	in.steps--
	switch {
	case which < addKeywords:
		return in.buildValue(which, a)
	case which < raise:
		return in.bindNames(which, a)
	}
	return in.controlFlow(which, a)
}

func (in *Interp) buildValue(which intrinsic, a []Value) Value {
	switch which {
	case makeSlice:
		in.Alloc(ObjectSize)
		return Of(&Slice{a[0], a[1], a[2]})
	case getSlice:
		return in.getSlice(a[0], a[1], a[2], a[3])
	case makeTuple:
		return in.NewTuple(in.Collect(a[0])...)
	case makeSet:
		set := in.NewSet()
		for _, list := range a {
			for item := range in.Each(list) {
				set.Add(in, item)
			}
		}
		return Of(set)
	case makeDict:
		return Of(in.NewDict())
	case extendList:
		if !in.Iterable(a[1]) && len(a) > 2 {
			in.Raise(TypeError, "%s() argument after * must be an iterable, not %s", in.functionName(a[2]), in.TypeName(a[1]))
		} else if !in.Iterable(a[1]) {
			in.Raise(TypeError, "Value after * must be an iterable, not %s", in.TypeName(a[1]))
		}
		list := a[0].Object().(*List)
		items := in.Collect(a[1])
		list.Items = append(makeRoom(in, list.Items, len(items), ValueSize), items...)
	case addToSet:
		a[0].Object().(*Set).Add(in, a[1])
	case addEntry:
		dict := a[0].Object().(*Dict)
		before := dict.Len()
		dict.Set(in, a[1], a[2])
		if in.dialect.UniqueKeys && dict.Len() == before {
			in.Raise(ValueError, "duplicate key: %s", in.Repr(a[1]))
		}
	case mergeDict:
		dict := a[0].Object().(*Dict)
		in.eachItem(a[1], "'%s' object is not a mapping", func(key, v Value) { dict.Set(in, key, v) })
	case gatherStarred:
		return in.gatherStarred(a[0], int(a[1].Int64()), int(a[2].Int64()))
	case getIterator:
		return in.Iter(a[0])
	case convertField:
		return in.converted(a[0], rune(a[1].Int64()))
	case formatField:
		if len(a) > 1 {
			return in.formatted(a[0], a[1].Object().(*Str).Text)
		} else if _, isStr := a[0].Object().(*Str); isStr || a[0].IsInt() {
			return a[0]
		}
		return in.formatted(a[0], "")
	case joinFields:
		return in.joinFields(a)
	}
	return None
}

func (in *Interp) joinFields(fields []Value) Value {
	if len(fields) == 1 && !fields[0].IsInt() {
		return fields[0]
	}
	const maxDigits = 20
	size, continuations := 0, 0
	for _, field := range fields {
		if s, ok := field.Object().(*Str); ok {
			size += len(s.Text)
			continuations += len(s.Text) - s.Len
		} else {
			size += maxDigits
		}
	}
	in.Step(3 * len(fields))
	text := make([]byte, 0, 128)
	if size > cap(text) {
		in.Reserve(size, 2)
		text = make([]byte, 0, size)
	}
	for _, field := range fields {
		if s, ok := field.Object().(*Str); ok {
			text = append(text, s.Text...)
		} else {
			text = strconv.AppendInt(text, field.Int64(), 10)
		}
	}
	return in.copyStr(viewOf(text), len(text)-continuations)
}

// gatherStarred returns a tuple with an item for each target, and so a list for the starred one.
func (in *Interp) gatherStarred(iterable Value, before, after int) Value {
	in.checkUnpackable(iterable)
	items := in.Collect(iterable)
	if len(items) < before+after {
		in.Raise(ValueError, "not enough values to unpack (expected at least %d, got %d)", before+after, len(items))
	}
	rest := in.NewList(slices.Clone(items[before : len(items)-after])...)
	return in.NewTuple(slices.Concat(items[:before], []Value{rest}, items[len(items)-after:])...)
}

func (in *Interp) checkUnpackable(v Value) {
	if !in.Iterable(v) {
		in.raiseAbout(v, TypeError, "cannot unpack non-iterable %s object", in.TypeName(v))
	}
}

// unpack fills targets, which are temporaries, with exactly all the items of an iterable.
func (in *Interp) unpack(targets []Value, iterable Value) {
	in.checkUnpackable(iterable)
	n := 0
	for item := range in.Each(iterable) {
		if n == len(targets) {
			in.Raise(ValueError, "too many values to unpack (expected %d)", n)
		}
		targets[n] = item
		n++
	}
	if n < len(targets) {
		in.Raise(ValueError, "not enough values to unpack (expected %d, got %d)", len(targets), n)
	}
}

var annotationsKey = Literal("__annotations__")

func (in *Interp) bindNames(which intrinsic, a []Value) Value {
	text := func(i int) string { return a[i].Object().(*Str).Text }
	switch module := in.frame.function.module; which {
	case addKeywords:
		in.addKeywords(a[0], a[1].Object().(*Dict), a[2:])
	case bindMethod:
		if !a[1].IsSet() {
			return a[0]
		}
		return in.NewMethod(a[0], a[1])
	case callSpread:
		args := a[1].Object().(*List).Items
		in.Step(len(args))
		return in.call(a[0], args, in.Keywords(a[2]))
	case makeClass:
		return in.buildClass(a[0].Object().(*Function), a[1].Object().(*List).Items, in.Keywords(a[2]))
	case findName:
		return in.findName(a[0], a[1])
	case storeName:
		if a[2].IsSet() {
			in.SetItem(a[0], a[1], a[2])
		} else if in.findName(a[0], a[1]).IsSet() {
			in.DelItem(a[0], a[1])
		}
	case annotate:
		if !in.findName(a[0], annotationsKey).IsSet() {
			in.SetItem(a[0], annotationsKey, Of(in.NewDict()))
		}
		in.SetItem(in.findName(a[0], annotationsKey), a[1], a[2])
	case storeEvaluated:
		module.evaluation.store(in, a[0], a[1], a[2] == True)
	case deleteGlobal:
		if !module.globals[a[0].Int64()].IsSet() {
			in.raiseNameError(NameError, module.file.globalNames[a[0].Int64()], "name '%s' is not defined")
		}
		module.globals[a[0].Int64()] = Value{}
	case deleteAttr:
		in.DelAttr(a[0], text(1))
	case deleteItem:
		in.DelItem(a[0], a[1])
	case importModule:
		return Of(in.Import(in.absoluteName(module, text(0))))
	case importName:
		return in.importName(a[0].Object().(*Module), text(1))
	case importAll:
		in.importAll(module, a[0].Object().(*Module))
	case loadFile:
		return Of(in.load(text(0)))
	}
	return None
}

// findName returns what the body of a class has bound, or an unset Value.
func (in *Interp) findName(namespace, name Value) (v Value) {
	switch o := namespace.Object().(type) {
	case *Dict:
		return o.Get(in, name)
	case *globalsView:
		return o.get(in, name)
	}
	in.Catch(KeyError, func() { v = in.GetItem(namespace, name) })
	return v
}

func (in *Interp) addKeywords(function Value, keywords *Dict, operands []Value) {
	add := func(name, v Value) {
		if keywords.Has(in, name) && in.takesRepeats(function) {
			name = in.NewStr(in.Str(name) + RepeatMark)
		}
		if keywords.Has(in, name) {
			in.Raise(TypeError, "%s() got multiple values for keyword argument %s", in.functionName(function), in.Repr(name))
		}
		keywords.Set(in, name, v)
	}
	if len(operands) == 2 {
		add(operands[1], operands[0])
	} else if _, isDict := operands[0].Object().(*Dict); isDict {
		in.eachItem(operands[0], "", add)
	} else {
		in.eachItem(operands[0], strings.ReplaceAll(in.functionName(function), "%", "%%")+"() argument after ** must be a mapping, not %s", add)
	}
}

func (in *Interp) takesRepeats(function Value) bool {
	if m, ok := function.Object().(*Method); ok {
		function = m.Function
	}
	b, ok := function.Object().(*Builtin)
	return ok && b.TakesRepeats && in.frame.code.file.dialect == syntax.Starlark
}

func (in *Interp) functionName(function Value) string {
	if f, ok := function.Object().(*Function); ok {
		return f.module.Name + "." + f.code.qualname
	}
	if b, ok := function.Object().(*Builtin); ok {
		return b.Name
	}
	return in.Str(in.FindAttr(function, "__name__").Or(function))
}

func (in *Interp) controlFlow(which intrinsic, a []Value) Value {
	switch which {
	case raise:
		in.raise(a[0], a[1])
	case failAssertion:
		if a[0].IsSet() {
			in.Throw(in.NewExceptionOf(AssertionError, a[0]))
		}
		in.Throw(in.NewExceptionOf(AssertionError))
	case exceptionMatches:
		return Bool(in.exceptionMatches(a[0], a[1]))
	case enterContext:
		if t := in.TypeOf(a[0]); !t.Lookup("__enter__").IsSet() {
			in.Raise(TypeError, "'%s' object does not support the context manager protocol", t.Name)
		} else if !t.Lookup("__exit__").IsSet() {
			in.Raise(TypeError, "'%s' object does not support the context manager protocol (missed __exit__ method)", t.Name)
		}
		return in.CallSpecial(a[0], "__enter__")
	case exitContext:
		if AsException(a[1]) != nil {
			return Bool(in.Truth(in.CallSpecial(a[0], "__exit__", Of(a[1].Type()), a[1], Of(traceback))))
		}
		in.CallSpecial(a[0], "__exit__", None, None, None)
		return False
	case matchSequence:
		return in.matchSequence(a[0], int(a[1].Int64()), int(a[2].Int64()))
	case matchMapping:
		return in.matchMapping(a[0], a[1].Object().(*Tuple).Items, a[2] == True)
	case matchClass:
		return in.matchClass(a[0], a[1], int(a[2].Int64()), a[3:])
	}
	return None
}

// traceback is what __exit__ gets for one. It has no attributes.
var traceback = &singleton{NewType("builtins.traceback", nil), "traceback"}

func init() {
	Static("a traceback", traceback)
	traceback.typ.Unsupported = "tb_frame tb_lasti tb_lineno tb_next"
}

func (in *Interp) raise(exception, cause Value) {
	if !exception.IsSet() {
		e := in.Handling()
		if e == nil {
			in.Raise(RuntimeError, "No active exception to reraise")
		}
		in.Step(raiseSteps + in.depth)
		panic(e)
	}
	e := in.exceptionFrom(exception, "exceptions")
	if cause.Given() {
		cause = in.exceptionFrom(cause, "exception causes").Value()
	}
	if cause.IsSet() {
		e.cause, e.suppress = cause, true
	}
	in.Throw(e)
}

func (in *Interp) exceptionMatches(exception, classes Value) (matches bool) {
	options := []Value{classes}
	if several, ok := classes.Object().(*Tuple); ok {
		options = several.Items
	}
	for _, option := range options {
		in.Step(2)
		t, ok := option.Object().(*Type)
		if !ok || !t.IsSubtype(BaseException) {
			in.Raise(TypeError, "catching classes that do not inherit from BaseException is not allowed")
		}
		matches = matches || in.IsInstance(exception, t)
	}
	return matches
}
