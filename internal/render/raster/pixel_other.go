//go:build !amd64 || purego

package raster

func fill(dst []pixel, c pixel)               { fillPortable(dst, c) }
func over(dst, src []pixel)                   { overPortable(dst, src) }
func tint(dst []pixel, mask []uint8, c pixel) { tintPortable(dst, mask, c) }

func packRGB(dst []byte, src []pixel)  { packRGBPortable(dst, src) }
func packGrey(dst []byte, src []pixel) { packGreyPortable(dst, src) }

func overBlocks(dst []pixel, dstStride int, src []pixel, srcStride, width, height int, tint pixel) {
	overBlocksPortable(dst, dstStride, src, srcStride, width, height, tint)
}
