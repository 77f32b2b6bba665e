package blocks

import (
	"math/bits"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// Each effect is computed from the number of ticks since its event. Effects therefore need no
// state of their own, and look the same after a seek in a replay.

// progress returns how far an effect of the given length has run, from 0 to 1,
// and whether it is running.
func (p *painter) progress(start, length int) (float64, bool) {
	age := p.tick - start
	return float64(age) / float64(length), start > 0 && age < length
}

// motionProgress is like progress, for effects that the reduced-motion option turns off.
func (p *painter) motionProgress(start, length int) (float64, bool) {
	t, ok := p.progress(start, length)
	return t, ok && !p.view.ReducedMotion && p.status == playfield.Running
}

// impactOffset returns how many pixels the stack is pushed down just after a hard drop.
func (p *painter) impactOffset() int {
	if t, ok := p.motionProgress(p.fx.dropTick, 6); ok {
		return int(4 * (1 - t))
	}
	return 0
}

// dropTrail draws streaks in the columns that a hard drop fell through.
func (p *painter) dropTrail() {
	t, ok := p.motionProgress(p.fx.dropTick, 12)
	if !ok {
		return
	}
	from := p.fx.dropFrom
	length := int(p.fx.dropRows) * p.cell
	var done uint16
	for _, c := range from.cells() {
		column := from.x + c.x
		if done>>column&1 != 0 {
			continue
		}
		done |= 1 << column
		x, y := p.at(int(column), int(from.y+c.y))
		for part := 1; part <= 3; part++ { // overlapping, so brightest at the bottom
			visibleLength := int(float64(length*part/3) * (1 - t))
			p.out.Add(scene.Rect(x+2, y+length-visibleLength, p.cell-4, visibleLength, colorsFor(p.view)[from.kind].Alpha(0.11*(1-t))))
		}
	}
}

// flashes highlights the piece that just locked, or animates the rows that it cleared.
func (p *painter) flashes() {
	if t, ok := p.motionProgress(p.fx.lockTick, 10); ok {
		locked := p.fx.lockPiece
		for _, c := range locked.cells() {
			x, y := p.at(int(locked.x+c.x), int(locked.y+c.y))
			p.out.Add(scene.Rect(x, y+p.impactOffset(), p.cell, p.cell, white.Alpha(0.6*(1-t))))
		}
	}
	for i, rows := 0, p.fx.clearRows; i < len(p.fx.clearKind) && rows != 0; i, rows = i+1, rows&(rows-1) {
		row := bits.TrailingZeros64(rows)
		x, y := p.at(0, row)
		if t, ok := p.motionProgress(p.fx.clearTick, 14); ok {
			shrink := int(t * float64(p.cell) / 2)
			p.out.Add(scene.Rect(x, y+shrink, width*p.cell, p.cell-2*shrink, white.Alpha(0.85*(1-t))))
		}
		if t, ok := p.motionProgress(p.fx.clearTick, 36); ok {
			p.sparks(row, &p.fx.clearKind[i], t)
		}
	}
}

// sparks draws a particle flying outwards from each cell of a cleared row.
func (p *painter) sparks(row int, kinds *[width]kind, t float64) {
	random := playfield.NewRand(uint64(p.fx.clearTick*height + row))
	scale := float64(p.cell) / fullCell
	for column, k := range kinds {
		x, y := p.at(column, row)
		dx, dy := scale*float64((2*column-9)*14+random.Between(-40, 40)), scale*float64(random.Between(-260, -80))
		size := int(scale * 18 * (1 - t))
		p.out.Add(scene.Rect(x+(p.cell-size)/2+int(dx*t), y+(p.cell-size)/2+int(dy*t+scale*300*t*t), size, size,
			colorsFor(p.view)[k].Mix(white, 0.5-t).Alpha(1.4-t)))
	}
}

var clearNames = [...]string{"", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"}

// callouts names the last clear, beside the well if there is room, else inside it.
func (p *painter) callouts() {
	if t, ok := p.progress(p.fx.levelTick, 100); ok {
		p.calloutText(p.frame.Sprintf(p.translate("LEVEL %d"), p.level), p.middle(), p.top()+250, 40, gold, t)
	}
	t, ok := p.progress(p.fx.scoreTick, 90)
	if !ok {
		return
	}
	o := p.fx.score
	if o.perfect {
		text := p.translate("ALL CLEAR")
		p.calloutText(text, p.middle(), p.top()+p.rows*p.cell/2+10, fitFontSize(text, p.cell*5/4, width*p.cell), gold, t)
	}
	x, y, room := p.left+p.panelWidth/2, p.top()+180, 2*(p.well-4-p.left)-p.panelWidth
	if p.view.Portrait || p.rules.versus || p.rules.research {
		x, y, room = p.middle(), p.top()+p.rows*p.cell/8, width*p.cell
	}
	line := func(text string, size int, color scene.Color) {
		size = fitFontSize(text, max(size*p.cell/fullCell/8*8, 16), room)
		p.calloutText(text, x, y, size, color, t)
		y += size + 8
	}
	if o.backToBack && p.cell <= fullCell/2 { // the full words would touch the border
		line("B2B", 16, gold)
	} else if o.backToBack {
		line(p.translate("BACK TO BACK"), 16, gold)
	}
	if o.spin != noSpin {
		line(p.translate([...]string{miniSpin: "MINI SPIN", fullSpin: "T-SPIN"}[o.spin]), 24, colorsFor(p.view)[pieceT].Mix(white, 0.3))
	}
	if o.lines > 0 {
		line(p.translate(clearNames[min(o.lines, 4)]), 32, white)
	}
	if o.combo > 0 {
		line(p.frame.Sprintf(p.translate("COMBO %d"), o.combo), 24, colorsFor(p.view)[pieceI])
	}
	if !p.rules.versus {
		line(p.frame.Sprintf("+%d", o.points), 24, gold)
	} else if lines := o.attack(); lines > 0 {
		line(p.frame.Sprintf(p.translate("ATTACK %d"), lines), 24, gold)
	}
}
