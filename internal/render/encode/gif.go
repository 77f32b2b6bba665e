package encode

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"math/bits"
	"slices"
)

// gifWriter streams an animation one frame at a time, which image/gif cannot do. Each frame
// holds only the pixels that changed, with a local palette, so static areas never flicker.
type gifWriter struct {
	w        io.Writer
	previous *image.RGBA
	palette  palette
	indexes  []byte
	packed   bytes.Buffer
	lzw      lzw.Writer

	pending    []byte // the last frame, which is not written until its delay is known
	start, end int    // of the pending frame, in hundredths of a second
}

// Browsers slow down any frame shorter than minDelay.
const minDelay, maxDelay = 2, 0xffff

func newGIF(w io.Writer) *gifWriter { return &gifWriter{w: w} }

// add appends a picture that is shown until the given time, in hundredths of a second.
func (g *gifWriter) add(picture *image.RGBA, until int) error {
	changed := picture.Rect
	if g.previous == nil {
		g.previous = image.NewRGBA(picture.Rect) // transparent, so every pixel counts as changed
		header := appendUint16s([]byte("GIF89a"), changed.Dx(), changed.Dy())
		if _, err := g.w.Write(append(header, "\x70\x00\x00"+"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)); err != nil { // loops for ever
			return err
		}
	} else {
		changed = changedBounds(g.previous, picture)
		if changed.Empty() && until-g.start <= maxDelay {
			g.end = until
			return nil
		}
	}
	if err := g.flush(); err != nil {
		return err
	}
	g.end = until
	return g.encode(picture, changed.Union(image.Rect(changed.Min.X, changed.Min.Y, changed.Min.X+1, changed.Min.Y+1)))
}

func (g *gifWriter) flush() error {
	if len(g.pending) == 0 {
		return nil
	}
	delay := min(max(g.end-g.start, minDelay), maxDelay)
	g.start += delay
	const keepAndTransparent = 0x05 // the next frame is drawn over this one; index 0 is transparent
	control := append(appendUint16s([]byte{0x21, 0xf9, 4, keepAndTransparent}, delay), 0, 0)
	_, err := io.Copy(g.w, io.MultiReader(bytes.NewReader(control), bytes.NewReader(g.pending)))
	return err
}

func (g *gifWriter) close() error {
	if err := g.flush(); err != nil {
		return err
	}
	_, err := g.w.Write([]byte{0x3b})
	return err
}

// encode compresses the part of a picture inside box, and makes it the pending frame.
func (g *gifWriter) encode(picture *image.RGBA, box image.Rectangle) error {
	each := func(visit func(color uint32, changed bool)) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			now, before := picture.Pix[picture.PixOffset(box.Min.X, y):][:4*box.Dx()], g.previous.Pix[picture.PixOffset(box.Min.X, y):]
			for i := 0; i < len(now); i += 4 {
				color := binary.LittleEndian.Uint32(now[i:])
				visit(color, color != binary.LittleEndian.Uint32(before[i:]))
			}
		}
	}
	g.palette.reset()
	each(func(color uint32, changed bool) {
		if changed {
			g.palette.add(color)
		}
	})
	colors := g.palette.quantize()
	g.indexes = g.indexes[:0]
	each(func(color uint32, changed bool) {
		index := byte(0)
		if changed {
			index = g.palette.index(color)
		}
		g.indexes = append(g.indexes, index)
	})
	copy(g.previous.Pix, picture.Pix)

	depth := max(bits.Len(uint(len(colors)-1)), 2)
	g.packed.Reset()
	g.lzw.Reset(&g.packed, lzw.LSB, depth)
	if _, err := g.lzw.Write(g.indexes); err != nil {
		return err
	}
	if err := g.lzw.Close(); err != nil {
		return err
	}
	const localPalette = 0x80
	b := append(appendUint16s(append(g.pending[:0], 0x2c), box.Min.X, box.Min.Y, box.Dx(), box.Dy()), localPalette|byte(depth-1))
	for i := range 1 << depth {
		color := colors[min(i, len(colors)-1)]
		b = append(b, byte(color), byte(color>>8), byte(color>>16))
	}
	b = append(b, byte(depth))
	for block := range slices.Chunk(g.packed.Bytes(), 255) {
		b = append(append(b, byte(len(block))), block...)
	}
	b = append(b, 0)
	g.pending = b
	return nil
}

// changedBounds returns the bounding box of the pixels in which two pictures differ.
func changedBounds(a, b *image.RGBA) (box image.Rectangle) {
	for y := range a.Rect.Dy() {
		rowA, rowB := a.Pix[y*a.Stride:][:a.Stride], b.Pix[y*b.Stride:][:b.Stride]
		if bytes.Equal(rowA, rowB) {
			continue
		}
		first, last := 0, len(rowA)-1
		for rowA[first] == rowB[first] {
			first++
		}
		for rowA[last] == rowB[last] {
			last--
		}
		box = box.Union(image.Rect(first/4, y, last/4+1, y+1))
	}
	return box
}

func appendUint16s(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint16(b, uint16(v))
	}
	return b
}
