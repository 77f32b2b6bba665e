package interp

import (
	"fmt"
	"slices"
	"strings"
)

// Call calls any callable value.
func (in *Interp) Call(f Value, args ...Value) Value {
	return in.callWithReceiver(f, Value{}, args, nil)
}

// CallWith calls any callable value, with keyword arguments too.
func (in *Interp) CallWith(f Value, args []Value, keywords []Keyword) Value {
	return in.callWithReceiver(f, Value{}, args, keywords)
}

// CallMethod returns v.name(args).
func (in *Interp) CallMethod(v Value, name string, args ...Value) Value {
	return in.Call(in.GetAttr(v, name), args...)
}

// CallSpecial calls a method that is looked up on the type of v alone. It returns an unset Value if there is none.
func (in *Interp) CallSpecial(v Value, name string, args ...Value) Value {
	if !v.IsSet() {
		return v
	}
	t := in.TypeOf(v)
	in.Step(lookupSteps + len(t.mro)>>1)
	if method := t.Lookup(name); method.IsSet() {
		return in.callBound(method, v, args...)
	}
	return Value{}
}

// Callable reports whether v can be called.
func (in *Interp) Callable(v Value) bool { return in.TypeOf(v).Call != nil }

// callBound calls an attribute of v's type as a method of v.
func (in *Interp) callBound(attr, v Value, args ...Value) Value {
	return in.callBoundWith(attr, v, args, nil)
}

func (in *Interp) callBoundWith(attr, v Value, args []Value, keywords []Keyword) Value {
	if takesReceiver(attr) {
		return in.callWithReceiver(attr, v, args, keywords)
	}
	return in.CallWith(in.bind(attr, v, v.Type()), args, keywords)
}

// callWithReceiver copies the arguments to the stack, after the receiver if that is set.
func (in *Interp) callWithReceiver(f, receiver Value, args []Value, keywords []Keyword) Value {
	in.Step(len(args) >> 2)
	if function, ok := f.Object().(*Function); ok && len(keywords) == 0 && function.code.exact == len(args)+int(flagIf(receiver.IsSet())) {
		return in.callFunction(function, receiver, args, nil)
	}
	top := in.top
	window := in.push(len(args) + 1)
	window[0] = receiver
	for i, arg := range args {
		window[i+1] = arg
	}
	if !receiver.IsSet() {
		window = window[1:]
	}
	result := in.call(f, window, keywords)
	in.top = top
	return result
}

// call may change args.
func (in *Interp) call(f Value, args []Value, keywords []Keyword) Value {
	switch o := f.Object().(type) {
	case *Function:
		return in.callFunction(o, Value{}, args, keywords)
	case *Builtin:
		return in.callBuiltin(o, args, keywords)
	case *Type:
		if o.constructor != nil && in.dialect.variants == nil {
			return in.callBuiltin(o.constructor, args, keywords)
		}
	}
	in.Enter()
	var result Value
	if m, ok := f.Object().(*Method); ok {
		result = in.callWithReceiver(m.Function, m.Receiver, args, keywords)
	} else if t := in.TypeOf(f); t.Call != nil {
		result = t.Call(in, f, args, keywords)
	} else {
		in.raiseAbout(f, TypeError, "'%s' object is not callable", t.Name)
	}
	in.Leave()
	return result
}

// Keywords returns the items of a mapping as keyword arguments. An unset Value has none.
func (in *Interp) Keywords(mapping Value) (keywords []Keyword) {
	if !mapping.IsSet() {
		return nil
	}
	in.eachItem(mapping, "argument after ** must be a mapping, not %s", func(key, v Value) {
		name, ok := key.Text()
		if !ok {
			in.Raise(TypeError, "keywords must be strings")
		}
		in.Alloc(2 * ValueSize)
		keywords = append(keywords, Keyword{name, v})
	})
	return keywords
}

// eachItem goes through a dict, or anything with a method keys. complaint is the format of the error for other values.
func (in *Interp) eachItem(mapping Value, complaint string, do func(key, v Value)) {
	if d, ok := mapping.Object().(*Dict); ok {
		for key, v := range d.All() {
			in.Step(2)
			do(key, v)
		}
		return
	}
	keys := in.FindAttr(mapping, "keys")
	if !keys.IsSet() {
		in.Raise(TypeError, complaint, in.TypeName(mapping))
	}
	for _, key := range in.Collect(in.Call(keys)) {
		do(key, in.GetItem(mapping, key))
	}
}

// callFunction may be given a receiver only if the arguments then need no binding.
func (in *Interp) callFunction(f *Function, receiver Value, args []Value, keywords []Keyword) Value {
	c, top := f.code, in.top
	in.steps -= int64(callSteps + c.registers>>2)
	var regs []Value
	if c.isGenerator {
		in.Alloc(2*ObjectSize + c.registers*ValueSize)
		regs = make([]Value, c.registers)
	} else {
		regs = in.push(c.registers)
	}
	switch {
	case receiver.IsSet():
		regs[0] = receiver
		for i, arg := range args {
			regs[i+1] = arg
		}
	case len(args) == c.exact && len(keywords) == 0:
		for i, arg := range args { //nolint:staticcheck // quicker than copy for a few values
			regs[i] = arg
		}
	default:
		in.bindArguments(f, regs, args, keywords)
	}
	for i, shared := range f.cells {
		regs[c.firstFree+i] = Of(shared)
	}
	if c.isGenerator {
		return Of(&Generator{function: f, regs: regs})
	}
	fr := in.enterFrame(f, regs, 0)
	var result Value
	if c.handlers == nil {
		result = in.execute(fr)
	} else {
		result = in.executeHandling(fr, nil)
	}
	in.frame, in.top = fr.parent, top
	in.depth--
	return result
}

func (in *Interp) bindArguments(f *Function, regs, args []Value, keywords []Keyword) {
	c := f.code
	given := copy(regs[:c.positional], args)
	next := c.named
	if c.variadic {
		regs[next] = in.NewTuple(slices.Clone(args[given:])...)
		next++
	}
	var others *Dict
	if c.keywords {
		others = in.NewDict()
		regs[next] = Of(others)
	}
	in.Step(c.named + len(keywords)*(2+c.named>>2))
	for _, keyword := range keywords {
		switch i := slices.Index(c.localNames[:c.named], keyword.Name); {
		case i >= c.unnamed && regs[i].IsSet():
			in.failArguments(f, "got multiple values for argument '%s'", keyword.Name)
		case i >= c.unnamed:
			regs[i] = keyword.Value
		case others != nil:
			others.Set(in, in.NewStr(keyword.Name), keyword.Value)
		case i >= 0:
			in.failArguments(f, "got some positional-only arguments passed as keyword arguments: '%s'", keyword.Name)
		default:
			in.failArguments(f, "got an unexpected keyword argument '%s'", keyword.Name)
		}
	}
	if given < len(args) && !c.variadic {
		in.failTooMany(f, len(args), regs[c.positional:c.named])
	}
	for i := given; i < c.named; i++ {
		if regs[i] = regs[i].Or(f.defaultOf(i)); !regs[i].IsSet() {
			in.failMissing(f, regs, i)
		}
	}
}

func (in *Interp) failArguments(f *Function, format string, args ...any) {
	in.raiseAbout(Of(f), TypeError, "%s() %s", f.code.qualname, fmt.Sprintf(format, args...))
}

func (in *Interp) failTooMany(f *Function, given int, keywordOnly []Value) {
	most := f.code.positional
	least := most
	for least > 0 && f.defaultOf(least-1).IsSet() {
		least--
	}
	takes, verb := plural(most, "positional argument"), "were"
	if least < most {
		takes = fmt.Sprintf("from %d to %d positional arguments", least, most)
	}
	if named := len(slices.DeleteFunc(slices.Clone(keywordOnly), func(v Value) bool { return !v.IsSet() })); named > 0 {
		in.failArguments(f, "takes %s but %s (and %s) were given", takes, plural(given, "positional argument"), plural(named, "keyword-only argument"))
	}
	if given == 1 {
		verb = "was"
	}
	in.failArguments(f, "takes %s but %d %s given", takes, given, verb)
}

// failMissing names the parameters with no value, from the first such one to the end of its kind.
func (in *Interp) failMissing(f *Function, regs []Value, first int) {
	kind, end := "positional", f.code.positional
	if first >= end {
		kind, end = "keyword-only", f.code.named
	}
	var names []string
	for i := first; i < end; i++ {
		if !regs[i].Or(f.defaultOf(i)).IsSet() {
			names = append(names, "'"+f.code.localNames[i]+"'")
		}
	}
	list := strings.Join(names, " and ")
	if last := len(names) - 1; last > 1 {
		list = strings.Join(names[:last], ", ") + ", and " + names[last]
	}
	in.failArguments(f, "missing %s: %s", plural(len(names), "required "+kind+" argument"), list)
}
