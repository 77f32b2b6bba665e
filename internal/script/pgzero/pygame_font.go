package pgzero

import (
	"image"
	"strings"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

var fontType = interp.NewType("pygame.font.Font", nil)

// fontSpec is pygame's Font. With neither a file nor a family it is the default font.
type fontSpec struct {
	file         string
	family       string // one of the viewer's
	size         int
	bold, italic bool
}

// Type implements interp.Object.
func (*fontSpec) Type() *interp.Type { return fontType }

// State implements interp.Object.
func (f *fontSpec) State(c *interp.Codec) {
	c.Name(&f.file)
	c.Name(&f.family)
	c.Int(&f.size)
	c.Bool(&f.bold)
	c.Bool(&f.italic)
}

func (f *fontSpec) open(in *machine) canvas.Font {
	switch {
	case f.file != "":
		if f.bold || f.italic {
			warnOnce(in, "A font from a file is not made bold or italic. Use the file of that style.")
		}
		return host.Of(in).Graphics().Font(f.file, f.size)
	case f.family != "":
		return canvas.SystemFont(scene.Font{Size: f.size, Family: f.family, Bold: f.bold, Italic: f.italic})
	case f.italic:
		return canvas.SystemFont(scene.Font{Size: canvas.DefaultFont(f.size).Height, Family: "Arial", Bold: true, Italic: true})
	}
	return canvas.DefaultFont(f.size) // which is bold already
}

// findFont returns the file of a font, or raises an exception of the given type.
func findFont(in *machine, name value, missing *interp.Type) string {
	in.Step(lookupSteps)
	file, f := host.Of(in).FindFont(in.ToText(name, "a font's name"))
	if f != nil {
		in.Teach(missing, f.Cause, f.Remedy)
	}
	return file
}

// toFamily returns the first of the names of system fonts.
func toFamily(in *machine, v value) string {
	const longest = 60
	if names := shortSequence(in, v); len(names) > 0 {
		v = names[0]
	}
	first, _, _ := strings.Cut(in.ToText(v, "a font's name"), ",")
	return strings.ToValidUTF8(first[:min(len(first), longest)], "")
}

func newFont(in *machine, spec fontSpec, size value) value {
	in.Alloc(2 * interp.ObjectSize)
	spec.size = canvas.Whole(in.ToFloat(size))
	return interp.Of(&spec)
}

func init() {
	interp.Register[fontSpec]("pygame.Font")
	t := fontType
	t.Unsupported = "metrics set_underline get_underline set_strikethrough underline strikethrough bold italic set_script"
	t.Define(interp.Slots{})
	t.Constructor("Font(name=None, size=12)", func(in *machine, a []value) value {
		var spec fontSpec
		switch name, _ := a[0].Or(interp.None).Text(); {
		case name == pygameFontFile: // at its true size, unlike the default
			return newFont(in, spec, interp.Int((canvas.Whole(in.ToFloat(a[1].Or(interp.Int(12))))*16+10)/11))
		case a[0].Given():
			spec.file = findFont(in, a[0], interp.FileNotFoundError)
		}
		return newFont(in, spec, a[1].Or(interp.Int(12)))
	})
	spec := func(v value) *fontSpec { return v.Object().(*fontSpec) }
	t.Method("render(text, antialias, color, background=None)", func(in *machine, a []value) value {
		return renderText(in, spec(a[0]).open(in), in.ToText(a[1], "text"), a[3], a[4])
	})
	t.Method("size(text, /)", func(in *machine, a []value) value {
		font := spec(a[0]).open(in)
		return newPixel(in, image.Pt(font.Width(in, in.ToText(a[1], "text")), font.Height))
	})
	measure := func(name string, get func(f canvas.Font) int) {
		t.Method(name+"()", func(in *machine, a []value) value { return interp.Int(get(spec(a[0]).open(in))) })
	}
	measure("get_height", func(f canvas.Font) int { return f.Height })
	measure("get_linesize", func(f canvas.Font) int { return f.LineHeight })
	measure("get_ascent", func(f canvas.Font) int { return f.Ascent })
	measure("get_descent", func(f canvas.Font) int { return f.Ascent - f.Height })
	t.Method("set_bold(bold, /)", func(in *machine, a []value) value {
		spec(a[0]).bold = in.Truth(a[1])
		return interp.None
	})
	t.Method("set_italic(italic, /)", func(in *machine, a []value) value {
		spec(a[0]).italic = in.Truth(a[1])
		return interp.None
	})

	m := module("pygame.font")
	m.Unsupported = "get_fonts match_font"
	m.Set("Font", interp.Of(t))
	m.Func("init()", doNothing)
	m.Func("quit()", doNothing)
	m.Func("get_init()", func(*machine, []value) value { return interp.True })
	m.Func("get_default_font()", func(in *machine, _ []value) value { return in.NewStr(pygameFontFile) })
	m.Func("SysFont(name, size, bold=False, italic=False)", func(in *machine, a []value) value {
		spec := fontSpec{bold: in.Truth(a[2].Or(interp.False)), italic: in.Truth(a[3].Or(interp.False))}
		if a[0].Given() {
			spec.family = toFamily(in, a[0])
		}
		return newFont(in, spec, a[1])
	})
}

// pygameFontFile is the name of pygame's default font.
const pygameFontFile = "freesansbold.ttf"

func renderText(in *machine, font canvas.Font, text string, color, background value) value {
	size := image.Pt(font.Width(in, text), font.Height)
	checkSize(in, size)
	s := canvas.New(in, size.X, size.Y, true)
	if background.Given() {
		s.Add(in, new(rectObject(s.Bounds(), toSceneColor(in, background).Alpha(1))))
	}
	s.Add(in, new(font.Line(text, 0, 0, float64(size.X), scene.Center, toSceneColor(in, color).Alpha(1))))
	return newSurface(s)
}
