//go:build !slim

package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"
)

// UnmarshalJSON reads MLGame's init data, of version 10.4.2 or later. Assets get
// their paths, and no data. An error names the field at fault.
func (s *Stage) UnmarshalJSON(data []byte) error {
	var top, surface fields
	if err := top.read(gjson.ParseBytes(data)); err != nil {
		return err
	}
	if err := surface.read(top.get("scene")); err != nil {
		return within("scene", err)
	}
	surface.need("width")
	surface.need("height")
	width, height := surface.number("width"), surface.number("height")
	if surface.err == nil && !(min(width, height) >= 1 && max(width, height) <= MaxSide) {
		return fmt.Errorf("scene: the size is %vx%v; the limit is 1 to %d pixels a side", width, height, MaxSide)
	}
	*s = Stage{Width: int(width), Height: int(height), Color: RGB(0), Bias: Point{X: surface.optional("bias_x"), Y: surface.optional("bias_y")}}
	if surface.has("color") {
		s.Color = surface.color()
	}
	if surface.err != nil {
		return within("scene", surface.err)
	}
	lists := map[string]*[]Asset{"image": &s.Images, "sound": &s.Sounds, "music": &s.Music}
	for _, key := range []string{"assets", "sounds", "musics"} {
		top.each(key, func(entry *fields) {
			if kind := entry.text("type"); lists[kind] != nil {
				*lists[kind] = append(*lists[kind], Asset{ID: entry.text(kind + "_id"), Path: entry.get("file_path").Str})
			}
		})
	}
	top.layer("background", &s.Background, MaxObjects)
	return top.err
}

// UnmarshalJSON reads MLGame's frame data, of version 10.4.2 or later, reusing
// the frame's memory. An object of an unknown type keeps only its Kind and Name.
// An error names the field at fault.
func (f *Frame) UnmarshalJSON(data []byte) error {
	f.Reset()
	var top, info fields
	if err := top.read(gjson.ParseBytes(data)); err != nil {
		return err
	}
	if top.has("frame") || !slices.ContainsFunc(layerNames[:], top.has) {
		f.Number = whole(top.number("frame"))
	}
	room := MaxObjects
	for i, layer := range f.Layers() {
		top.layer(layerNames[i], layer, room)
		room -= len(*layer)
	}
	if top.has("game_sys_info") {
		if info.err = info.read(top.get("game_sys_info")); info.has("view_center_coordinate") {
			var bias [2]float64
			info.numbers("view_center_coordinate", bias[:])
			f.Bias, f.HasBias = Point{X: bias[0], Y: bias[1]}, true
		}
		top.fail("game_sys_info", info.err)
	}
	top.each("musics", func(entry *fields) { f.Music = entry.text("music_id") })
	top.each("sounds", func(entry *fields) { f.Sounds = append(f.Sounds, entry.text("sound_id")) })
	return top.err
}

func (f *fields) layer(key string, layer *Layer, room int) {
	f.each(key, func(entry *fields) {
		if len(*layer) == room {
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
		o.Width, o.Color = f.number("width"), f.color()
	case KindPolygon, KindOutline:
		f.need("points")
		f.each("points", func(p *fields) { o.Points = append(o.Points, Point{X: p.number("x"), Y: p.number("y")}) })
		o.Color = f.color()
	case KindCircle:
		o.X, o.Y, o.Radius, o.Color = f.number("x"), f.number("y"), f.number("radius"), f.color()
	case KindImage:
		f.picture(&o)
		o.Angle, o.FlipX, o.FlipY, o.Centered = f.optional("angle"), f.get("flip_x").Bool(), f.get("flip_y").Bool(), f.get("centered").Bool()
	case KindTiles:
		f.need("source")
		f.picture(&o)
		f.tiles(&o)
	case KindText:
		f.label(&o)
	}
	return o
}

func (f *fields) box(o *Object) {
	o.X, o.Y, o.Width, o.Height = f.number("x"), f.number("y"), f.number("width"), f.number("height")
}

func (f *fields) picture(o *Object) {
	o.Image = f.text("image_id")
	f.box(o)
	if f.has("source") {
		var r [4]float64
		f.numbers("source", r[:])
		o.Source = Region{X: whole(r[0]), Y: whole(r[1]), Width: whole(r[2]), Height: whole(r[3])}
	}
	*o = o.Faded(f.optional("fade"))
}

func (f *fields) tiles(o *Object) {
	if o.Columns = whole(f.number("columns")); o.Columns < 1 {
		f.fail("columns", errors.New("it must be 1 or more"))
	}
	f.need("cells")
	f.items("cells", func(cell gjson.Result) error {
		if cell.Type != gjson.Number || cell.Num < 0 || cell.Num > 0xffff {
			return mismatch("a number from 0 to 65535", cell)
		}
		o.Cells = append(o.Cells, Tile(cell.Num))
		return nil
	})
}

func (f *fields) label(o *Object) {
	o.Text, o.X, o.Y, o.Color = f.text("content"), f.number("x"), f.number("y"), f.color()
	o.Font = Font{Size: 24, Family: "Arial"} // as MLGame's helper has it
	if f.has("font-style") {
		var err error
		o.Font, err = parseFont(f.text("font-style"))
		f.fail("font-style", err)
	}
	if f.has("align") {
		i := slices.Index(alignNames, f.text("align"))
		if o.Align = Align(max(i, 0)); i < 0 {
			f.fail("align", mismatch(`"left", "center" or "right"`, f.get("align")))
		}
	}
	*o = o.Faded(f.optional("fade"))
}

// whole cuts a number towards zero, the same on every platform.
func whole(v float64) int { return int(min(max(v, -1<<30), 1<<30)) }
