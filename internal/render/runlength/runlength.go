// Package runlength writes pictures as text that is quick to make and to read. The text is the
// base64 of a series of runs of premultiplied RGBA pixels. A byte n below 128 is followed by
// n+1 pixels, and any other by one pixel that is repeated n-126 times.
package runlength

import (
	"encoding/base64"
	"errors"
	"image"
)

const (
	pixelSize  = 4
	maxLiteral = 128
	maxRepeat  = 129
	repeatBias = 126
)

// Append appends the text of a picture.
func Append(text []byte, picture *image.RGBA) []byte {
	var runs []byte
	box := picture.Rect
	for y := box.Min.Y; y < box.Max.Y; y++ {
		runs = appendRow(runs, picture.Pix[picture.PixOffset(box.Min.X, y):][:pixelSize*box.Dx()])
	}
	return base64.StdEncoding.AppendEncode(text, runs)
}

func appendRow(runs, row []byte) []byte {
	repeats := func(i int) bool { // whether the pixel after the ith is the same
		at := pixelSize * i
		return at+2*pixelSize <= len(row) && [pixelSize]byte(row[at:]) == [pixelSize]byte(row[at+pixelSize:])
	}
	for len(row) > 0 {
		n := 1
		if repeats(0) {
			for n < maxRepeat && repeats(n-1) {
				n++
			}
			runs = append(append(runs, byte(n+repeatBias)), row[:pixelSize]...)
		} else {
			for n < maxLiteral && pixelSize*n < len(row) && !repeats(n) {
				n++
			}
			runs = append(append(runs, byte(n-1)), row[:pixelSize*n]...)
		}
		row = row[pixelSize*n:]
	}
	return runs
}

var errDamaged = errors.New("it is not run-length encoded pixels of that size")

// Decode reads a picture, whose size the caller has checked against its limits.
func Decode(text string, width, height int) (*image.RGBA, error) {
	runs, err := base64.StdEncoding.DecodeString(text)
	if err != nil || width*height > len(runs)*maxRepeat {
		return nil, errDamaged
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	rest := picture.Pix
	for len(runs) > 0 {
		size, times := pixelSize*(int(runs[0])+1), 1
		if runs[0] >= maxLiteral {
			size, times = pixelSize, int(runs[0])-repeatBias
		}
		if size >= len(runs) || size*times > len(rest) {
			return nil, errDamaged
		}
		for range times {
			rest = rest[copy(rest, runs[1:1+size]):]
		}
		runs = runs[1+size:]
	}
	if len(rest) > 0 {
		return nil, errDamaged
	}
	return picture, nil
}
