package scene

import (
	"bytes"
	"encoding/json"
	"image"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Frames are encoded without encoding/json, to avoid allocation: a server encodes thousands a
// second.

// layerNames are the JSON keys of Frame.Layers.
var layerNames = [5]string{"background", "object_list", "toggle", "toggle_with_bias", "foreground"}

// MarshalJSON returns the stage as MLGame's init data. Assets are given by
// their paths; their data is not included.
func (s Stage) MarshalJSON() ([]byte, error) {
	list := func(kind string, assets []Asset) []map[string]any {
		out := make([]map[string]any, len(assets))
		for i, a := range assets {
			out[i] = map[string]any{"type": kind, kind + "_id": a.ID, "file_path": a.Path, "url": ""}
			if kind == "image" {
				size, _, _ := image.DecodeConfig(bytes.NewReader(a.Data)) // only a hint: zero if unknown
				out[i]["width"], out[i]["height"] = size.Width, size.Height
			}
		}
		return out
	}
	surface := map[string]any{
		"width": s.Width, "height": s.Height, "color": s.Color.String(),
		"bias_x": finite(s.Bias.X), "bias_y": finite(s.Bias.Y),
	}
	if s.PixelArt {
		surface["pixel_art"] = true
	}
	if s.Turned {
		surface["turned"] = true
	}
	fields := map[string]any{
		"scene":      surface,
		"assets":     list("image", s.Images),
		"sounds":     list("sound", s.Sounds),
		"musics":     list("music", s.Music),
		"background": json.RawMessage(encoder(nil).layer(s.Background)),
	}
	if len(s.Fonts) > 0 {
		fields["fonts"] = list("font", s.Fonts)
	}
	return json.Marshal(fields)
}

// MarshalJSON returns the frame as MLGame's frame data.
func (f Frame) MarshalJSON() ([]byte, error) { return f.AppendJSON(nil), nil }

// AppendJSON appends what MarshalJSON returns to b.
func (f *Frame) AppendJSON(b []byte) []byte {
	e := encoder(b).raw(`{"frame":`).int(f.Number)
	for i, layer := range f.Layers() {
		e = e.key(layerNames[i]).layer(*layer)
	}
	e = e.raw(`,"user_info":[],"game_sys_info":{`)
	if f.HasBias {
		e = e.raw(`"view_center_coordinate":[`).float(f.Bias.X).raw(",").float(f.Bias.Y).raw("]")
	}
	e = e.raw(`},"musics":[`)
	if f.Music != "" {
		e = e.raw(`{"type":"music","music_id":`).text(f.Music).raw("}")
	}
	e = e.raw(`],"sounds":[`)
	for i, id := range f.Sounds {
		e = e.comma(i).raw(`{"type":"sound","sound_id":`).text(id).raw("}")
	}
	return e.raw("]").voices(f.Voices).bitmaps(f.Bitmaps).raw("}")
}

type encoder []byte

func (e encoder) layer(layer Layer) encoder {
	e = e.raw("[")
	for i := range layer {
		e = e.comma(i).object(&layer[i])
	}
	return e.raw("]")
}

func (e encoder) object(o *Object) encoder {
	e = e.raw(`{"type":`).text(string(o.Kind))
	if o.Name != "" {
		e = e.key("name").text(o.Name)
	}
	switch o.Kind {
	case KindRect:
		e = e.box(o).color(o.Color)
	case KindLine:
		e = e.field("x1", o.X).field("y1", o.Y).field("x2", o.X2).field("y2", o.Y2).field("width", o.Width).color(o.Color)
	case KindPolygon, KindOutline:
		e = e.color(o.Color).key("points").raw("[")
		for i, p := range o.Points {
			e = e.comma(i).raw(`{"x":`).float(p.X).field("y", p.Y).raw("}")
		}
		e = e.raw("]")
	case KindCircle:
		e = e.field("x", o.X).field("y", o.Y).field("radius", o.Radius).color(o.Color)
	case KindImage:
		e = e.picture(o).field("angle", o.Angle).flag("flip_x", o.FlipX).flag("flip_y", o.FlipY).flag("centered", o.Centered)
	case KindTiles:
		e = e.picture(o).key("columns").int(o.Columns).key("cells").raw("[")
		for i, cell := range o.Cells {
			e = e.comma(i).int(int(cell))
		}
		e = e.raw("]")
	case KindText:
		e = e.key("content").text(o.Text).field("x", o.X).field("y", o.Y).color(o.Color).font(o.Font)
		if o.Align == Center || o.Align == Right {
			e = e.key("align").text(alignNames[o.Align])
		}
	}
	if o.Fade != 0 {
		e = e.field("fade", o.Fade)
	}
	if o.Style != nil {
		e = e.style(o.Style)
	}
	return e.raw("}")
}

func (e encoder) box(o *Object) encoder {
	return e.field("x", o.X).field("y", o.Y).field("width", o.Width).field("height", o.Height)
}

func (e encoder) picture(o *Object) encoder {
	e = e.key("image_id").text(o.Image).box(o)
	if o.Source != (Region{}) || o.Kind == KindTiles {
		e = e.region("source", o.Source)
	}
	return e
}

func (e encoder) region(key string, r Region) encoder {
	return e.key(key).raw("[").int(r.X).raw(",").int(r.Y).raw(",").int(r.Width).raw(",").int(r.Height).raw("]")
}

func (e encoder) font(f Font) encoder {
	e = e.raw(`,"font-style":"`)
	if f.Italic {
		e = e.raw("italic ")
	}
	e = e.int(min(max(f.Size, 0), MaxFontSize)).raw("px ").escape(strings.TrimSpace(f.Family))
	if f.Bold {
		e = e.raw(" BOLD")
	}
	return e.raw(`"`)
}

func (e encoder) color(c Color) encoder { return encoder(c.appendHex(e.raw(`,"color":"`))).raw(`"`) }

func (e encoder) flag(key string, on bool) encoder {
	if !on {
		return e
	}
	return e.key(key).raw("true")
}

func (e encoder) field(key string, v float64) encoder { return e.key(key).float(v) }
func (e encoder) key(key string) encoder              { return e.raw(`,"`).raw(key).raw(`":`) }
func (e encoder) raw(s string) encoder                { return append(e, s...) }
func (e encoder) int(n int) encoder                   { return strconv.AppendInt(e, int64(n), 10) }
func (e encoder) text(s string) encoder               { return e.raw(`"`).escape(s).raw(`"`) }

func (e encoder) comma(index int) encoder {
	if index == 0 {
		return e
	}
	return append(e, ',')
}

func (e encoder) float(v float64) encoder {
	if math.Abs(v) < 1<<30 && v == math.Trunc(v) {
		return e.int(int(v))
	}
	return strconv.AppendFloat(e, finite(v), 'g', -1, 64)
}

func (e encoder) escape(s string) encoder {
	const digits = "0123456789abcdef"
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			e = append(e, '\\', byte(r))
		case r < ' ':
			e = append(e.raw(`\u00`), digits[r>>4], digits[r&15])
		default:
			e = utf8.AppendRune(e, r)
		}
	}
	return e
}

// finite replaces NaN and infinity, which JSON cannot hold, with the largest float. Renderers
// treat all of these as off screen.
func finite(v float64) float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return math.Copysign(math.MaxFloat64, v)
	}
	return v
}
