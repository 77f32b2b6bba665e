package scene

import (
	"image"

	"github.com/playfield/playfield/internal/render/runlength"
)

// Bitmap is an image that belongs to one frame, for pixels that a game computes as it runs.
// The picture must not change once it is in use.
type Bitmap struct {
	ID      string
	Picture *image.RGBA // nil tells the page that it is the same as in the previous frame
}

func (e encoder) bitmaps(bitmaps []Bitmap) encoder {
	if len(bitmaps) == 0 {
		return e
	}
	e = e.raw(`,"bitmaps":[`)
	for i, b := range bitmaps {
		e = e.comma(i).raw(`{"image_id":`).text(b.ID)
		if b.Picture != nil {
			e = e.key("width").int(b.Picture.Rect.Dx()).key("height").int(b.Picture.Rect.Dy()).key("pixels").raw(`"`)
			e = encoder(runlength.Append(e, b.Picture)).raw(`"`)
		}
		e = e.raw("}")
	}
	return e.raw("]")
}
