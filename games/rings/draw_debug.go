package rings

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/playfield/playfield/scene"
)

// debug shows the collision matrix of the runner's layer, its axes and the sensors.
func (p *painter) debug() {
	out := &p.frame.ToggleWithBias
	font := scene.PixelFont(8)
	out.Add(scene.Rect(p.window.Min.X, p.window.Min.Y, p.window.Dx(), p.window.Dy(), ink.Alpha(0.6)))
	for y := p.cells.Min.Y; y < p.cells.Max.Y; y++ {
		for x := p.cells.Min.X; x < p.cells.Max.X; x++ {
			p.debugCell(x, y)
		}
	}
	for x := p.cells.Min.X; x < p.cells.Max.X; x++ {
		out.Add(scene.Rect(x*cellSize, p.window.Min.Y, 1, p.window.Dy(), white.Alpha(0.14)))
		if x%2 == 0 {
			out.Add(scene.Text(strconv.Itoa(x), x*cellSize+2, p.window.Max.Y-10, font, gold))
		}
	}
	for y := p.cells.Min.Y; y < p.cells.Max.Y; y++ {
		out.Add(scene.Rect(p.window.Min.X, y*cellSize, p.window.Dx(), 1, white.Alpha(0.14)), scene.Text(strconv.Itoa(y), p.window.Min.X+2, y*cellSize+4, font, gold))
	}
	at := p.position()
	r := &p.runner
	status := fmt.Sprintf("x %.1f  y %.1f", at.X.Float(), at.Y.Float())
	if !p.walking {
		p.debugSensors()
		status += fmt.Sprintf("  speed %.2f  angle %d  layer %c", r.speed.Float(), int8(r.angle), 'A'+r.layer)
	}
	out.Add(scene.Rect(p.window.Min.X+20, p.window.Min.Y+28, 5*len(status), 11, ink), scene.Text(status, p.window.Min.X+22, p.window.Min.Y+29, font, white))
}

func (p *painter) debugCell(x, y int) {
	out := &p.frame.ToggleWithBias
	left := x * cellSize
	top := y * cellSize
	fill := vest.Alpha(0.55)
	name := fmt.Sprintf("cell %d, %d", x, y)
	switch c := p.level.At(x, y).terrain[p.runner.layer]; c {
	case empty:
	case solid:
		out.Add(scene.Rect(left, top, cellSize, cellSize, fill).Named(name))
	case platform:
		out.Add(scene.Rect(left, top, cellSize, 2, gold).Named(name + ", one way"))
	default:
		name += fmt.Sprintf(", angle %d", int8(p.level.mask(c).angles[below]))
		for column, line := range p.level.mask(c).lines[0] {
			for line != 0 {
				first := bits.TrailingZeros16(line)
				length := bits.TrailingZeros16(^(line >> first))
				out.Add(scene.Rect(left+column, top+first, 1, length, fill).Named(name))
				line &^= spanBits(first, first+length)
			}
		}
	}
	if t := p.level.At(x, y).entity; t >= toLayerA {
		out.Add(scene.Text(string('A'+rune(t-toLayerA)&1), left+6, top+4, scene.PixelFont(8), pink).Named(entities[t].name))
	}
}

// debugSensors draws the runner's box, and how far each of its edges can go.
func (p *painter) debugSensors() {
	r := &p.runner
	out := &p.frame.ToggleWithBias
	b := r.box()
	for s := range side(4) {
		gap, _ := r.sense(p.level, s, maxSnap)
		color := [4]scene.Color{palette['g'], pink, palette['c'], pink}[(s-r.mode)&3]
		name := fmt.Sprintf("%s sensor, gap %d", [4]string{"foot", "wall", "head", "wall"}[(s-r.mode)&3], gap)
		for i, depth := range [2]int{-1, gap} { // the edge itself, and its reach
			edge := b
			axis := s.axis()
			start := [2]int{b.low[axis], b.high[axis]}[(s.sign()+1)/2]
			edge.low[axis], edge.high[axis] = min(start, start+s.sign()*depth), max(start, start+s.sign()*depth)
			out.Add(scene.Rect(edge.low[0], edge.low[1], edge.high[0]-edge.low[0], edge.high[1]-edge.low[1], color.Alpha([2]float64{1, 0.3}[i])).Named(name))
		}
	}
}
