package blocks

import (
	"math"
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// playerColors are a blue and an amber, which any eye tells apart.
var playerColors = [2]scene.Color{scene.RGB(0x4aa8f5), scene.RGB(0xf0a04a)}

// versusLayouts gives the first player a well of full size, clear of the touch
// controls. The second's is smaller, and in portrait has no panels.
func versusLayouts(view playfield.View) [2]layout {
	if view.Portrait {
		return [2]layout{
			{width: 544, well: 24, floor: wellFloor, rows: visible, cell: fullCell, side: 88, left: 450, right: 356, mini: 17, valueSize: 24},
			{width: 544, well: 374, floor: wellFloor, rows: visible, cell: 16},
		}
	}
	return [2]layout{
		{width: 1280, well: 324, floor: wellFloor, rows: visible, cell: fullCell, side: 112, left: 184, right: 658, mini: 20, valueSize: 24},
		{width: 1280, well: 822, floor: 612, rows: visible, cell: 24, side: 120, left: 818, right: 1074, mini: 20, valueSize: 24},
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
		if ended && !v.out(i) {
			board.status = playfield.Won
		}
		p := &sides[i]
		*p = painter{game: &board, layout: l, view: view, out: &frame.Objects, accent: playerColors[i]}
		p.versusPanels()
		p.board(frame)
		p.tag(strconv.Itoa(i+1) + "P")
		p.meter()
		p.heave(v.fx[i])
		if ended {
			p.verdict()
		}
	}
	sides[0].matchClock()
	for i := range sides {
		sides[i].missile(v.fx[i], &sides[1-i])
	}
}

// tag names the player, on a tab above the well.
func (p *painter) tag(name string) {
	across, down := 2*p.cell+8, p.cell/2+14
	font := scene.Font{Size: p.cell/2 + 8, Family: scene.PixelFamily, Bold: true}
	p.out.Add(
		scene.Rect(p.well-4, p.top()-down, across, down, p.accent),
		scene.Text(name, p.well-4+across/2, p.top()-(down+font.Size*9/8)/2, font, night).Aligned(scene.Center).Named("player"))
}

func (p *painter) versusPanels() {
	sent, lines := strconv.Itoa(int(p.exchange.sent)), strconv.Itoa(p.lines)
	switch own := p.cell == fullCell; {
	case own && p.view.Portrait:
		const top = 20
		p.holdPanel(p.left, top)
		p.nextPanel(p.right, top)
		p.figures(p.left, top+previews*p.slot()+40, "SENT", sent, "TIME", clock(p.tick))
	case own:
		p.holdPanel(p.left, p.top())
		p.nextPanel(p.right, p.top())
		p.figures(p.left, p.floor, "SENT", sent, "LINES", lines)
		p.figures(p.right, p.floor, "PIECES/S", p.pace(p.view.Language))
	case !p.view.Portrait:
		p.holdPanel(p.right, p.top())
		p.nextPanel(p.right, p.top()+p.slot()+56)
		p.figures(p.left, wellFloor, "SENT", sent)
		p.figures((p.left+p.right)/2, wellFloor, "LINES", lines)
		p.figures(p.right, wellFloor, "PIECES/S", p.pace(p.view.Language))
	}
}

// matchClock stands between the wells, and warns when the clock starts to attack.
func (p *painter) matchClock() {
	if t, ok := p.progress(pressureStart, 150); ok && t >= 0 && p.status == playfield.Running {
		p.shout(p.say("SUDDEN DEATH"), p.middle(), p.top()+240, 24, danger, t)
	}
	if p.view.Portrait {
		return
	}
	color := white
	if p.tick >= pressureStart {
		color = danger
	}
	x := p.right + p.side/2
	p.shout("VS", x, 476, 56, gold, 0.5)
	p.out.Add(scene.Text(clock(p.tick), x, 548, scene.PixelFont(24), color).Aligned(scene.Center).Named("TIME"))
}

// meterBox returns the left edge and the width of the meter, left of the well.
func (l *layout) meterBox() (x, across int) {
	across = l.cell/4 + 6
	return l.well - 4 - across, across
}

// meter shows a segment for each waiting line: narrow and gold until it can enter, then wide and red.
func (p *painter) meter() {
	x, across := p.meterBox()
	p.out.Add(scene.Rect(x, p.top(), across, p.rows*p.cell+4, glass))
	row := 0
	for _, b := range p.exchange.batches {
		color, inset := danger, 1
		if b.delay > 0 {
			color, inset = gold, across/3
		}
		for end := min(row+int(b.lines), p.rows); row < end; row++ {
			_, y := p.at(0, row)
			p.out.Add(scene.Rect(x+inset, y+1, across-2*inset, p.cell-2, color).Named("garbage"))
		}
	}
}

// heave lights up the rows that have just risen.
func (p *painter) heave(fx traffic) {
	if t, ok := p.motion(fx.risenTick, 20); ok {
		down := min(fx.risenLines, p.rows) * p.cell
		p.out.Add(scene.Rect(p.well, p.floor-down, width*p.cell, down, danger.Mix(white, 0.3).Alpha(0.7*(1-t))))
	}
}

// missile carries an attack in an arc from the well to the opponent's meter.
func (p *painter) missile(fx traffic, target *painter) {
	t, ok := p.motion(fx.sentTick, garbageDelay)
	if !ok {
		return
	}
	meter, across := target.meterBox()
	_, row := p.at(0, int(p.fx.dropFrom.y-p.fx.dropRows))
	fromX, fromY := float64(p.middle()), float64(row)
	toX, toY := float64(meter+across/2), float64(target.floor-min(target.exchange.waiting(), visible)*target.cell/2)
	const tail = 8
	for i := tail - 1; i >= 0; i-- {
		at, fade := max(t-0.025*float64(i), 0), float64(i)/tail
		size := float64(20+3*min(fx.sentLines, 8)) * (1 - 0.7*fade)
		x, y := fromX+(toX-fromX)*at, fromY+(toY-fromY)*at-160*math.Sin(math.Pi*at)
		p.out.Add(scene.Rect(int(x-size/2), int(y-size/2), int(size), int(size), white.Mix(p.accent, 0.2+3*fade).Alpha(1-fade)).Named("attack"))
	}
}

func (p *painter) verdict() {
	text, color := "K.O.", danger
	if p.status == playfield.Won {
		text, color = "WINNER", gold
	}
	text = p.say(text)
	size, y := fitted(text, p.cell*3/2, width*p.cell), p.top()+3*p.cell
	p.out.Add(scene.Rect(p.well, y-size/2, width*p.cell, 2*size, night.Alpha(0.8)))
	p.shout(text, p.middle(), y, size, color, 0.5)
}
