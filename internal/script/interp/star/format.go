package star

import (
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
)

// Starlark's two kinds of formatting have no widths, precisions or flags.

func init() {
	strType.Method("format(*args, **kwargs)", format)
	strType.Lookup("format").Object().(*interp.Builtin).TakesRepeats = true
}

// Mapping is a host's container that % takes for a dict, so that it is no error to leave it unused.
type Mapping interface{ Mapping() }

func isMapping(v interp.Value) bool {
	_, ok := v.Object().(Mapping)
	return ok || v.Type() == interp.DictType
}

// interpolate returns template % operand.
func interpolate(in *interp.Interp, template string, operand interp.Value) interp.Value {
	args := []interp.Value{operand}
	if tuple, ok := operand.Object().(*interp.Tuple); ok {
		args = tuple.Items
	}
	out, used := in.NewTextBuilder(), 0
	for {
		before, rest, found := strings.Cut(template, "%")
		out.Write(before)
		if !found {
			break
		}
		in.Step(2)
		var arg interp.Value
		switch {
		case strings.HasPrefix(rest, "%"):
			used--
		case strings.HasPrefix(rest, "("):
			arg, rest = namedArgument(in, rest[1:], operand)
		case used >= len(args):
			in.Raise(interp.TypeError, "not enough arguments for format string")
		default:
			arg = args[used]
		}
		if rest == "" {
			in.Raise(interp.ValueError, "incomplete format")
		}
		out.Write(convert(in, rest[0], arg))
		template = rest[1:]
		used++
	}
	if used < len(args) && !isMapping(operand) {
		in.Raise(interp.TypeError, "not all arguments converted during string formatting")
	}
	return out.Value()
}

// namedArgument looks up the key that a template starts with, and returns the template after the closing bracket.
func namedArgument(in *interp.Interp, template string, operand interp.Value) (arg interp.Value, rest string) {
	key, rest, closed := strings.Cut(template, ")")
	switch {
	case !closed:
		in.Raise(interp.ValueError, "incomplete format key")
	case !isMapping(operand):
		in.Raise(interp.TypeError, "format requires a mapping")
	}
	return in.GetItem(operand, in.NewStr(key)), rest
}

func convert(in *interp.Interp, conversion byte, arg interp.Value) string {
	if strings.IndexByte("dioxXefgEFG", conversion) >= 0 && !isNumber(arg) {
		in.Raise(interp.TypeError, "%%%c format: a real number is required, not %s", conversion, in.TypeName(arg))
	}
	x, _ := AsFloat(arg)
	switch conversion {
	case '%':
		return "%"
	case 's':
		return in.Str(arg)
	case 'r':
		return in.Repr(arg)
	case 'd', 'i':
		return formatInt(in, truncate(in, arg), 10)
	case 'o':
		return formatInt(in, truncate(in, arg), 8)
	case 'x':
		return formatInt(in, truncate(in, arg), 16)
	case 'X':
		return strings.ToUpper(formatInt(in, truncate(in, arg), 16))
	case 'e', 'f', 'g', 'E', 'F', 'G': // go.starlark.net gives "%F" for a finite number, as strconv does
		in.Step(20)
		return formatFloat(x, conversion)
	case 'c':
		text, isText := arg.Text()
		if !isText {
			return chr(in, arg)
		}
		r, ok := onlyRune(text)
		if !ok {
			in.Raise(interp.TypeError, "%%c requires int or char")
		}
		return string(r)
	}
	in.Raise(interp.ValueError, "unknown conversion %%%c", conversion)
	return ""
}

// formatter holds the arguments of a call of format.
type formatter struct {
	in       *interp.Interp
	args     []interp.Value
	keywords interp.Value // a dict, or unset
	next     int          // the index for a field with no name
	numbered bool         // a field had an index
}

func format(in *interp.Interp, a []interp.Value) interp.Value {
	f, out := formatter{in: in, keywords: a[1], args: a[2:]}, in.NewTextBuilder()
	for template := textOf(a[0]); ; {
		i := strings.IndexAny(template, "{}")
		if i < 0 {
			out.Write(template)
			return out.Value()
		}
		in.Step(2)
		out.Write(template[:i])
		brace, rest := template[i:i+1], template[i+1:]
		if strings.HasPrefix(rest, brace) {
			out.Write(brace)
			template = rest[1:]
			continue
		}
		field, rest, closed := strings.Cut(rest, "}")
		if brace == "}" || !closed {
			in.Raise(interp.ValueError, "Single '%s' encountered in format string", brace)
		}
		in.Step(len(field) >> 2)
		out.Write(f.field(field))
		template = rest
	}
}

// field returns the text for what stands between braces.
func (f *formatter) field(field string) string {
	var spec string
	name, conversion, converts := strings.Cut(field, "!")
	if converts {
		conversion, spec, _ = strings.Cut(conversion, ":")
	} else {
		name, spec, _ = strings.Cut(name, ":")
		conversion = "s"
	}
	arg := f.argument(name)
	switch {
	case spec != "":
		f.in.Raise(interp.ValueError, "format spec features not supported in replacement fields: %.80s", spec)
	case conversion != "s" && conversion != "r":
		f.in.Raise(interp.ValueError, "Unknown conversion specifier %.80s", conversion)
	}
	return convert(f.in, conversion[0], arg)
}

func (f *formatter) argument(name string) interp.Value {
	index, err := strconv.ParseUint(name, 10, 63)
	switch {
	case name == "":
		index = uint64(f.next)
		f.next++
	case err == nil:
		f.numbered = true
	case f.keywords.IsSet():
		return f.in.GetItem(f.keywords, f.in.NewStr(name))
	default:
		f.in.RaiseKeyError(interp.None, f.in.NewStr(name))
	}
	if f.numbered && f.next > 0 {
		f.in.Raise(interp.ValueError, "cannot mix automatic field numbering with manual field specification")
	}
	if index >= uint64(len(f.args)) {
		f.in.Raise(interp.IndexError, "Replacement index %d out of range for positional args tuple", index)
	}
	return f.args[index]
}
