package interp

import "strings"

// longestProbe is the longest text that package strings is asked to find. A longer one could take it quadratic time.
const longestProbe = 32

// searchSteps is what it costs to look through n bytes for a text.
func searchSteps(n int, sub string) int {
	if len(sub) == 1 {
		return 1 + n/64
	}
	return 3 + n/3
}

// findText is strings.Index, counted.
func (in *Interp) findText(s, sub string) int {
	if len(sub) <= longestProbe {
		i := strings.Index(s, sub)
		in.Step(searchSteps(int(min(uint(i), uint(len(s)))), sub))
		return i
	}
	probe := sub[:longestProbe]
	for from := 0; from+len(sub) <= len(s); from++ {
		i := strings.Index(s[from:len(s)-len(sub)+len(probe)], probe)
		if i < 0 {
			in.Step(searchSteps(len(s)-from, sub))
			break
		}
		in.Step(searchSteps(i, sub) + len(sub)/16)
		if from += i; s[from:from+len(sub)] == sub {
			return from
		}
	}
	return -1
}

// findLastText is strings.LastIndex, counted.
func (in *Interp) findLastText(s, sub string) int {
	probe := sub[:min(len(sub), longestProbe)]
	for last := len(s) - len(sub); last >= 0; {
		i := strings.LastIndex(s[:last+len(probe)], probe)
		in.Step(2 + (last-i)/3 + len(sub)/4)
		if i < 0 || s[i:i+len(sub)] == sub {
			return i
		}
		last = i - 1
	}
	return -1
}

// countText returns how often sub occurs in a part of the text, without overlaps, but no more than most.
func (t textView) countText(in *Interp, part, sub string, most int) (count int) {
	switch {
	case sub == "":
		in.Step(len(part) / 32)
		return min(t.lengthOf(part)+1, most)
	case len(sub) == 1:
		in.Step(len(part) / 32)
		return min(strings.Count(part, sub), most)
	}
	for ; count < most; count++ {
		i := in.findText(part, sub)
		if i < 0 {
			break
		}
		part = part[i+len(sub):]
	}
	return count
}

// window returns the part of the text between two optional indices, and where it starts and ends. The start may
// be past the end, and then nothing can be found in it, not even an empty text.
func (t textView) window(in *Interp, from, to Value) (part string, start, end int) {
	if !from.IsSet() {
		return t.data, 0, t.len()
	}
	position := func(v Value, omitted int) int {
		if !v.Given() {
			return omitted
		}
		n := in.TryIndex(v)
		if !n.IsSet() {
			in.Raise(TypeError, "slice indices must be integers or None or have an __index__ method")
		}
		i := in.clampedIndex(n)
		if i < 0 {
			return max(i+t.len(), 0)
		}
		return i
	}
	start, end = position(from, 0), min(position(to, t.len()), t.len())
	if start > end {
		return "", start, end
	}
	return t.data[t.offset(in, start):t.offset(in, end)], start, end
}

// needle returns what to search for, which in bytes may be given as a number.
func (t textView) needle(in *Interp, v Value, bytesComplaint string) string {
	if t.kind == strKind {
		return t.argument(in, v, "must be str, not %s").data
	}
	if sub, ok := t.operand(v); ok {
		return sub.data
	}
	n := in.TryIndex(v)
	if !n.IsSet() {
		in.Raise(TypeError, bytesComplaint, in.TypeName(v))
	}
	return string([]byte{in.toByte(n, "byte")})
}

const needleComplaint = "argument should be integer or bytes-like object, not '%s'"

func textContains(in *Interp, v, item Value) bool {
	t := textOf(v)
	if t.kind == strKind {
		return in.findText(t.data, t.argument(in, item, "'in <string>' requires string as left operand, not %s").data) >= 0
	}
	return in.findText(t.data, t.needle(in, item, "a bytes-like object is required, not '%s'")) >= 0
}

func findInText(in *Interp, a []Value, backwards bool) int {
	t := textOf(a[0])
	part, start, end := t.window(in, a[2], a[3])
	sub := t.needle(in, a[1], needleComplaint)
	if start > end {
		return -1
	}
	if backwards {
		if i := in.findLastText(part, sub); i >= 0 {
			return end - t.lengthOf(part[i:])
		}
	} else if i := in.findText(part, sub); i >= 0 {
		if !t.narrow() {
			in.Step(i / 32)
		}
		return start + t.lengthOf(part[:i])
	}
	return -1
}

func init() {
	for i, prefix := range []string{"", "r"} {
		defineTextMethod(prefix+"find(sub, start=None, end=None, /)", func(in *Interp, a []Value) Value {
			return Int(findInText(in, a, i == 1))
		})
		defineTextMethod(prefix+"index(sub, start=None, end=None, /)", func(in *Interp, a []Value) Value {
			index := findInText(in, a, i == 1)
			if index < 0 && textOf(a[0]).kind == strKind {
				in.Raise(ValueError, "substring not found")
			}
			if index < 0 {
				in.Raise(ValueError, "subsection not found")
			}
			return Int(index)
		})
	}
	defineTextMethod("count(sub, start=None, end=None, /)", func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		part, start, end := t.window(in, a[2], a[3])
		sub := t.needle(in, a[1], needleComplaint)
		if start > end {
			return Int(0)
		}
		return Int(t.countText(in, part, sub, len(part)+1))
	})
	defineAffixTest("startswith", "prefix", strings.HasPrefix)
	defineAffixTest("endswith", "suffix", strings.HasSuffix)
	defineAffixRemoval("prefix", strings.TrimPrefix)
	defineAffixRemoval("suffix", strings.TrimSuffix)
	defineTextMethod("replace(old, new, count=-1, /)", replaceInText)
}

func defineAffixTest(name, parameter string, has func(s, affix string) bool) {
	itemComplaint := "tuple for " + name + " must only contain str, not %s"
	defineTextMethod(name+"("+parameter+", start=None, end=None, /)", func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		part, start, end := t.window(in, a[2], a[3])
		matches := func(affix textView) bool {
			in.Step(1 + len(affix.data)/64)
			return start <= end && has(part, affix.data)
		}
		if affix, ok := t.operand(a[1]); ok {
			return Bool(matches(affix))
		}
		choices, ok := a[1].Unwrap().Object().(*Tuple)
		if !ok {
			in.Raise(TypeError, "%s first arg must be %s or a tuple of %[2]s, not %s", name, textTypes[min(t.kind, bytesKind)].Name, in.TypeName(a[1]))
		}
		for _, choice := range choices.Items {
			if matches(t.argument(in, choice, itemComplaint)) {
				return True
			}
		}
		return False
	})
}

func defineAffixRemoval(affix string, trim func(s, affix string) string) {
	complaint := "remove" + affix + "() argument must be str, not %s"
	defineTextMethod("remove"+affix+"("+affix+", /)", func(in *Interp, a []Value) Value {
		t := textOf(a[0])
		unwanted := t.argument(in, a[1], complaint).data
		in.Step(len(unwanted) / 64)
		return t.part(in, trim(t.data, unwanted))
	})
}

func replaceInText(in *Interp, a []Value) Value {
	t := textOf(a[0])
	old := t.argument(in, a[1], "replace() argument 1 must be str, not %s")
	replacement := t.argument(in, a[2], "replace() argument 2 must be str, not %s")
	count := t.countText(in, t.data, old.data, in.limitArgument(a[3]))
	if count == 0 {
		return t.part(in, t.data)
	}
	in.Reserve(count, len(replacement.data))
	in.Step(3 * count)
	result, data := t.kind.alloc(in, len(t.data)+count*(len(replacement.data)-len(old.data)), t.len()+count*(replacement.len()-old.len()))
	rest := t.data
	for n := range count {
		kept := 0
		if old.len() > 0 {
			kept = in.findText(rest, old.data)
		} else if n > 0 {
			_, kept = t.first(rest)
		}
		data = data[copy(data, rest[:kept]):]
		data = writePiece(data, replacement.data)
		rest = rest[kept+len(old.data):]
	}
	copy(data, rest)
	return result
}

// limitArgument converts an optional count, for which a negative number means no limit.
func (in *Interp) limitArgument(v Value) int {
	if v.IsSet() {
		if n := in.ToInt(v); n >= 0 {
			return n
		}
	}
	return MaxMemory + 1
}
