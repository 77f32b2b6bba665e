//go:build !purego

package raster

import "golang.org/x/sys/cpu"

func fill(dst []pixel, c pixel) {
	if cpu.X86.HasAVX2 && len(dst) >= 8 {
		fillAVX2(&dst[0], len(dst), c)
	} else {
		fillPortable(dst, c)
	}
}

func over(dst, src []pixel) {
	if cpu.X86.HasAVX2 && len(dst) > 0 {
		overAVX2(&dst[0], &src[:len(dst)][0], len(dst))
	} else {
		overPortable(dst, src)
	}
}

// tint may read, but not use, up to maskSlack bytes past the mask's length.
func tint(dst []pixel, mask []uint8, c pixel) {
	if cpu.X86.HasAVX2 && len(dst) > 0 {
		tintAVX2(&dst[0], &mask[:len(dst)+maskSlack][0], len(dst), c)
	} else {
		tintPortable(dst, mask, c)
	}
}

//go:noescape
func fillAVX2(dst *uint32, n int, c uint32)

//go:noescape
func overAVX2(dst, src *uint32, n int)

//go:noescape
func tintAVX2(dst *uint32, mask *uint8, n int, c uint32)
