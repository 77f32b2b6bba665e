package vocabulary

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/tiled"
)

// mapPainter draws a map as a script's grids and objs now have it. The file gives the images and the layers' order.
type mapPainter struct {
	*call
	level interp.Value
	m     *host.Map
	looks map[int]scene.Object // each tile at its place in a cell at 0, 0

	layer  *tiled.Layer
	origin scene.Point // where the map's top left is on the screen, for this layer
}

func drawMap(c *call) interp.Value {
	p := mapPainter{call: c, level: c.args[0], looks: map[int]scene.Object{}}
	if state.AsObj(p.level) == nil || c.in.Catch(interp.AttributeError, func() { c.in.GetAttr(p.level, "tile_width") }) != nil {
		c.failArg(0, "a map from tilemap")
	}
	p.m = c.findMap(c.in.Str(c.in.GetAttr(p.level, "file")))
	names := layerNames(p.m)
	if c.hasArg(3) && !slices.Contains(names, c.stringArg(3)) {
		c.fail(fault.New("The map has no layer called "+textfmt.Quote(c.stringArg(3))+".",
			fault.Suggest(c.stringArg(3), names, "%q", "Choose from "+strings.Join(names[:min(len(names), 60)], ", ")+".")))
	}
	at := scene.Point{X: clampPixels(c.floatArgOr(1, 0)), Y: clampPixels(c.floatArgOr(2, 0))}
	for i, name := range names {
		p.layer = &p.m.Layers[i]
		if c.hasArg(3) && name != c.stringArg(3) || !c.hasArg(3) && !p.layer.Visible {
			continue
		}
		p.origin = p.scrolled(at)
		switch p.layer.Kind {
		case tiled.TileLayer:
			p.drawCells(name)
		case tiled.ObjectLayer:
			p.drawObjects(name)
		case tiled.ImageLayer:
			p.drawBackdrop()
		case tiled.Group:
		}
	}
	return none
}

// scrolled applies the camera and the layer's parallax.
func (p *mapPainter) scrolled(at scene.Point) scene.Point {
	axis := func(at, camera, factor, parallaxOrigin float64, screen, origin int) float64 {
		centre := camera + float64(screen)/2 - at + float64(origin) // of the view, in the file's pixels
		return clampPixels(math.Round(at - camera + float64((centre-parallaxOrigin)*(1-factor))))
	}
	return scene.Point{
		X: axis(at.X, p.Camera.X, p.layer.Parallax.X, p.m.ParallaxOrigin.X, p.Width, mapOrigin(p.m).X),
		Y: axis(at.Y, p.Camera.Y, p.layer.Parallax.Y, p.m.ParallaxOrigin.Y, p.Height, mapOrigin(p.m).Y),
	}
}

// picture returns a part of an image at its own size.
func (p *mapPainter) picture(part tiled.Image) scene.Object {
	file, f := p.MapImage(p.m, part)
	p.fail(f)
	whole := image.Rectangle{Max: p.Graphics().Images[file]}
	region := cmp.Or(part.Region, whole)
	if !region.In(whole) {
		p.fail(fault.New(textfmt.Quote(file)+" is smaller than the map says.", "Open the map and its tileset in Tiled, and save them again."))
	}
	o := scene.Image(file, 0, 0, region.Dx(), region.Dy())
	o.Source = scene.Region{X: region.Min.X, Y: region.Min.Y, Width: region.Dx(), Height: region.Dy()}
	return o
}

func (p *mapPainter) look(tile interp.Value) scene.Object {
	id := -1
	if tile.IsInt() && tile.Int64() < 1<<28 {
		id = int(tile.Int64())
	}
	if o, known := p.looks[id]; known {
		return o
	}
	p.in.Step(200)
	info := p.m.Info(tiled.Tile(max(id, 0)))
	if info.Image.Path == "" {
		p.fail(fault.New(fmt.Sprintf("The map would show the tile %s, which is in none of its tilesets.", p.summary(tile)),
			"A cell holds a tile's number, as the map's other cells do, or 0 for none."))
	}
	o := p.picture(info.Image)
	if info.Size != (image.Point{}) {
		o = o.Sized(info.Size.X, info.Size.Y)
	}
	o.X, o.Y = info.Offset.X, info.Offset.Y+float64(p.m.TileHeight)-o.Height
	p.looks[id] = o
	return o
}

// show adds an object whose position is in the map, unless it is off the screen.
func (p *mapPainter) show(o scene.Object) {
	o.X, o.Y = o.X+p.origin.X, o.Y+p.origin.Y
	reach := o.Width + o.Height
	if o.X+reach > 0 && o.Y+reach > 0 && o.X-reach < float64(p.Width) && o.Y-reach < float64(p.Height) {
		p.addObject(new(o.Faded(1 - float64(p.layer.Tint.A)/255)))
	}
}

func (p *mapPainter) drawCells(name string) {
	const overhang = 1024 // by how many pixels a large tile may stick out of its cell, and still be found
	board, isGrid := p.in.CallMethod(p.in.GetAttr(p.level, "layers"), "get", p.in.NewStr(name)).Object().(*state.Grid)
	if !isGrid { // the script has removed it
		return
	}
	span := func(origin float64, size, screen, count int) (first, end int) {
		return max(int((-origin-overhang)/float64(size)), 0), min(int((float64(screen)-origin+overhang)/float64(size))+1, count)
	}
	left, right := span(p.origin.X+p.layer.OffsetX, max(p.m.TileWidth, 1), p.Width, board.Width)
	top, bottom := span(p.origin.Y+p.layer.OffsetY, max(p.m.TileHeight, 1), p.Height, board.Height)
	for y := top; y < bottom && left < right; y++ {
		p.in.Step(right - left)
		for x, cell := range board.Row(y)[left:right] {
			if cell != state.Empty {
				p.drawCell(left+x, y, cell)
			}
		}
	}
}

func (p *mapPainter) drawCell(x, y int, cell interp.Value) {
	p.in.Step(4)
	o := p.look(cell)
	o.X, o.Y = o.X+float64(x*p.m.TileWidth)+p.layer.OffsetX, o.Y+float64(y*p.m.TileHeight)+p.layer.OffsetY
	// A grid holds no flips. A cell keeps those of the file for as long as it has the same tile.
	place := tiled.Cell{X: x + p.m.Cells.Min.X, Y: y + p.m.Cells.Min.Y}
	i, found := slices.BinarySearchFunc(p.layer.Cells, place, func(a, b tiled.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	if found && interp.Int(p.layer.Cells[i].Tile.ID()) == cell {
		tile := p.layer.Cells[i].Tile
		o.FlipX, o.FlipY = tile.FlipX(), tile.FlipY()
		if tile.FlipDiagonal() {
			o.Angle, o.FlipX, o.FlipY = math.Pi/2, !tile.FlipY(), tile.FlipX()
			o.Y += o.Height - o.Width
		}
	}
	p.show(o)
}

func (p *mapPainter) drawObjects(layer string) {
	for _, object := range p.in.Collect(p.in.GetAttr(p.level, "objects")) {
		get := func(field string) interp.Value { return p.in.GetAttr(object, field) }
		number := func(field string) float64 {
			n, ok := asFloat(p.in, get(field))
			if !ok || !finite(n) {
				p.fail(fault.New("The "+field+" of one of the map's objects is "+p.summary(get(field))+".", "It must be a number."))
			}
			return clampPixels(n)
		}
		p.in.Step(10)
		if name, _ := get("layer").Text(); name != layer || get("tile") == state.Empty || !p.in.Truth(get("visible")) {
			continue
		}
		o := p.look(get("tile")).Flipped(p.in.Truth(get("flip")), p.in.Truth(get("flip_y")))
		o.X, o.Y, o.Width, o.Height = number("x"), number("y"), max(number("w"), 0), max(number("h"), 0)
		p.show(turned(o, number("angle")))
	}
}

func (p *mapPainter) drawBackdrop() {
	if p.layer.Image.Path == "" {
		return
	}
	o := p.picture(tiled.Image{Path: p.layer.Image.Path})
	// places returns where the copies go along one axis.
	places := func(at, origin, size float64, screen int, repeats bool) (list []float64) {
		if !repeats {
			return []float64{at}
		}
		for at -= float64(math.Ceil((at+origin)/size) * size); at+origin < float64(screen); at += size {
			list = append(list, at)
		}
		return list
	}
	across := places(p.layer.OffsetX-float64(mapOrigin(p.m).X), p.origin.X, o.Width, p.Width, p.layer.RepeatX)
	for _, o.Y = range places(p.layer.OffsetY-float64(mapOrigin(p.m).Y), p.origin.Y, o.Height, p.Height, p.layer.RepeatY) {
		p.in.Step(len(across))
		for _, o.X = range across {
			p.show(o)
		}
	}
}
