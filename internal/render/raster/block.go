package raster

// block is how many pixels Fitted's SIMD loops process at a time.
const block = 8

func roundUpToBlock(pixels int) int { return (pixels + block - 1) &^ (block - 1) }

// untinted is the tint that changes nothing.
const untinted pixel = 0xffffffff

// The portable versions of Fitted's loops. The assembly versions give the same bytes.

// overBlocksPortable multiplies a rectangle of src by tint, channel by channel, and blends it
// onto dst. The width must be a multiple of block, and neither width nor height may be 0.
func overBlocksPortable(dst []pixel, dstStride int, src []pixel, srcStride, width, height int, tint pixel) {
	for y := range height {
		to, from := dst[y*dstStride:][:width], src[y*srcStride:][:width]
		if tint == untinted {
			overPortable(to, from)
			continue
		}
		for i, c := range from {
			if c != 0 {
				c = scale(c, tint&0xff)&0xff | scale(c, tint>>8&0xff)&0xff00 | scale(c, tint>>16&0xff)&0xff0000 | scale(c, tint>>24)&opaque
				to[i] = c + scale(to[i], 255-c>>24)
			}
		}
	}
}

func packRGBPortable(dst []byte, src []pixel) {
	for i, c := range src {
		rgb := dst[3*i : 3*i+3]
		rgb[0], rgb[1], rgb[2] = byte(c), byte(c>>8), byte(c>>16)
	}
}

// packGreyPortable weighs the channels as Rec. 601 does.
func packGreyPortable(dst []byte, src []pixel) {
	for i, c := range src {
		dst[i] = byte((77*(c&0xff) + 150*(c>>8&0xff) + 29*(c>>16&0xff)) >> 8)
	}
}
