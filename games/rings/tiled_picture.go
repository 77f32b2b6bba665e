//go:build !js

package rings

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/playfield/playfield/scene"
)

// maxPictureBytes limits a level's sheets, so that its recording can be opened on the page.
const maxPictureBytes = 6 << 20

var errPictureTooLarge = errors.New("it has too much detail; use fewer or smaller images, or make the map smaller")

// hasOwnArt reports whether an item is drawn with its tile's image.
func (im *importer) hasOwnArt(it *item) bool {
	if it.kind == nil || it.kind.builtIn || !it.visible || it.entity != noEntity && !it.entity.canBePictured() {
		return false
	}
	if !it.kind.loaded {
		it.kind.art, it.kind.loaded = im.image(it.kind.Image), true
	}
	return it.kind.art != nil
}

// isPictured reports whether an item is in the level's picture.
func (im *importer) isPictured(it *item) bool {
	return len(im.level.picture.planes) > 0 && im.hasOwnArt(it)
}

// paint gives the level the map's own picture, if it has one.
func (im *importer) paint() {
	planes, err := im.planes()
	if err != nil {
		im.warnings.add(fmt.Sprintf("the map is drawn in Rings' art and without its scenery, because %v", err))
	} else if c := im.Background; len(planes) > 0 {
		im.level.picture = picture{planes: planes, background: scene.Color{R: c.R, G: c.G, B: c.B, A: c.A}}
	}
}

// planes flattens each run of layers that scroll together.
func (im *importer) planes() (planes []plane, err error) {
	cells, size := 0, 0
	front := false
	for i := 0; i < len(im.layers); {
		p := im.planeFor(&im.layers[i], front)
		front = p.front
		if float64(p.bounds.Dx())*float64(p.bounds.Dy()) > float64(maxPlaneCells-cells) {
			return nil, errPictureTooLarge
		}
		c := newCompositor(p)
		for ; i < len(im.layers); i++ {
			if next := im.planeFor(&im.layers[i], front); next.front != p.front || next.parallax != p.parallax {
				break
			}
			im.paintLayer(c, &im.layers[i])
		}
		p, err = c.finish()
		if err != nil {
			return nil, err
		}
		if p.tiles != nil {
			planes = append(planes, p)
			cells += len(p.tiles)
			size += len(p.sheet.Data)
		}
		if size > maxPictureBytes || len(planes) > maxPlanes {
			return nil, errPictureTooLarge
		}
	}
	return planes, nil
}

// planeFor returns an empty plane for a layer, as large as the part of it that can be seen.
// Once a layer is in front of the runner, so are those above it.
func (im *importer) planeFor(l *mapLayer, front bool) plane {
	whole := func(n float64) int { return int(min(max(math.Round(n), -1e6), 1e6)) }
	p := plane{front: front || l.front && l.Visible, parallax: image.Pt(whole(l.Parallax.X*parallaxUnit), whole(l.Parallax.Y*parallaxUnit)), bounds: im.level.Bounds()}
	if p.parallax == image.Pt(parallaxUnit, parallaxUnit) {
		return p
	}
	origin := im.ParallaxOrigin
	p.origin = image.Pt(whole(origin.X*cellSize/float64(im.TileWidth)), whole(origin.Y*cellSize/float64(im.TileHeight))).Sub(im.origin.Mul(cellSize))
	p.bounds = image.Rectangle{}
	for _, centre := range []image.Point{{}, im.level.Bounds().Max.Mul(cellSize)} {
		seen := centre.Sub(p.shift(centre))
		p.bounds = p.bounds.Union(cellArea(image.Pt(cellOf(seen.X), cellOf(seen.Y))).Inset(-cellOf(skyWidth)/2 - 1))
	}
	return p
}

func (im *importer) paintLayer(c *compositor, l *mapLayer) {
	place := func(picture *image.NRGBA, f frame) {
		f.corner = vec{X: f.corner.X - float64(im.origin.X*cellSize), Y: f.corner.Y - float64(im.origin.Y*cellSize)}
		c.draw(picture, f, l.Tint)
	}
	im.layerItems(l, func(it item) bool {
		if im.hasOwnArt(&it) {
			place(it.kind.art, im.imageFrame(&it))
		}
		return c.err == nil
	})
	if !l.Visible {
		return
	}
	source := l.Image
	source.Region = image.Rectangle{} // Tiled draws the file at its present size
	picture := im.image(source)
	if picture == nil || picture.Rect.Empty() {
		return
	}
	f := frameOf(im.scaled(l, vec{}), im.scaled(l, vec{X: float64(picture.Rect.Dx())}), im.scaled(l, vec{Y: float64(picture.Rect.Dy())}))
	seen := c.plane.bounds.Add(im.origin)
	copies := func(repeats bool, low, high int, corner, size float64) (first, last float64) {
		if !repeats {
			return 0, 0
		}
		return math.Floor((float64(low*cellSize) - corner) / size), math.Floor((float64(high*cellSize) - corner) / size)
	}
	left, right := copies(l.RepeatX, seen.Min.X, seen.Max.X, f.corner.X, f.across.X)
	top, bottom := copies(l.RepeatY, seen.Min.Y, seen.Max.Y, f.corner.Y, f.down.Y)
	for v := top; v <= bottom && c.err == nil; v++ {
		for u := left; u <= right && c.err == nil; u++ {
			place(picture, frame{f.at(u, v), f.across, f.down})
		}
	}
}
