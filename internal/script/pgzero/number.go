package pgzero

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp"
)

// Shorter names for what every built-in uses.
type (
	value   = interp.Value
	machine = interp.Interp
)

// number is an int or a float. A coordinate stays an int for as long as Python's arithmetic would
// keep it one, since a game may print it or use it as an index.
type number struct {
	f     float64
	isInt bool
}

func whole(n int) number       { return number{float64(n), true} }
func decimal(f float64) number { return number{f: f} }

func (n number) plus(m number) number  { return number{n.f + m.f, n.isInt && m.isInt} }
func (n number) minus(m number) number { return number{n.f - m.f, n.isInt && m.isInt} }

func (n number) value() value {
	if n.isInt && math.Abs(n.f) < 1<<62 {
		return interp.Int64(int64(n.f))
	}
	return interp.Float(n.f)
}

func (n *number) state(c *interp.Codec) {
	c.Float(&n.f)
	c.Bool(&n.isInt)
}

// lesser and greater return the first of equal numbers, as Python's min and max do.
func lesser(a, b number) number {
	if b.f < a.f {
		return b
	}
	return a
}

func greater(a, b number) number {
	if b.f > a.f {
		return b
	}
	return a
}

func tryNumber(in *machine, v value) (number, bool) {
	switch {
	case v.IsFloat():
		return number{f: v.Float64()}, true
	case v.IsInt():
		return number{float64(v.Int64()), true}, true
	}
	f, ok := in.TryFloat(v)
	return number{f, ok && v.Type().IsSubtype(interp.IntType)}, ok
}

func toNumber(in *machine, v value) number {
	n, ok := tryNumber(in, v)
	if !ok {
		in.Teach(interp.TypeError, "A position or a size must be a number, but this is "+describe(in, v)+".", "")
	}
	return n
}

// describe names a value for a message.
func describe(in *machine, v value) string {
	const longest = 40
	if text := in.Repr(v); len(text) <= longest && text != "" && text[0] != '<' {
		return text
	}
	return "a value of type " + in.TypeName(v)
}

// int32Of drops a number's fraction. One that does not fit becomes the lowest int32, as in pygame.
func int32Of(f float64) number {
	if !(f > math.MinInt32 && f <= math.MaxInt32) {
		f = math.MinInt32
	}
	return whole(int(f))
}

// shortSequence returns the items of a sequence of at most four, for reading, or nil.
func shortSequence(in *machine, v value) []value {
	const most = 4
	var items []value
	switch o := v.Unwrap().Object().(type) {
	case *interp.Tuple:
		items = o.Items
	case *interp.List:
		items = o.Items
	case *vector:
		items = []value{interp.Float(o.x), interp.Float(o.y)}
	case nil, *interp.Str, *interp.Dict:
	default:
		if !in.Iterable(v) {
			return nil
		}
		for item := range in.Each(v) {
			items = append(items, item)
			if len(items) > most {
				break
			}
		}
	}
	if len(items) > most {
		return nil
	}
	return items
}

func tryPair(in *machine, v value) (x, y number, ok bool) {
	items := shortSequence(in, v)
	if len(items) != 2 {
		return x, y, false
	}
	second := items[1] // converting the first may run code that changes a list
	x, okX := tryNumber(in, items[0])
	y, okY := tryNumber(in, second)
	return x, y, okX && okY
}

func toPair(in *machine, v value) (x, y number) {
	x, y, ok := tryPair(in, v)
	if !ok {
		remedy := "Write two numbers in brackets, such as (100, 50)."
		if isRect(v) {
			remedy = "Use one of its points, such as its .center."
		}
		in.Teach(interp.TypeError, "A position must be a pair of numbers, but this is "+describe(in, v)+".", remedy)
	}
	return x, y
}

// pairArguments reads a pair that is given as one argument or as two.
func pairArguments(in *machine, first, second value) (x, y number) {
	if second.IsSet() {
		return toNumber(in, first), toNumber(in, second)
	}
	return toPair(in, first)
}

func toPoint(in *machine, v value) (x, y float64) {
	px, py := toPair(in, v)
	return px.f, py.f
}

func newPair(in *machine, x, y number) value { return in.NewTuple(x.value(), y.value()) }
