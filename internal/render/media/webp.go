package media

import (
	"bytes"
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/webp"

	"github.com/playfield/playfield/internal/render/media/container"
)

// decodeWebP adds two things that the webp package lacks: animations, and the right range
// for the samples of a lossy image.
func decodeWebP(data []byte) (image.Image, error) {
	data, origin := firstWebPFrame(data)
	if _, err := ImageSize(data); err != nil { // a frame has a size of its own
		return nil, err
	}
	decoded, err := webp.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var frame *image.NRGBA
	switch decoded := decoded.(type) {
	case *image.YCbCr:
		frame = fromLimitedRange(decoded)
	case *image.NYCbCrA:
		frame = fromLimitedRange(&decoded.YCbCr)
		for y := range frame.Rect.Dy() {
			for x := range frame.Rect.Dx() {
				frame.Pix[frame.PixOffset(x, y)+3] = decoded.A[decoded.AOffset(x, y)]
			}
		}
	case *image.NRGBA:
		frame = decoded
	default:
		return nil, unsupportedError("an unusual colour model")
	}
	frame.Rect = frame.Rect.Add(origin)
	return frame, nil
}

// firstWebPFrame returns an animation's first frame as a file of its own, and its place on the
// canvas. A still image is returned as it is.
func firstWebPFrame(data []byte) ([]byte, image.Point) {
	const frameHeader = 16 // x/2, y/2, width-1, height-1 and duration in 3 bytes each, then flags
	uint24 := func(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }
	for id, frame := range container.Chunks(data[12:]) {
		if id != "ANMF" || len(frame) < frameHeader {
			continue
		}
		header := slices.Concat(make([]byte, 4), frame[6:12])
		if hasPrefix(frame[frameHeader:], "ALPH") {
			header[0] = container.WebPAlpha
		}
		form := append(container.AppendChunk([]byte("WEBP"), "VP8X", header), frame[frameHeader:]...)
		return container.AppendChunk(nil, "RIFF", form), image.Pt(2*uint24(frame), 2*uint24(frame[3:]))
	}
	return data, image.Point{}
}

// fromLimitedRange converts BT.601 samples whose luma goes from 16 to 235. The image package
// assumes JPEG's full range, which would turn black and white into greys.
func fromLimitedRange(src *image.YCbCr) *image.NRGBA {
	channel := func(thousandths int) uint8 { return uint8(min(max((thousandths+500)/1000, 0), 255)) }
	dst := image.NewNRGBA(src.Rect)
	for y := range src.Rect.Dy() {
		for x := range src.Rect.Dx() {
			sample := src.YCbCrAt(x, y)
			luma, cb, cr := 1164*(int(sample.Y)-16), int(sample.Cb)-128, int(sample.Cr)-128
			dst.SetNRGBA(x, y, color.NRGBA{channel(luma + 1596*cr), channel(luma - 392*cb - 813*cr), channel(luma + 2017*cb), 255})
		}
	}
	return dst
}
