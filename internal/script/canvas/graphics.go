package canvas

import (
	"bytes"
	"image"
	"maps"
	"slices"
	"sync"

	"golang.org/x/image/font/gofont/gobold"

	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/render/typeface"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/scene"
)

// Graphics holds a script's images and fonts. It is safe for concurrent use.
type Graphics struct {
	Images map[string]image.Point // their sizes, by file
	Fonts  map[string]*typeface.Typeface

	source      *source.Source
	compositors sync.Pool // each keeps the images that it has decoded

	lock   sync.Mutex
	opaque map[imagePart]bool
}

// Host is what this package needs of an interpreter's host.
type Host interface {
	Graphics() *Graphics
	// Backdrop returns the stage's colour.
	Backdrop() scene.Color
}

func graphicsOf(in *interp.Interp) *Graphics { return in.Host().(Host).Graphics() }

// NewGraphics indexes a source's images and fonts.
func NewGraphics(src *source.Source) *Graphics {
	g := &Graphics{Images: map[string]image.Point{}, Fonts: map[string]*typeface.Typeface{}, source: src, opaque: map[imagePart]bool{}}
	for name, data := range src.Media {
		switch source.KindOf(name) {
		case source.Image:
			if size, err := media.ImageSize(data); err == nil {
				g.Images[name] = size
			}
		case source.Font:
			if face, err := typeface.Parse(data); err == nil {
				g.Fonts[name] = face
			}
		default:
		}
	}
	g.compositors.New = func() any { return raster.NewCompositor(g.Stage()) }
	return g
}

// Stage returns a stage that has only the images and the fonts.
func (g *Graphics) Stage() scene.Stage {
	stage := scene.Stage{Images: []scene.Asset{stock.Atlas()}}
	for _, name := range slices.Sorted(maps.Keys(g.Images)) {
		stage.Images = append(stage.Images, scene.Asset{ID: name, Data: g.source.Media[name]})
	}
	if source.IsPython(g.source.Main) {
		stage.Fonts = []scene.Asset{{ID: defaultFamily, Data: gobold.TTF}}
	}
	for _, name := range slices.Sorted(maps.Keys(g.Fonts)) {
		stage.Fonts = append(stage.Fonts, scene.Asset{ID: name, Data: g.source.Media[name]})
	}
	return stage
}

func (g *Graphics) withCompositor(use func(c *raster.Compositor)) {
	c := g.compositors.Get().(*raster.Compositor)
	use(c)
	g.compositors.Put(c)
}

// pixels returns an image, which must not be changed, or nil.
func (g *Graphics) pixels(id string) (picture *image.RGBA) {
	g.withCompositor(func(c *raster.Compositor) { picture = c.Image(id) })
	return picture
}

const jpegSignature = "\xff\xd8\xff"

type imagePart struct {
	id     string
	region scene.Region
}

// isOpaque reports whether a part of an image hides all that is behind it.
func (g *Graphics) isOpaque(part imagePart) bool {
	const maxCached = 10_000
	if bytes.HasPrefix(g.source.Media[part.id], []byte(jpegSignature)) { // it has no alpha, and a photo takes seconds to decode
		return true
	}
	g.lock.Lock()
	opaque, known := g.opaque[part]
	g.lock.Unlock()
	if known {
		return opaque
	}
	if picture := g.pixels(part.id); picture != nil {
		if part.region != (scene.Region{}) {
			picture = picture.SubImage(rectangleOf(part.region)).(*image.RGBA)
		}
		opaque = picture.Opaque()
	}
	g.lock.Lock()
	defer g.lock.Unlock()
	if len(g.opaque) == maxCached {
		clear(g.opaque)
	}
	g.opaque[part] = opaque
	return opaque
}

func rectangleOf(r scene.Region) image.Rectangle {
	return image.Rectangle{Min: image.Pt(r.X, r.Y), Max: image.Pt(r.X+r.Width, r.Y+r.Height)}
}

func regionOf(r image.Rectangle) scene.Region {
	return scene.Region{X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy()}
}
