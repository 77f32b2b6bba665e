//go:build slim

package scene

import (
	"encoding/binary"
	"errors"
	"hash/adler32"
	"hash/crc32"
	"image"
	"image/color"
	"slices"
)

// The exported site of a Go game is built with the tag slim. To make the download smaller,
// that leaves out the JSON decoder and PNG compression.

var errSlim = errors.New("a static site cannot read scenes from JSON")

// UnmarshalJSON fails.
func (s *Stage) UnmarshalJSON([]byte) error { return errSlim }

// UnmarshalJSON fails.
func (f *Frame) UnmarshalJSON([]byte) error { return errSlim }

// encodePNG does not compress, since the file only passes from the Worker to its page.
func encodePNG(picture image.Image) []byte {
	box := picture.Bounds()
	rows := make([]byte, 0, (4*box.Dx()+1)*box.Dy())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		rows = append(rows, 0) // no filter
		if plain, ok := picture.(*image.NRGBA); ok {
			rows = append(rows, plain.Pix[plain.PixOffset(box.Min.X, y):][:4*box.Dx()]...)
			continue
		}
		for x := box.Min.X; x < box.Max.X; x++ {
			c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
			rows = append(rows, c.R, c.G, c.B, c.A)
		}
	}
	big, little := binary.BigEndian, binary.LittleEndian
	stream := []byte("IDAT\x78\x01")
	for block := range slices.Chunk(rows, 0xffff) {
		size := uint16(len(block))
		stream = append(little.AppendUint16(little.AppendUint16(append(stream, 0), size), ^size), block...)
	}
	stream = big.AppendUint32(append(stream, 1, 0, 0, 0xff, 0xff), adler32.Checksum(rows)) // the last block is empty
	header := append(big.AppendUint32(big.AppendUint32([]byte("IHDR"), uint32(box.Dx())), uint32(box.Dy())), 8, 6, 0, 0, 0)
	file := []byte("\x89PNG\r\n\x1a\n")
	for _, chunk := range [][]byte{header, stream, []byte("IEND")} {
		file = big.AppendUint32(append(big.AppendUint32(file, uint32(len(chunk)-4)), chunk...), crc32.ChecksumIEEE(chunk))
	}
	return file
}
