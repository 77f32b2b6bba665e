package export

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"

	"golang.org/x/image/draw"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/scene"
)

// maxCoverSide is ample for a card on a dense screen. A larger picture is scaled down.
const maxCoverSide = 1280

const maxPaletteSize = 256

// cover is a scene of one picture with text on top. The page paints the text, so that all
// languages share the picture, and so that export needs no font for their letters.
type cover struct {
	Stage scene.Stage  `json:"stage"`
	Frame *scene.Frame `json:"frame"`
}

// drawCover flattens a game's cover, and adds its picture to files unless it is there.
func drawCover(spec *playfield.Spec, view playfield.View, files Files) (flat cover, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s crashed while drawing its cover: %v", spec.Name, cause)
		}
	}()
	stage, frame := session.Cover(spec, view)
	if min(stage.Width, stage.Height) < 1 || max(stage.Width, stage.Height) > scene.MaxSide {
		return flat, fmt.Errorf("%s has a stage of %dx%d; each side must be from 1 to %d", spec.Name, stage.Width, stage.Height, scene.MaxSide)
	}
	painter := raster.New(stage)
	texts := liftTexts(painter, stage, frame)
	data := encodeCover(painter.Draw(frame, raster.Options{HideToggles: true}))
	name := fmt.Sprintf("front/%.6x.png", sha256.Sum256(data))
	files[name] = data

	flat.Stage = scene.Stage{Width: stage.Width, Height: stage.Height, Images: []scene.Asset{{ID: "cover", Data: data, Path: name}}}
	flat.Frame = &scene.Frame{Foreground: append(scene.Layer{scene.Image("cover", 0, 0, stage.Width, stage.Height)}, texts...)}
	return flat, nil
}

// liftTexts takes out of a frame the texts that look the same when they are painted last,
// and returns them in the screen's coordinates. Those in the stage's own fonts stay.
func liftTexts(painter *raster.Painter, stage scene.Stage, frame *scene.Frame) (lifted scene.Layer) {
	paint := func(onTop scene.Layer) []byte {
		whole := *frame
		whole.Foreground = slices.Concat(frame.Foreground, onTop)
		return painter.Draw(&whole, raster.Options{HideToggles: true}).Pix
	}
	want := slices.Clone(paint(nil))
	bias := stage.Bias
	if frame.HasBias {
		bias = frame.Bias
	}
	for _, layer := range []*scene.Layer{&frame.Foreground, &frame.Objects, &frame.Background} {
		for i, text := range slices.Backward(*layer) {
			if text.Kind != scene.KindText || slices.ContainsFunc(stage.Fonts, func(font scene.Asset) bool { return font.ID == text.Font.Family }) {
				continue
			}
			if layer != &frame.Foreground {
				text.X, text.Y = text.X+bias.X, text.Y+bias.Y
			}
			before, onTop := *layer, append(scene.Layer{text}, lifted...)
			*layer = slices.Concat(before[:i], before[i+1:])
			if bytes.Equal(paint(onTop), want) {
				lifted = onTop
			} else {
				*layer = before
			}
		}
	}
	return lifted
}

func encodeCover(picture *image.RGBA) []byte {
	size := picture.Rect.Size()
	if side := max(size.X, size.Y); side > maxCoverSide {
		size = size.Mul(maxCoverSide).Div(side)
		small := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
		draw.BiLinear.Scale(small, small.Rect, picture, picture.Rect, draw.Src, nil)
		picture = small
	}
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	_ = encoder.Encode(&file, withPalette(picture)) // into memory
	return file.Bytes()
}

// withPalette returns the same picture with a palette, which makes a smaller file, unless it has too many colours.
func withPalette(picture *image.RGBA) image.Image {
	indexed := image.NewPaletted(picture.Rect, nil)
	indexes := map[color.RGBA]uint8{}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			c := picture.RGBAAt(x, y)
			index, known := indexes[c]
			if !known {
				if len(indexes) == maxPaletteSize {
					return picture
				}
				index = uint8(len(indexes))
				indexes[c] = index
				indexed.Palette = append(indexed.Palette, c)
			}
			indexed.SetColorIndex(x, y, index)
		}
	}
	return indexed
}
