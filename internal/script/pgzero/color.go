package pgzero

import (
	"encoding/hex"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/textfmt"
)

var colorType = interp.NewType("pygame.color.Color", nil)

// rgba is a Color.
type rgba [4]uint8

// Type implements interp.Object.
func (*rgba) Type() *interp.Type { return colorType }

// State implements interp.Object.
func (c *rgba) State(codec *interp.Codec) {
	packed := c.packed()
	codec.Uint32(&packed)
	*c = unpackColor(packed)
}

func (c rgba) packed() uint32 {
	return uint32(c[0])<<24 | uint32(c[1])<<16 | uint32(c[2])<<8 | uint32(c[3])
}

func unpackColor(n uint32) rgba { return rgba{uint8(n >> 24), uint8(n >> 16), uint8(n >> 8), uint8(n)} }

func (c rgba) tuple(in *machine) value {
	return in.NewTuple(interp.Int(int(c[0])), interp.Int(int(c[1])), interp.Int(int(c[2])), interp.Int(int(c[3])))
}

func (c rgba) value(in *machine) value {
	in.Alloc(interp.ObjectSize)
	return interp.Of(&c)
}

func rgbaOf(v value) *rgba { return v.Unwrap().Object().(*rgba) }

func newColor(in *machine, c color.NRGBA) value { return rgba{c.R, c.G, c.B, c.A}.value(in) }

func toColor(in *machine, v value) color.NRGBA {
	c := toRGBA(in, v)
	return color.NRGBA{c[0], c[1], c[2], c[3]}
}

func hexColor(digits string) (color.NRGBA, bool) {
	if len(digits) != 6 && len(digits) != 8 {
		return color.NRGBA{}, false
	}
	parts, err := hex.DecodeString(digits + "ff")
	if err != nil {
		return color.NRGBA{}, false
	}
	return color.NRGBA{parts[0], parts[1], parts[2], parts[3]}, true
}

func namedColor(in *machine, name string) color.NRGBA {
	c, ok := namedColors()[name]
	if ok {
		return c
	}
	in.Step(len(name))
	digits := strings.TrimPrefix(strings.TrimPrefix(name, "#"), "0x")
	if digits != name {
		c, ok = hexColor(digits)
	} else {
		c, ok = namedColors()[strings.ToLower(strings.ReplaceAll(name, " ", ""))]
	}
	if !ok {
		const suggestionSteps = 20_000
		in.Step(suggestionSteps)
		in.Teach(interp.ValueError, "There is no colour called "+textfmt.Quote(name)+".",
			suggest(name, colornames.Names, `"`, `Write a name such as "skyblue", six digits such as "#ff8800", or (255, 136, 0).`))
	}
	return c
}

// toRGBA reads a colour: a name, hexadecimal digits, a Color, or three or four numbers.
func toRGBA(in *machine, v value) rgba {
	if name, isName := v.Text(); isName {
		c := namedColor(in, name)
		return rgba{c.R, c.G, c.B, c.A}
	}
	if v.IsInt() && v.Int64() >= 0 && v.Int64() <= math.MaxUint32 {
		return unpackColor(uint32(v.Int64()))
	}
	parts := shortSequence(in, v)
	if len(parts) == 1 {
		if _, isName := parts[0].Text(); isName || len(shortSequence(in, parts[0])) > 1 {
			return toRGBA(in, parts[0])
		}
	}
	c, ok := colorOfParts(in, parts)
	if !ok {
		in.Teach(interp.ValueError, "This is not a colour: "+describe(in, v)+".",
			`A colour is a name such as "red", or three numbers from 0 to 255 in brackets, such as (255, 136, 0).`)
	}
	return c
}

func colorOfParts(in *machine, parts []value) (c rgba, ok bool) {
	c[3] = 255
	for i, part := range parts {
		n, isNumber := tryNumber(in, part)
		if !isNumber || !(n.f > -1 && n.f < 256) {
			return c, false
		}
		c[i] = uint8(int(n.f))
	}
	return c, len(parts) >= 3
}

func colorArguments(in *machine, args []value) rgba {
	switch len(args) {
	case 0:
		return rgba{3: 255}
	case 1:
		return toRGBA(in, args[0])
	}
	return toRGBA(in, in.NewTuple(slices.Clone(args)...))
}

func setColorPart(in *machine, v value, i int, to value) {
	n := in.ToInt(to)
	if n < 0 || n > 255 {
		in.Teach(interp.ValueError, "A part of a colour cannot be "+describe(in, to)+".", "Keep it from 0 to 255.")
	}
	rgbaOf(v)[i] = uint8(n)
}

func colorSlots() interp.Slots {
	return interp.Slots{
		Repr: func(in *machine, v value) string { return in.Repr(rgbaOf(v).tuple(in)) },
		Hash: interp.Unhashable,
		Compare: func(in *machine, op syntax.Op, x, y value) value {
			other, ok := colorOfParts(in, shortSequence(in, y))
			if !ok || op != syntax.Eq && op != syntax.NotEq {
				return interp.NotImplemented
			}
			return interp.Bool((*rgbaOf(x) == other) == (op == syntax.Eq))
		},
		Binary: func(in *machine, op syntax.Op, x, y value, reflected bool) value {
			other, ok := y.Object().(*rgba)
			if !ok || !slices.Contains([]syntax.Op{syntax.Add, syntax.Sub, syntax.Mult}, op) {
				return interp.NotImplemented
			}
			a, b := *rgbaOf(x), *other
			if reflected {
				a, b = b, a
			}
			for i := range a {
				a[i] = uint8(min(max(in.Binary(op, interp.Int(int(a[i])), interp.Int(int(b[i]))).Int64(), 0), 255))
			}
			return a.value(in)
		},
		Operators: "+ - *",
		Len:       func(*machine, value) int { return 4 },
		Iter:      func(in *machine, v value) value { return in.Iter(rgbaOf(v).tuple(in)) },
		GetItem:   func(in *machine, v, key value) value { return in.GetItem(rgbaOf(v).tuple(in), key) },
		SetItem: func(in *machine, v, key, item value) {
			places := in.NewTuple(interp.Int(0), interp.Int(1), interp.Int(2), interp.Int(3))
			setColorPart(in, v, in.ToInt(in.GetItem(places, in.Index(key))), item)
		},
	}
}

// hue returns a colour's hue in degrees, and its lowest and highest parts from 0 to 1.
func (c rgba) hue() (hue, low, high float64) {
	r, g, b := float64(c[0])/255, float64(c[1])/255, float64(c[2])/255
	low, high = min(r, g, b), max(r, g, b)
	switch high {
	case low:
	case r:
		hue = math.Mod(float64(60*((g-b)/(high-low)))+360, 360)
	case g:
		hue = float64(60*((b-r)/(high-low))) + 120
	default:
		hue = float64(60*((r-g)/(high-low))) + 240
	}
	return hue, low, high
}

// defineColorModel defines hsva or hsla. measure and extremes convert between the lowest and
// highest parts of a colour, and the model's saturation and its value or lightness.
func defineColorModel(name string, measure, extremes func(a, b float64) (float64, float64)) {
	colorType.Property(name, func(in *machine, v value) value {
		hue, low, high := rgbaOf(v).hue()
		saturation, level := measure(low, high)
		if low == high {
			saturation = 0
		}
		return in.NewTuple(interp.Float(hue), interp.Float(100*saturation), interp.Float(100*level), interp.Float(float64(rgbaOf(v)[3])/255*100))
	}, func(in *machine, v, to value) {
		var n [4]float64
		parts := shortSequence(in, to)
		for i, part := range parts {
			n[i] = in.ToFloat(part)
		}
		if len(parts) < 3 || !(min(n[0], n[1], n[2], n[3]) >= 0 && n[0] <= 360 && max(n[1], n[2], n[3]) <= 100) {
			in.Teach(interp.ValueError, name+" cannot be "+describe(in, to)+".", "Give a hue from 0 to 360, and three numbers from 0 to 100.")
		}
		low, high := extremes(n[1]/100, n[2]/100)
		c := rgbaOf(v)
		for i, shift := range []float64{5, 3, 1} {
			sector := math.Mod(n[0]/60+shift, 6)
			c[i] = uint8(int(255 * (high - float64((high-low)*min(max(min(sector, 4-sector), 0), 1)))))
		}
		c[3] = uint8(int(n[3] / 100 * 255))
	})
}

func init() {
	interp.Register[rgba]("pygame.Color")
	t := colorType
	t.Unsupported = "cmy i1i2i3 correct_gamma premul_alpha set_length grayscale"
	t.Define(colorSlots())
	t.Constructor("Color(*parts)", func(in *machine, a []value) value { return colorArguments(in, a).value(in) })
	t.Method("update(*parts)", func(in *machine, a []value) value {
		*rgbaOf(a[0]) = colorArguments(in, a[1:])
		return interp.None
	})
	for i, name := range []string{"r", "g", "b", "a"} {
		t.Property(name, func(_ *machine, v value) value { return interp.Int(int(rgbaOf(v)[i])) }, func(in *machine, v, to value) { setColorPart(in, v, i, to) })
	}
	t.Method("__int__()", func(_ *machine, a []value) value { return interp.Int64(int64(rgbaOf(a[0]).packed())) })
	t.Method("normalize()", func(in *machine, a []value) value {
		var parts []value
		for _, part := range rgbaOf(a[0]) {
			parts = append(parts, interp.Float(float64(part)/255))
		}
		return in.NewTuple(parts...)
	})
	t.Method("lerp(color, amount)", func(in *machine, a []value) value {
		c, other, amount := *rgbaOf(a[0]), toRGBA(in, a[1]), in.ToFloat(a[2])
		if !(amount >= 0 && amount <= 1) {
			in.Raise(interp.ValueError, "Argument 2 must be in range [0, 1]")
		}
		for i := range c {
			c[i] = uint8(math.Round(float64(float64(c[i])*(1-amount)) + float64(float64(other[i])*amount)))
		}
		return c.value(in)
	})
	defineColorModel("hsva",
		func(low, high float64) (float64, float64) { return (high - low) / high, high },
		func(saturation, level float64) (float64, float64) { return level * (1 - saturation), level })
	defineColorModel("hsla",
		func(low, high float64) (float64, float64) {
			return (high - low) / min(high+low, 2-high-low), (high + low) / 2
		},
		func(saturation, level float64) (float64, float64) {
			spread := float64(saturation * min(level, 1-level))
			return level - spread, level + spread
		})
	for _, name := range []string{"pygame", "pygame.color", "pygame.locals"} {
		module(name).Set("Color", interp.Of(t))
	}
	for _, name := range []string{"pygame.color", "pygame.colordict"} {
		computed[name+".THECOLORS"] = colorDict
		module(name)
	}
}

func colorDict(in *machine) value {
	dict := in.NewDict()
	for _, name := range slices.Sorted(maps.Keys(namedColors())) {
		c := namedColors()[name]
		dict.Set(in, in.NewStr(name), rgba{c.R, c.G, c.B, c.A}.tuple(in))
	}
	return interp.Of(dict)
}
