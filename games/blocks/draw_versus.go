package blocks

import (
	"math"
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// playerColors are blue and amber, which colour-blind players can also tell apart.
var playerColors = [2]scene.Color{scene.RGB(0x4aa8f5), scene.RGB(0xf0a04a)}

// versusLayouts gives the first player a well of full size, clear of the touch
// controls. The second's is smaller, and in portrait has no panels.
func versusLayouts(view playfield.View) [2]layout {
	if view.Portrait {
		return [2]layout{
			{width: 544, well: 24, floor: wellFloor, rows: visible, cell: fullCell, panelWidth: 88, left: 450, right: 356, previewCell: 17, valueSize: 24},
			{width: 544, well: 374, floor: wellFloor, rows: visible, cell: 16},
		}
	}
	return [2]layout{
		{width: 1280, well: 324, floor: wellFloor, rows: visible, cell: fullCell, panelWidth: 112, left: 184, right: 658, previewCell: 20, valueSize: 24},
		{width: 1280, well: 822, floor: 612, rows: visible, cell: 24, panelWidth: 120, left: 818, right: 1074, previewCell: 20, valueSize: 24},
	}
}

func (v *versus) Stage(view playfield.View) scene.Stage {
	both := versusLayouts(view)
	return stageFor(view, both[:]...)
}

func (v *versus) Draw(frame *scene.Frame, view playfield.View) {
	ended := v.Status() != playfield.Running
	var sides [2]painter
	for i, l := range versusLayouts(view) {
		board := v.boards[i]
		if ended && !v.toppedOut(i) {
			board.status = playfield.Won
		}
		p := &sides[i]
		*p = painter{game: &board, layout: l, view: view, out: &frame.Objects, accent: playerColors[i]}
		p.versusPanels()
		p.board(frame)
		p.playerLabel(strconv.Itoa(i+1) + "P")
		p.garbageMeter()
		p.garbageFlash(v.fx[i])
		if ended {
			p.resultBanner()
		}
	}
	sides[0].matchClock()
	for i := range sides {
		sides[i].attackProjectile(v.fx[i], &sides[1-i])
	}
}

// playerLabel draws the player's name on a tab above the well.
func (p *painter) playerLabel(name string) {
	w, h := 2*p.cell+8, p.cell/2+14
	font := scene.Font{Size: p.cell/2 + 8, Family: scene.PixelFamily, Bold: true}
	p.out.Add(
		scene.Rect(p.well-4, p.top()-h, w, h, p.accent),
		scene.Text(name, p.well-4+w/2, p.top()-(h+font.Size*9/8)/2, font, night).Aligned(scene.Center).Named("player"))
}

func (p *painter) versusPanels() {
	sent, lines := strconv.Itoa(int(p.garbageQueue.sent)), strconv.Itoa(p.lines)
	switch own := p.cell == fullCell; {
	case own && p.view.Portrait:
		const top = 20
		p.holdPanel(p.left, top)
		p.nextPanel(p.right, top)
		p.statPanels(p.left, top+previews*p.previewHeight()+40, "SENT", sent, "TIME", formatTime(p.tick))
	case own:
		p.holdPanel(p.left, p.top())
		p.nextPanel(p.right, p.top())
		p.statPanels(p.left, p.floor, "SENT", sent, "LINES", lines)
		p.statPanels(p.right, p.floor, "PIECES/S", p.piecesPerSecond(p.view.Language))
	case !p.view.Portrait:
		p.holdPanel(p.right, p.top())
		p.nextPanel(p.right, p.top()+p.previewHeight()+56)
		p.statPanels(p.left, wellFloor, "SENT", sent)
		p.statPanels((p.left+p.right)/2, wellFloor, "LINES", lines)
		p.statPanels(p.right, wellFloor, "PIECES/S", p.piecesPerSecond(p.view.Language))
	}
}

// matchClock draws the match time between the wells, and announces the start of sudden death.
func (p *painter) matchClock() {
	if t, ok := p.progress(suddenDeathStart, 150); ok && t >= 0 && p.status == playfield.Running {
		p.calloutText(p.translate("SUDDEN DEATH"), p.middle(), p.top()+240, 24, danger, t)
	}
	if p.view.Portrait {
		return
	}
	color := white
	if p.tick >= suddenDeathStart {
		color = danger
	}
	x := p.right + p.panelWidth/2
	p.calloutText("VS", x, 476, 56, gold, 0.5)
	p.out.Add(scene.Text(formatTime(p.tick), x, 548, scene.PixelFont(24), color).Aligned(scene.Center).Named("TIME"))
}

// meterBox returns the left edge and the width of the meter, left of the well.
func (l *layout) meterBox() (x, w int) {
	w = l.cell/4 + 6
	return l.well - 4 - w, w
}

// garbageMeter draws a segment for each pending line of garbage: narrow and gold during its
// delay, then wide and red.
func (p *painter) garbageMeter() {
	x, w := p.meterBox()
	p.out.Add(scene.Rect(x, p.top(), w, p.rows*p.cell+4, panelColor))
	row := 0
	for _, b := range p.garbageQueue.batches {
		color, inset := danger, 1
		if b.delay > 0 {
			color, inset = gold, w/3
		}
		for end := min(row+int(b.lines), p.rows); row < end; row++ {
			_, y := p.at(0, row)
			p.out.Add(scene.Rect(x+inset, y+1, w-2*inset, p.cell-2, color).Named("garbage"))
		}
	}
}

// garbageFlash highlights the rows of garbage that were just inserted.
func (p *painter) garbageFlash(fx garbageEffects) {
	if t, ok := p.motionProgress(fx.insertedTick, 20); ok {
		h := min(fx.insertedLines, p.rows) * p.cell
		p.out.Add(scene.Rect(p.well, p.floor-h, width*p.cell, h, danger.Mix(white, 0.3).Alpha(0.7*(1-t))))
	}
}

// attackProjectile animates an attack flying in an arc from the well to the opponent's garbage
// meter.
func (p *painter) attackProjectile(fx garbageEffects, target *painter) {
	t, ok := p.motionProgress(fx.sentTick, garbageDelay)
	if !ok {
		return
	}
	meter, w := target.meterBox()
	_, row := p.at(0, int(p.fx.dropFrom.y-p.fx.dropRows))
	fromX, fromY := float64(p.middle()), float64(row)
	toX, toY := float64(meter+w/2), float64(target.floor-min(target.garbageQueue.pending(), visible)*target.cell/2)
	const tail = 8
	for i := tail - 1; i >= 0; i-- {
		at := max(t-0.025*float64(i), 0)
		fade := float64(i) / tail
		size := float64(20+3*min(fx.sentLines, 8)) * (1 - 0.7*fade)
		x, y := fromX+(toX-fromX)*at, fromY+(toY-fromY)*at-160*math.Sin(math.Pi*at)
		p.out.Add(scene.Rect(int(x-size/2), int(y-size/2), int(size), int(size), white.Mix(p.accent, 0.2+3*fade).Alpha(1-fade)).Named("attack"))
	}
}

func (p *painter) resultBanner() {
	text, color := "K.O.", danger
	if p.status == playfield.Won {
		text, color = "WINNER", gold
	}
	text = p.translate(text)
	size := fitFontSize(text, p.cell*3/2, width*p.cell)
	y := p.top() + 3*p.cell
	p.out.Add(scene.Rect(p.well, y-size/2, width*p.cell, 2*size, night.Alpha(0.8)))
	p.calloutText(text, p.middle(), y, size, color, 0.5)
}
