// Package media recognises the image and sound files that a scene may use.
package media

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // the formats of a stage's images
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp" // and two more that pygame loads
	_ "golang.org/x/image/webp"

	"github.com/playfield/playfield/scene"
)

// ErrOversized marks a picture that is refused for its size.
var ErrOversized = errors.New("too large")

// ImageSize returns an image's size from its header, and checks the limit.
func ImageSize(data []byte) (image.Point, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || min(config.Width, config.Height) < 1 {
		return image.Point{}, errors.New("it is not a PNG, JPEG, GIF, BMP or WebP image")
	}
	if max(config.Width, config.Height) > scene.MaxSide {
		return image.Point{}, fmt.Errorf("at %dx%d it is %w; the limit is %d pixels a side", config.Width, config.Height, ErrOversized, scene.MaxSide)
	}
	return image.Pt(config.Width, config.Height), nil
}

// DecodeImage checks an image's size, and only then decodes it.
func DecodeImage(data []byte) (image.Image, error) {
	if _, err := ImageSize(data); err != nil {
		return nil, err
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged (%w)", err)
	}
	return picture, nil
}
