// Package media decodes the image files that a scene may use, and checks its sound files.
// A file's content decides its format. An error gives the cause and, after a semicolon,
// the remedy.
package media

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"golang.org/x/image/webp"

	"github.com/playfield/playfield/internal/render/media/container"
	"github.com/playfield/playfield/scene"
)

// ErrOversized marks a picture that is refused for its size.
var ErrOversized = errors.New("too large")

// imageFormat reads one format. The bounds of a decoded image are its place on the canvas,
// which an animation's first frame need not fill.
type imageFormat struct {
	name   string
	config func(data []byte) (image.Config, error)
	decode func(data []byte) (image.Image, error)
}

func fromBytes[T any](read func(io.Reader) (T, error)) func([]byte) (T, error) {
	return func(data []byte) (T, error) { return read(bytes.NewReader(data)) }
}

func formatOf(data []byte) (imageFormat, error) {
	switch {
	case hasPrefix(data, container.PNGSignature):
		return imageFormat{"PNG", fromBytes(png.DecodeConfig), fromBytes(png.Decode)}, nil
	case hasPrefix(data, container.JPEGSignature):
		return imageFormat{"JPEG", jpegConfig, fromBytes(jpeg.Decode)}, nil
	case hasPrefix(data, "GIF8"):
		return imageFormat{"GIF", fromBytes(gif.DecodeConfig), fromBytes(gif.Decode)}, nil
	case container.IsRIFF(data, "WEBP"):
		return imageFormat{"WebP", fromBytes(webp.DecodeConfig), decodeWebP}, nil
	case isBMP(data):
		return imageFormat{"BMP", bmpConfig, decodeBMP}, nil
	}
	return imageFormat{}, wrongFormat(data, "a PNG, JPEG, GIF, BMP or WebP image", "export it as PNG or JPEG from an image editor")
}

// unsupportedError names a valid feature of a format that the decoder lacks.
type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }

// explain words a decoder's error for the file's owner.
func (f imageFormat) explain(err error) error {
	const remedy = "open it in an image editor and export it as PNG"
	if feature, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		err = unsupportedError("an unusual feature (" + string(feature) + ")")
	}
	if feature, ok := errors.AsType[unsupportedError](err); ok {
		return fmt.Errorf("it is a %s image with %w, which Playfield cannot read; %s", f.name, feature, remedy)
	}
	// The decoders report an early end in these ways, mostly as text alone.
	for _, sign := range []string{"EOF", "short Huffman data", "not enough", "short chunk"} {
		if strings.Contains(err.Error(), sign) {
			return fmt.Errorf("the %s image is truncated: it ends too soon; copy or download it again", f.name)
		}
	}
	return fmt.Errorf("the %s image is damaged (%w); copy or download it again, or %s", f.name, err, remedy)
}

// jpegConfig names the coding processes that the decoder would only call unknown.
func jpegConfig(data []byte) (image.Config, error) {
	for marker, segment := range container.Segments(data) {
		switch marker {
		case 0xc0, 0xc1, 0xc2:
			if len(segment) > 4 && segment[4] == 12 {
				return image.Config{}, unsupportedError("12 bits a sample")
			}
		case 0xc3, 0xf7:
			return image.Config{}, unsupportedError("lossless coding")
		case 0xc9, 0xca, 0xcb:
			return image.Config{}, unsupportedError("arithmetic coding")
		}
	}
	return jpeg.DecodeConfig(bytes.NewReader(data))
}

// imageFile is a stripped file whose header has been checked.
type imageFile struct {
	format      imageFormat
	data        []byte
	size        image.Point // as stored
	orientation container.Orientation
}

func openImage(data []byte) (imageFile, error) {
	format, err := formatOf(data)
	if err != nil {
		return imageFile{}, err
	}
	data, orientation := container.Strip(data)
	config, err := format.config(data)
	switch {
	case err != nil:
		return imageFile{}, format.explain(err)
	case min(config.Width, config.Height) < 1:
		return imageFile{}, format.explain(errors.New("it has no pixels"))
	case max(config.Width, config.Height) > scene.MaxSide:
		return imageFile{}, fmt.Errorf("at %dx%d it is %w; scale it down, as the limit is %d pixels a side", config.Width, config.Height, ErrOversized, scene.MaxSide)
	}
	return imageFile{format, data, image.Pt(config.Width, config.Height), orientation}, nil
}

func (f imageFile) uprightSize() image.Point {
	if f.orientation.Transpose {
		return image.Pt(f.size.Y, f.size.X)
	}
	return f.size
}

// ImageSize returns an image's upright size from its header, and checks the limit.
func ImageSize(data []byte) (image.Point, error) {
	file, err := openImage(data)
	return file.uprightSize(), err
}

// DecodeImage checks an image's size, and only then decodes it and turns it upright. An
// animation gives its first frame. Colour profiles and gamma are not applied.
func DecodeImage(data []byte) (*image.RGBA, error) {
	file, err := openImage(data)
	if err != nil {
		return nil, err
	}
	frame, err := file.format.decode(file.data)
	if err != nil {
		return nil, file.format.explain(err)
	}
	canvas := image.NewRGBA(image.Rectangle{Max: file.size})
	draw.Draw(canvas, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return file.turnUpright(canvas), nil
}

func (f imageFile) turnUpright(stored *image.RGBA) *image.RGBA {
	if f.orientation == (container.Orientation{}) {
		return stored
	}
	size := f.uprightSize()
	upright := image.NewRGBA(image.Rectangle{Max: size})
	for y := range f.size.Y {
		for x := range f.size.X {
			toX, toY := x, y
			if f.orientation.Transpose {
				toX, toY = y, x
			}
			if f.orientation.FlipX {
				toX = size.X - 1 - toX
			}
			if f.orientation.FlipY {
				toY = size.Y - 1 - toY
			}
			upright.SetRGBA(toX, toY, stored.RGBAAt(x, y))
		}
	}
	return upright
}
