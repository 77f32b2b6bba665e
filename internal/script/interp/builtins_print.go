package interp

func builtinPrint(in *Interp, a []Value) Value {
	const writeSteps = 10
	option := func(v Value, name, fallback string) string {
		if !v.Given() {
			return fallback
		}
		text, ok := v.Text()
		if !ok {
			in.Raise(TypeError, "%s must be None or a string, not %s", name, in.TypeName(v))
		}
		return text
	}
	separator, end, file, flush := option(a[0], "sep", " "), option(a[1], "end", "\n"), a[2], a[3]
	write := func(text string) {
		in.Step(writeSteps)
		if file.Given() {
			in.CallMethod(file, "write", in.NewStr(text))
		} else {
			in.Print(text)
		}
	}
	for i, item := range a[4:] {
		if i > 0 {
			write(separator)
		}
		write(in.Str(item))
	}
	write(end)
	if in.Truth(flush) && file.Given() {
		in.CallMethod(file, "flush")
	}
	return None
}

func init() {
	Builtins.Func(`print(*args, sep=" ", end="\n", file=None, flush=False)`, builtinPrint)
}
