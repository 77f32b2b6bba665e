//go:build !slim

package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tidwall/gjson"
)

// UnmarshalJSON reads MLGame's init data, of version 10.4.2 or later. Assets get
// their paths, and no data. An error names the field at fault.
func (s *Stage) UnmarshalJSON(data []byte) error {
	var root, surface fields
	if err := root.read(gjson.ParseBytes(data)); err != nil {
		return err
	}
	if err := surface.read(root.get("scene")); err != nil {
		return inField("scene", err)
	}
	surface.require("width")
	surface.require("height")
	width, height := surface.number("width"), surface.number("height")
	if surface.err == nil && !(min(width, height) >= 1 && max(width, height) <= MaxSide) {
		return fmt.Errorf("scene: the size is %vx%v; the limit is 1 to %d pixels a side", width, height, MaxSide)
	}
	*s = Stage{Width: int(width), Height: int(height), Color: RGB(0), Bias: Point{X: surface.finite("bias_x"), Y: surface.finite("bias_y")}}
	s.PixelArt, s.Turned = surface.flag("pixel_art"), surface.flag("turned")
	if surface.has("color") {
		s.Color = surface.color()
	}
	if surface.err != nil {
		return inField("scene", surface.err)
	}
	lists := map[string]*[]Asset{"image": &s.Images, "sound": &s.Sounds, "music": &s.Music, "font": &s.Fonts}
	for _, key := range []string{"assets", "sounds", "musics", "fonts"} {
		root.each(key, func(entry *fields) {
			if kind := entry.text("type"); lists[kind] != nil {
				*lists[kind] = append(*lists[kind], Asset{ID: entry.text(kind + "_id"), Path: entry.get("file_path").Str})
			}
		})
	}
	root.layer("background", &s.Background, MaxObjects)
	return root.err
}

// UnmarshalJSON reads MLGame's frame data, of version 10.4.2 or later, reusing
// the frame's memory. An object of an unknown type keeps only its Kind and Name.
// An error names the field at fault.
func (f *Frame) UnmarshalJSON(data []byte) error {
	f.Reset()
	var root, info fields
	if err := root.read(gjson.ParseBytes(data)); err != nil {
		return err
	}
	if root.has("frame") || !slices.ContainsFunc(layerNames[:], root.has) {
		f.Number = truncate(root.number("frame"))
	}
	remaining := MaxObjects
	for i, layer := range f.Layers() {
		root.layer(layerNames[i], layer, remaining)
		remaining -= len(*layer)
	}
	if root.has("game_sys_info") {
		info.err = info.read(root.get("game_sys_info"))
		if info.has("view_center_coordinate") {
			var bias [2]float64
			info.numbers("view_center_coordinate", bias[:])
			f.Bias, f.HasBias = Point{X: bias[0], Y: bias[1]}, true
		}
		root.fail("game_sys_info", info.err)
	}
	root.each("musics", func(entry *fields) { f.Music = entry.text("music_id") })
	root.each("sounds", func(entry *fields) { f.Sounds = append(f.Sounds, entry.text("sound_id")) })
	root.each("voices", func(entry *fields) { f.Voices = append(f.Voices, entry.voice()) })
	f.Bitmaps = root.bitmaps()
	return root.err
}

func (f *fields) layer(key string, layer *Layer, remaining int) {
	f.each(key, func(entry *fields) {
		if len(*layer) == remaining {
			entry.err = fmt.Errorf("there are more objects than the limit of %d", MaxObjects)
			return
		}
		*layer = append(*layer, entry.object())
	})
}

func (f *fields) object() Object {
	o := Object{Kind: Kind(f.text("type")), Name: f.get("name").String()}
	switch o.Kind {
	case KindRect:
		f.box(&o)
		o.Color = f.color()
	case KindLine:
		o.X, o.Y, o.X2, o.Y2 = f.number("x1"), f.number("y1"), f.number("x2"), f.number("y2")
		o.Width = f.number("width")
		o.Color = f.color()
	case KindPolygon, KindOutline:
		f.require("points")
		f.each("points", func(p *fields) { o.Points = append(o.Points, Point{X: p.number("x"), Y: p.number("y")}) })
		o.Color = f.color()
	case KindCircle:
		o.X = f.number("x")
		o.Y = f.number("y")
		o.Radius = f.number("radius")
		o.Color = f.color()
	case KindImage:
		f.picture(&o)
		o.Angle = f.optional("angle")
		o.FlipX = f.flag("flip_x")
		o.FlipY = f.flag("flip_y")
		o.Centered = f.flag("centered")
	case KindTiles:
		f.require("source")
		f.picture(&o)
		f.tiles(&o)
	case KindText:
		f.label(&o)
	default:
		return o
	}
	o.Style = f.style()
	return o.Faded(f.finite("fade"))
}

func (f *fields) box(o *Object) {
	o.X, o.Y, o.Width, o.Height = f.number("x"), f.number("y"), f.number("width"), f.number("height")
}

func (f *fields) picture(o *Object) {
	o.Image = f.text("image_id")
	f.box(o)
	o.Source = f.region("source")
}

func (f *fields) tiles(o *Object) {
	f.require("columns")
	o.Columns = truncate(f.finite("columns"))
	if o.Columns < 1 {
		f.fail("columns", errors.New("it must be 1 or more"))
	}
	f.require("cells")
	f.items("cells", func(cell gjson.Result) error {
		if n, err := numberOf(cell); err != nil || n < 0 || n > 0xffff || n != math.Trunc(n) {
			return mismatch("a whole number from 0 to 65535", cell)
		}
		o.Cells = append(o.Cells, Tile(cell.Num))
		return nil
	})
}

func (f *fields) label(o *Object) {
	o.Text = f.text("content")
	o.X = f.number("x")
	o.Y = f.number("y")
	o.Color = f.color()
	o.Font = Font{Size: 24, Family: "Arial"} // the default of MLGame's helper function
	if f.has("font-style") {
		var err error
		o.Font, err = parseFont(f.text("font-style"))
		f.fail("font-style", err)
	}
	if f.has("align") {
		i := slices.Index(alignNames, f.text("align"))
		o.Align = Align(max(i, 0))
		if i < 0 {
			f.fail("align", mismatch(`"left", "center" or "right"`, f.get("align")))
		}
	}
}

// truncate rounds a number towards zero. It clamps first, so that the result is the same on
// every platform.
func truncate(v float64) int { return int(min(max(v, -1<<30), 1<<30)) }
