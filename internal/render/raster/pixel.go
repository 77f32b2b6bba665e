package raster

import "github.com/playfield/playfield/scene"

// pixel is an image.RGBA's four bytes on a little-endian processor: red in the
// low byte and alpha in the high, premultiplied.
type pixel = uint32

const opaque pixel = 0xff << 24

func solid(c scene.Color) pixel { return pixel(c.R) | pixel(c.G)<<8 | pixel(c.B)<<16 | opaque }

func premultiplied(c scene.Color) pixel { return scale(solid(c), pixel(c.A)) }

// blended returns the colour of a rect or a circle, which blends by its alpha and its fade.
func blended(o *scene.Object) pixel {
	if o.Fade == 0 {
		return premultiplied(o.Color)
	}
	return scale(premultiplied(o.Color), opacity(o.Fade))
}

// faded returns the colour of any other object, which blends by its fade alone.
func faded(o *scene.Object) pixel { return scale(solid(o.Color), opacity(o.Fade)) }

// opacity turns an object's fade into a factor for scale.
func opacity(fade float64) uint32 { return uint32(clampInt((1-fade)*255+0.5, 255)) }

// scale multiplies each channel by factor/255, rounded to the nearest.
func scale(c pixel, factor uint32) pixel {
	const lanes = 0x00ff00ff00ff00ff
	v := (uint64(c)|uint64(c)<<24)&lanes*uint64(factor) + 0x0080008000800080
	v = (v + v>>8&lanes) >> 8 & lanes
	return pixel(v | v>>24)
}

// The portable versions of the hot loops. The assembly versions give the same pixels.

func fillPortable(dst []pixel, c pixel) {
	if len(dst) < 32 {
		for i := range dst {
			dst[i] = c
		}
		return
	}
	dst[0] = c
	for done := 1; done < len(dst); done *= 2 {
		copy(dst[done:], dst[:done])
	}
}

// overPortable blends src, which is at least as long, onto dst.
func overPortable(dst, src []pixel) {
	for i, c := range src[:len(dst)] {
		if c >= opaque {
			dst[i] = c
		} else if c != 0 {
			dst[i] = c + scale(dst[i], 255-c>>24)
		}
	}
}

// tintPortable blends c onto dst by the coverage in each byte of mask.
func tintPortable(dst []pixel, mask []uint8, c pixel) {
	for i, coverage := range mask[:len(dst)] {
		if coverage != 0 {
			color := scale(c, uint32(coverage))
			dst[i] = color + scale(dst[i], 255-color>>24)
		}
	}
}
