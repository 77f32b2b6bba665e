package rings

import (
	"math"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// The rock is one texture of sloping beds, which is fixed to the level, so that hills and
// cliffs cut through it. At a given height it repeats after nine copies, since each copy is
// rockDip lower than the one on its left.
const rockWidth, rockHeight, rockDip = 15 * slabSize, 9 * slabSize, slabSize

// A slab is a tile of four cells, which takes fewer draws.
const slabSize = 2 * cellSize

// rockTile returns the tile of the rock at a place in a grid of the given size. The sheet starts
// with a blank row of slabs, because tile 0 is never drawn.
func rockTile(x, y, size int) scene.Tile {
	columns := rockWidth / size
	column := modulo(x, columns)
	row := modulo(y-(x-column)/columns*rockDip/size, rockHeight/size) + slabSize/size
	return scene.Tile(row*columns + column)
}

// rockPainter paints the texture. What crosses an edge comes back where the next copy needs it.
type rockPainter struct {
	canvas sprite.Canvas
	random playfield.Rand
}

// bed is a layer of rock between two boundaries, which give a row for each column.
type bed struct {
	top, bottom               *[rockWidth]int
	light, body, shade, crack scene.Color
}

func (t *theme) paintRock(theme int) sprite.Canvas {
	p := rockPainter{canvas: sprite.NewCanvas(rockWidth, slabSize+rockHeight), random: playfield.NewRand(uint64(theme) + 7)}
	thinnest := [len(themes)]int{downs: 13, canyon: 8, glacier: 15}[theme]
	first := p.boundary(0)
	var beds []bed
	for top, y, colour := first, 0, 0; y < rockHeight; {
		y += p.random.Between(thinnest, 2*thinnest)
		bottom := p.boundary(y)
		if y > rockHeight-thinnest { // the last bed meets the first
			y = rockHeight
			for x := range bottom {
				bottom[x] = first[x] + rockHeight
			}
		}
		colour = (colour + p.random.Between(1, len(t.strata)-1)) % len(t.strata)
		body := scene.RGB(t.strata[colour])
		beds = append(beds, bed{top: top, bottom: bottom, light: body.Mix(white, 0.16), body: body, shade: body.Mix(ink, 0.13), crack: body.Mix(ink, 0.3)})
		top = bottom
	}
	for i := range beds {
		p.lay(&beds[i])
	}
	for i := range beds {
		switch b := &beds[i]; {
		case theme == glacier:
			p.glints(b)
			p.stones(b, 10, 1)
			p.cracks(b, 3)
		case theme == downs && i%3 == 1, theme == canyon && i%5 == 1:
			p.stones(b, 60, 5)
		case theme == downs:
			p.stones(b, 16, 3)
			p.grain(b, 60, 3)
		default:
			p.grain(b, 22, 14)
			p.cracks(b, 9)
		}
	}
	return p.canvas
}

// boundary returns a wavy line that starts near a row, and dips as the texture does.
func (p *rockPainter) boundary(row int) *[rockWidth]int {
	var line [rockWidth]int
	slow, quick := float64(p.random.IntN(628))/100, float64(p.random.IntN(628))/100
	waves := float64(p.random.Between(6, 11))
	for x := 0; x < rockWidth; x += 2 {
		turn := 2 * math.Pi * float64(x) / rockWidth
		y := row + int(math.Floor(float64(rockDip*x)/rockWidth+6*math.Sin(2*turn)+2.6*math.Sin(3*turn+slow)+1.3*math.Sin(waves*turn+quick)))
		line[x], line[x+1] = y, y
	}
	return &line
}

func (p *rockPainter) dot(x, y int, colour scene.Color) {
	if x >= rockWidth {
		x, y = x-rockWidth, y-rockDip
	}
	dot(p.canvas, x, slabSize+(y+rockHeight)%rockHeight, colour)
}

// lay paints a bed as a ledge: lit on top, and shaded underneath.
func (p *rockPainter) lay(b *bed) {
	for x := range rockWidth {
		for y := b.top[x]; y < b.bottom[x]; y++ {
			colour := b.body
			switch left := b.bottom[x] - y; {
			case y == b.top[x]:
				colour = b.light
			case left == 1:
				colour = b.crack
			case left <= 3, left <= 5 && (x+y)&1 == 0:
				colour = b.shade
			}
			p.dot(x, y, colour)
		}
	}
}

// spot picks a point in a bed.
func (p *rockPainter) spot(b *bed) (x, y int) {
	x = p.random.IntN(rockWidth)
	return x, p.random.Between(b.top[x]+2, b.bottom[x]-5)
}

// stones scatters rounded stones up to a radius.
func (p *rockPainter) stones(b *bed, count, largest int) {
	for range count {
		left, y := p.spot(b)
		wide := p.random.Between(largest/2+1, largest+1)
		tall := (2*wide + 2) / 3
		for dy := -tall; dy <= tall+1; dy++ {
			for dx := -wide; dx <= wide; dx++ {
				inside := func(dy int) bool { return dx*dx*tall*tall+dy*dy*wide*wide < wide*wide*tall*tall+wide*tall }
				switch {
				case inside(dy) && (!inside(dy-2) || dx > 0 && dy <= 0):
					p.dot(left+wide+dx, y+dy, b.light)
				case inside(dy):
					p.dot(left+wide+dx, y+dy, b.body)
				case inside(dy - 1):
					p.dot(left+wide+dx, y+dy, b.crack)
				}
			}
		}
	}
}

// grain scatters level dashes up to a length.
func (p *rockPainter) grain(b *bed, count, longest int) {
	for i := range count {
		x, y := p.spot(b)
		for dx := range p.random.Between(longest/3, longest) {
			p.dot(x+dx, y, [2]scene.Color{b.shade, b.light}[i&1])
		}
	}
}

// cracks splits a bed from top to bottom.
func (p *rockPainter) cracks(b *bed, count int) {
	for range count {
		x := p.random.IntN(rockWidth)
		for y, end := b.top[x], b.bottom[x]; y < end; y++ {
			p.dot(x, y, b.light)
			p.dot(x+1, y, b.crack)
			x += p.random.IntN(4) / 3
		}
	}
}

// glints draws the slanting highlights of ice.
func (p *rockPainter) glints(b *bed) {
	for range 8 {
		x, wide := p.random.IntN(rockWidth), p.random.Between(2, 7)
		for i := range b.bottom[x] - b.top[x] - 8 {
			for dx := range wide + 3 {
				if dx < wide || dx == wide+2 {
					p.dot(x+i+dx, b.bottom[x]-6-i, b.light)
				}
			}
		}
	}
}
