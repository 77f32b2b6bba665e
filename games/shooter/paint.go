package shooter

import (
	"math"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// ramp is a colour ramp: the shades of one material, darkest first.
type ramp []scene.Color

func shades(hexes ...uint32) ramp {
	r := make(ramp, len(hexes))
	for i, hex := range hexes {
		r[i] = scene.RGB(hex)
	}
	return r
}

// at returns the shade for a light from 0 to 1. Bands are flat, with dithered borders.
func (r ramp) at(light float64, x, y int) scene.Color {
	i := int(light*float64(len(r)-1) + 0.5 + (sprite.Dither(x, y)-0.5)*0.5)
	return r[min(max(i, 0), len(r)-1)]
}

var (
	ink   = scene.RGB(0x120c24)
	white = scene.RGB(0xffffff)
	blank scene.Color

	steel   = shades(0x262a45, 0x434a70, 0x6f7aa3, 0xa9b4d4, 0xe8eefc)
	crimson = shades(0x4a1030, 0x8c1c3c, 0xd43a48, 0xff7a62, 0xffc2a0)
	violet  = shades(0x2a1650, 0x502a8c, 0x8548c8, 0xbb7ff0, 0xecd0ff)
	jade    = shades(0x0c3440, 0x14665e, 0x25a67c, 0x6fe3a0, 0xd6ffd8)
	amber   = shades(0x5a2a1a, 0xa85a1e, 0xf09c2a, 0xffd95a, 0xfffad0)
	azure   = shades(0x142a66, 0x1f56b8, 0x2f9bf0, 0x7fe3ff, 0xe6fdff)
	stone   = shades(0x2e2434, 0x54424c, 0x846a66, 0xb89c86, 0xe6d2b0)
	flame   = shades(0x3a2438, 0x8c1c3c, 0xe8482c, 0xff9a2e, 0xffe46a, 0xffffff)
)

// hash01 returns a fixed number from 0 to 1 for each pair of numbers.
func hash01(a, b int) float64 {
	r := playfield.NewRand(uint64(a)*0x1f123bb5 + uint64(b)<<32)
	return float64(r.IntN(1<<16)) / (1 << 16)
}

// noise returns smooth value noise from 0 to 1, which repeats every period in x.
func noise(seed int, x, y float64, period int) float64 {
	split := func(v float64) (int, float64) {
		whole := math.Floor(v)
		v -= whole
		return int(whole), v * v * (3 - 2*v)
	}
	column, across := split(x)
	row, along := split(y)
	line := func(row int) float64 {
		return hash01(column%period, row+seed*997)*(1-across) + hash01((column+1)%period, row+seed*997)*across
	}
	return line(row)*(1-along) + line(row+1)*along
}

// fractalNoise sums three octaves of noise, and tiles across the width of the play area. cells
// is the number of lattice cells across it in the first octave.
func fractalNoise(seed, x, y, cells int) float64 {
	sum := 0.0
	for octave, weight := range [...]float64{0.6, 0.27, 0.13} {
		n := cells << octave
		sum += weight * noise(seed+octave, float64(x*n)/width, float64(y*n)/width, n)
	}
	return sum
}

// plate paints a polygon of x, y pairs as bevelled armour, lit from above.
func plate(c sprite.Canvas, r ramp, points ...float64) {
	west, east, top, bottom := points[0], points[0], points[1], points[1]
	for i := 2; i < len(points); i += 2 {
		west, east = min(west, points[i]), max(east, points[i])
		top, bottom = min(top, points[i+1]), max(bottom, points[i+1])
	}
	inside := func(x, y int) (in bool) {
		px, py := float64(x)+0.5, float64(y)+0.5
		for i := 0; i < len(points); i += 2 {
			j := (i + 2) % len(points)
			x1, y1, x2, y2 := points[i], points[i+1], points[j], points[j+1]
			if (y1 > py) != (y2 > py) && px < x1+(py-y1)*(x2-x1)/(y2-y1) {
				in = !in
			}
		}
		return in
	}
	c.Paint(func(x, y int) scene.Color {
		switch {
		case x < int(west)-1 || x > int(east)+1 || y < int(top)-1 || y > int(bottom)+1:
			return blank
		case !inside(x, y):
			if c.NRGBAAt(x, y).A != 0 && (inside(x, y-1) || inside(x, y+1) || inside(x-1, y) || inside(x+1, y)) {
				return ink
			}
			return blank
		case !inside(x, y-1):
			return r[4]
		case !inside(x, y+1):
			return r[0]
		case !inside(x-1, y):
			return r[3]
		}
		return r.at(0.72-0.5*(float64(y)-top)/(bottom-top), x, y)
	})
}

// plates paints a plate and its mirror image about the canvas's middle row.
func plates(c sprite.Canvas, r ramp, points ...float64) {
	plate(c, r, points...)
	for i := 1; i < len(points); i += 2 {
		points[i] = float64(c.Rect.Dy()) - points[i]
	}
	plate(c, r, points...)
}

// sphereLight returns the light at a point of the unit disc, from the top left.
func sphereLight(dx, dy float64) float64 {
	return 0.2 + 0.72*(-0.45*dx-0.62*dy+0.64*math.Sqrt(max(1-dx*dx-dy*dy, 0)))
}

// orb paints a shaded ball with a dark rim.
func orb(c sprite.Canvas, r ramp, cx, cy, radiusX, radiusY float64) {
	c.Oval(cx, cy, radiusX+1, radiusY+1, ink)
	c.Paint(func(x, y int) scene.Color {
		dx, dy := (float64(x)+0.5-cx)/radiusX, (float64(y)+0.5-cy)/radiusY
		if dx*dx+dy*dy > 1 {
			return blank
		}
		return r.at(sphereLight(dx, dy), x, y)
	})
}

// spoke paints a plate whose points are polar coordinates about the canvas's centre: pairs of
// a distance and an offset from angle.
func spoke(c sprite.Canvas, r ramp, angle float64, polar ...float64) {
	for i := 0; i < len(polar); i += 2 {
		sin, cos := math.Sincos(angle + polar[i+1])
		polar[i], polar[i+1] = float64(c.Rect.Dx())/2+polar[i]*cos, float64(c.Rect.Dy())/2+polar[i]*sin
	}
	plate(c, r, polar...)
}

// boulder returns a lumpy, pitted rock, turned by angle.
func boulder(r ramp, size, seed int, angle float64) sprite.Canvas {
	radius := float64(size) / 2
	return sprite.NewCanvas(size, size).Paint(func(x, y int) scene.Color {
		dx, dy := (float64(x)+0.5)/radius-1, (float64(y)+0.5)/radius-1
		turn := math.Atan2(dy, dx) + angle
		distance := math.Hypot(dx, dy)
		reach := 0.72 + 0.3*noise(seed, (turn/(2*math.Pi)+1)*9, 0, 9)
		if distance > reach {
			return blank
		}
		light := sphereLight(dx/reach, dy/reach) * 0.9
		for i := range 4 {
			sin, cos := math.Sincos(float64(i)*1.7 + float64(seed) - angle)
			away := 0.2 + 0.4*hash01(seed, i)
			if px, py := dx-away*cos, dy-away*sin; math.Hypot(px, py) < 0.13+0.03*float64(i) {
				light += (px+py)*1.2 - 0.18
			}
		}
		return r.at(light, x, y)
	})
}

// silhouette returns a picture's shape in one colour.
func silhouette(c sprite.Canvas, color scene.Color) sprite.Canvas {
	return sprite.NewCanvas(c.Rect.Dx(), c.Rect.Dy()).Paint(func(x, y int) scene.Color {
		if c.NRGBAAt(x, y).A == 0 {
			return blank
		}
		return color
	})
}
