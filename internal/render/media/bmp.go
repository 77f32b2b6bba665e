package media

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/bits"
	"slices"
)

// This decoder exists because golang.org/x/image/bmp refuses bit masks, 16-bit pixels, run-length
// encoding and OS/2 headers, which GIMP, ImageMagick and FFmpeg write. Where the format is vague
// about alpha, it follows Chromium.

// The sizes of the file header, and of the versions of the bitmap header that follows it.
const (
	bmpFileHeader  = 14
	bmpOS2Header   = 12
	bmpInfoHeader  = 40
	bmpAlphaHeader = 56 // the first to include an alpha mask
)

// The kinds of compression.
const (
	bmpRGB            = 0
	bmpRLE8           = 1
	bmpRLE4           = 2
	bmpBitFields      = 3
	bmpAlphaBitFields = 6
)

type bmpFile struct {
	width, height int
	topDown       bool
	depth         int // bits in a pixel
	compression   uint32
	masks         [4]uint32 // red, green, blue and alpha
	palette       [256]color.NRGBA
	pixels        []byte
}

func isBMP(data []byte) bool {
	return hasPrefix(data, "BM") && len(data) >= bmpFileHeader+4 && binary.LittleEndian.Uint32(data[bmpFileHeader:]) < 256
}

func parseBMP(data []byte) (*bmpFile, error) {
	le := binary.LittleEndian
	offset := int64(le.Uint32(data[10:]))
	headerSize := int(le.Uint32(data[bmpFileHeader:]))
	switch {
	case !slices.Contains([]int{bmpOS2Header, bmpInfoHeader, 52, bmpAlphaHeader, 64, 108, 124}, headerSize):
		return nil, unsupportedError(fmt.Sprintf("a header of %d bytes", headerSize))
	case offset > int64(len(data)):
		return nil, io.ErrUnexpectedEOF
	case offset < int64(bmpFileHeader+headerSize):
		return nil, errors.New("its pixels overlap its header")
	}
	header := data[bmpFileHeader:offset] // with the masks or palette that follow it
	f := &bmpFile{pixels: data[offset:]}
	entrySize := 4
	if headerSize == bmpOS2Header {
		f.width, f.height = int(le.Uint16(header[4:])), int(le.Uint16(header[6:]))
		f.depth = int(le.Uint16(header[10:]))
		entrySize = 3
	} else {
		f.width, f.height = int(int32(le.Uint32(header[4:]))), int(int32(le.Uint32(header[8:])))
		f.depth = int(le.Uint16(header[14:]))
		f.compression = le.Uint32(header[16:])
	}
	if f.height < 0 {
		f.height, f.topDown = -f.height, true
	}
	for i := range f.palette {
		f.palette[i].A = 255
		if at := headerSize + i*entrySize; at+3 <= len(header) {
			f.palette[i] = color.NRGBA{header[at+2], header[at+1], header[at], 255}
		}
	}
	return f, f.readMasks(header, headerSize)
}

// readMasks also checks that the depth suits the compression.
func (f *bmpFile) readMasks(header []byte, headerSize int) error {
	depths := map[uint32][]int{bmpRGB: {1, 2, 4, 8, 16, 24, 32}, bmpRLE8: {8}, bmpRLE4: {4}, bmpBitFields: {16, 32}, bmpAlphaBitFields: {16, 32}}
	if !slices.Contains(depths[f.compression], f.depth) {
		return unsupportedError(fmt.Sprintf("compression type %d at %d bits a pixel", f.compression, f.depth))
	}
	f.masks = [4]uint32{0xff0000, 0xff00, 0xff}
	if f.depth == 16 {
		f.masks = [4]uint32{0x7c00, 0x3e0, 0x1f}
	}
	hasColorMasks := f.compression == bmpBitFields || f.compression == bmpAlphaBitFields
	hasAlphaMask := f.compression == bmpAlphaBitFields || headerSize >= bmpAlphaHeader && f.depth != 24
	for i, isStored := range [4]bool{hasColorMasks, hasColorMasks, hasColorMasks, hasAlphaMask} {
		at := bmpInfoHeader + 4*i
		if isStored && at+4 > len(header) {
			return errors.New("its bit masks are missing")
		}
		if isStored {
			f.masks[i] = binary.LittleEndian.Uint32(header[at:]) & uint32(uint64(1)<<f.depth-1)
		}
	}
	return nil
}

func bmpConfig(data []byte) (image.Config, error) {
	f, err := parseBMP(data)
	if err != nil {
		return image.Config{}, err
	}
	return image.Config{Width: f.width, Height: f.height}, nil
}

func decodeBMP(data []byte) (image.Image, error) {
	f, err := parseBMP(data)
	if err != nil {
		return nil, err
	}
	if f.compression == bmpRLE8 || f.compression == bmpRLE4 {
		return f.decodeRuns()
	}
	return f.decodeRows()
}

// set takes the number of a row in the file. It ignores a pixel outside the image.
func (f *bmpFile) set(dst *image.NRGBA, x, row int, c color.NRGBA) {
	if !f.topDown {
		row = f.height - 1 - row
	}
	dst.SetNRGBA(x, row, c)
}

// indexed returns pixel x of packed palette indices.
func (f *bmpFile) indexed(packed []byte, x int) color.NRGBA {
	bit := x * f.depth
	return f.palette[packed[bit/8]<<(bit%8)>>(8-f.depth)]
}

// masked returns pixel x of a row whose channels are given by the masks.
func (f *bmpFile) masked(row []byte, x int) color.NRGBA {
	var word [4]byte
	copy(word[:f.depth/8], row[x*f.depth/8:])
	value := binary.LittleEndian.Uint32(word[:])
	var channels [4]uint8
	for i, mask := range f.masks {
		if mask != 0 {
			shift := bits.TrailingZeros32(mask)
			full := uint64(mask >> shift)
			channels[i] = uint8((uint64(value&mask>>shift)*255 + full/2) / full)
		}
	}
	return color.NRGBA{channels[0], channels[1], channels[2], channels[3]}
}

func (f *bmpFile) decodeRows() (image.Image, error) {
	stride := (f.width*f.depth + 31) / 32 * 4
	if len(f.pixels) < stride*f.height {
		return nil, io.ErrUnexpectedEOF
	}
	pixel := f.masked
	if f.depth <= 8 {
		pixel = f.indexed
	}
	dst := image.NewNRGBA(image.Rect(0, 0, f.width, f.height))
	hasAlpha := false
	for row := range f.height {
		for x := range f.width {
			c := pixel(f.pixels[row*stride:], x)
			hasAlpha = hasAlpha || c.A != 0
			f.set(dst, x, row, c)
		}
	}
	// An alpha channel that is zero everywhere is padding.
	for i := 3; !hasAlpha && i < len(dst.Pix); i += 4 {
		dst.Pix[i] = 255
	}
	return dst, nil
}

// decodeRuns decodes run-length encoding. Pixels that it skips are transparent.
func (f *bmpFile) decodeRuns() (image.Image, error) {
	const endOfRow, endOfImage, skip = 0, 1, 2
	dst := image.NewNRGBA(image.Rect(0, 0, f.width, f.height))
	rest := f.pixels
	for x, row := 0, 0; row < f.height; {
		if len(rest) < 2 {
			return nil, io.ErrUnexpectedEOF
		}
		count, code := int(rest[0]), int(rest[1])
		size := 2
		switch {
		case count > 0:
			for i := range count {
				f.set(dst, x+i, row, f.indexed(rest[1:], i%(8/f.depth)))
			}
			x += count
		case code == endOfRow:
			x, row = 0, row+1
		case code == endOfImage:
			return dst, nil
		case code == skip:
			size += 2
			if len(rest) >= size {
				x, row = x+int(rest[2]), row+int(rest[3])
			}
		default: // that many literal pixels, padded to 16 bits
			size += (code*f.depth + 15) / 16 * 2
			for i := 0; i < code && len(rest) >= size; i++ {
				f.set(dst, x+i, row, f.indexed(rest[2:], i))
			}
			x += code
		}
		if len(rest) < size {
			return nil, io.ErrUnexpectedEOF
		}
		rest = rest[size:]
	}
	return dst, nil
}
