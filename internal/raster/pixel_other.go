//go:build !amd64 || purego

package raster

func fill(dst []pixel, c pixel)               { fillPortable(dst, c) }
func over(dst, src []pixel)                   { overPortable(dst, src) }
func tint(dst []pixel, mask []uint8, c pixel) { tintPortable(dst, mask, c) }
