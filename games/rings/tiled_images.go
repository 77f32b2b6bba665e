//go:build !js

package rings

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // the formats of a tileset's images
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp" // and two more that Tiled reads
	_ "golang.org/x/image/webp"

	"github.com/playfield/playfield/tiled"
)

// maxImagePixels limits all of a map's images together.
const maxImagePixels = 100_000_000

type imageKey struct {
	path        string
	transparent color.NRGBA
}

// image returns the part of an image that the map names. If there is none, or it cannot be
// used, it returns nil.
func (im *importer) image(source tiled.Image) *image.NRGBA {
	key := imageKey{source.Path, source.Transparent}
	whole, tried := im.images[key]
	if !tried && source.Path != "" {
		var err error
		whole, err = im.decode(key)
		if err != nil {
			im.warnings.add(fmt.Sprintf("the image %q is not drawn: %v", source.Path, err))
		}
		im.images[key] = whole
	}
	switch {
	case whole == nil || source.Region.Empty():
		return whole
	case !source.Region.In(whole.Rect):
		im.warnings.add(fmt.Sprintf("the image %q is smaller than the map says, so some of it is not drawn; save the map and its tilesets again from Tiled", source.Path))
		return nil
	}
	part, _ := whole.SubImage(source.Region).(*image.NRGBA)
	return part
}

func (im *importer) decode(key imageKey) (*image.NRGBA, error) {
	data, err := im.read(key.path)
	if err != nil {
		return nil, err
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("it is not a PNG, JPEG, GIF, BMP or WebP file; save it as a PNG")
	}
	if size.Width > (maxImagePixels-im.pixels)/max(size.Height, 1) {
		return nil, fmt.Errorf("the map's images have more than the limit of %d million pixels; use smaller ones", maxImagePixels/1_000_000)
	}
	im.pixels += size.Width * size.Height
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%w; save it again as a PNG", err)
	}
	whole := image.NewNRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(whole, whole.Rect, decoded, decoded.Bounds().Min, draw.Src)
	if c := key.transparent; c.A == 255 {
		for i := 0; i < len(whole.Pix); i += 4 {
			if [3]uint8(whole.Pix[i:]) == [3]uint8{c.R, c.G, c.B} {
				whole.Pix[i+3] = 0
			}
		}
	}
	return whole, nil
}
