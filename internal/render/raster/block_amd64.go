//go:build !purego

package raster

import "golang.org/x/sys/cpu"

func overBlocks(dst []pixel, dstStride int, src []pixel, srcStride, width, height int, tint pixel) {
	if !cpu.X86.HasAVX2 {
		overBlocksPortable(dst, dstStride, src, srcStride, width, height, tint)
		return
	}
	_, _ = dst[(height-1)*dstStride+width-1], src[(height-1)*srcStride+width-1]
	overBlocksAVX2(&dst[0], dstStride, &src[0], srcStride, width, height, tint)
}

func packRGB(dst []byte, src []pixel) {
	if cpu.X86.HasAVX2 && len(src) >= block {
		packRGBAVX2(&dst[:3*len(src)][0], &src[0], len(src))
	} else {
		packRGBPortable(dst, src)
	}
}

func packGrey(dst []byte, src []pixel) {
	if cpu.X86.HasAVX2 && len(src) >= 2*block {
		packGreyAVX2(&dst[:len(src)][0], &src[0], len(src))
	} else {
		packGreyPortable(dst, src)
	}
}

//go:noescape
func overBlocksAVX2(dst *uint32, dstStride int, src *uint32, srcStride, width, height int, tint uint32)

//go:noescape
func packRGBAVX2(dst *uint8, src *uint32, n int)

//go:noescape
func packGreyAVX2(dst *uint8, src *uint32, n int)
