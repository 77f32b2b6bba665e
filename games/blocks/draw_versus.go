package blocks

import (
	"cmp"
	"math"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// playerColors are blue and amber, which colour-blind players can also tell apart.
var playerColors = [2]scene.Color{scene.RGB(0x4aa8f5), scene.RGB(0xf0a04a)}

// sideLayout places one player's well, panels and name plate.
type sideLayout struct {
	layout
	plate  box
	panels arrangement
}

// arrangement says where a player's panels go.
type arrangement uint8

const (
	noPanels arrangement = iota
	beside
	inCorner
	rightAndBelow
	aboveAndBelow
)

type box struct{ x, y, w, h int }

// versusLayouts returns each player's layout. The viewer's own well has the full size and is
// clear of the touch controls. A shared screen has two alike, with the first player on the left.
func versusLayouts(view playfield.View) (sides [2]sideLayout) {
	own, other := &sides[view.Player&1], &sides[1-view.Player&1]
	switch {
	case view.Shared && view.Portrait:
		sides = [2]sideLayout{narrowSide(6), narrowSide(278)}
	case view.Shared:
		sides = [2]sideLayout{wideSide(12), wideSide(682)}
	case view.Portrait:
		*own = sideLayout{
			layout{width: 544, well: 24, floor: wellFloor, rows: visible, cell: fullCell, panelWidth: 88, left: 450, right: 356, previewCell: 17, valueSize: 24},
			box{6, 0, 342, 32}, inCorner,
		}
		*other = sideLayout{layout{width: 544, well: 382, floor: wellFloor, rows: visible, cell: 15}, box{356, 364, 182, 24}, noPanels}
	default:
		*own = wideSide(184)
		*other = sideLayout{
			layout{width: 1280, well: 822, floor: 612, rows: visible, cell: 24, panelWidth: 120, left: 818, right: 1074, previewCell: 20, valueSize: 24},
			box{806, 76, 388, 32}, rightAndBelow,
		}
	}
	return sides
}

// wideSide is a well of full size between two columns of panels, with its left edge at x.
func wideSide(x int) sideLayout {
	return sideLayout{
		layout{width: 1280, well: x + 140, floor: wellFloor, rows: visible, cell: fullCell, panelWidth: 112, left: x, right: x + 474, previewCell: 20, valueSize: 24},
		box{x, 0, 586, 32}, beside,
	}
}

// narrowSide is half of an upright stage, with its left edge at x.
func narrowSide(x int) sideLayout {
	return sideLayout{
		layout{width: 544, well: x + 16, floor: 616, rows: visible, cell: 24, panelWidth: 126, left: x, right: x + 134, previewCell: 8, valueSize: 24},
		box{x, 0, 260, 32}, aboveAndBelow,
	}
}

func (v *versus) Stage(view playfield.View) scene.Stage {
	sides := versusLayouts(view)
	return stageFor(view, sides[0].layout, sides[1].layout)
}

func (v *versus) Draw(frame *scene.Frame, view playfield.View) {
	var sides [2]painter
	for i, side := range versusLayouts(view) {
		board, p := &v.boards[i], &sides[i]
		*p = painter{game: board, status: board.status, layout: side.layout, view: view, frame: frame, out: &frame.Objects, accent: playerColors[i]}
		if v.roundOver() && !v.toppedOut(i) {
			p.status = playfield.Won
		}
		p.well += v.knockoutShake(i, view)
		if v.roundOver() { // a stack that has topped out must not hide the name
			p.board()
		}
		p.namePlate(side.plate, playerName(view, i), v.winsShown(i), v.firstTo)
		p.sidePanels(side.panels)
		if !v.roundOver() {
			p.board()
		}
		p.garbageMeter()
		p.garbageFlash(v.fx[i])
		v.drawAnnouncement(p, i)
	}
	if !view.Portrait {
		v.drawClock(&sides[view.Player&1])
	}
	for i := range sides {
		sides[i].attackProjectile(v.fx[i], &sides[1-i])
	}
	v.drawScoreboard(&sides[0])
}

// playerName returns what the viewer calls a player.
func playerName(view playfield.View, player int) string {
	return cmp.Or(strings.TrimSpace(view.Names[player]), [...]string{"1P", "2P"}[player])
}

// namePlate draws a player's name and, in a match of several rounds, their wins.
func (p *painter) namePlate(b box, name string, wins, firstTo int) {
	p.out.Add(scene.Rect(b.x, b.y, b.w, b.h, p.accent))
	room := b.w - 12
	if firstTo > 1 {
		size := min(b.h*5/8, b.w/3/firstTo)
		room -= pipsWidth(firstTo, size) + 6
		p.pips(b.x+b.w-6-pipsWidth(firstTo, size), b.y+(b.h-size)/2, size, wins, firstTo, night, white)
	}
	name, font := fitName(name, (b.h-4)/8*8, room)
	y := b.y + (b.h-font.Size*9/8)/2
	if hasCJK(name) {
		y = b.y + (b.h-font.Size*5/4)/2
	}
	p.out.Add(scene.Text(name, b.x+6, y, font, night).Named("player"))
}

func pipsWidth(count, size int) int { return count*(size+size/4) - size/4 }

// pips draws a box for each round that a player needs, and fills one for each win.
func (p *painter) pips(x, y, size, wins, count int, empty, won scene.Color) {
	inset := max(size/6, 1)
	for i := range count {
		left := x + i*(size+size/4)
		p.out.Add(scene.Rect(left, y, size, size, empty))
		if i < wins {
			p.out.Add(scene.Rect(left+inset, y+inset, size-2*inset, size-2*inset, won).Named("win"))
		}
	}
}

func (p *painter) sentText() string { return p.number(int(p.garbageQueue.sent)) }

func (p *painter) sidePanels(a arrangement) {
	switch a {
	case noPanels:
	case beside:
		p.panelsBeside()
	case inCorner:
		p.panelsInCorner()
	case rightAndBelow:
		p.panelsRightAndBelow()
	case aboveAndBelow:
		p.panelsAboveAndBelow()
	}
}

func (p *painter) panelsBeside() {
	p.holdPanel(p.left, p.top())
	p.nextPanel(p.right, p.top())
	p.statPanels(p.left, p.floor, "SENT", p.sentText(), "LINES", p.number(p.lines))
	p.statPanels(p.right, p.floor, "PIECES/S", p.pace())
}

func (p *painter) panelsInCorner() {
	const top = 0
	p.holdPanel(p.left, top)
	p.nextPanel(p.right, top)
	p.statPanels(p.left, top+previews*p.previewHeight()+40, "SENT", p.sentText(), "TIME", p.clock())
}

func (p *painter) panelsRightAndBelow() {
	p.holdPanel(p.right, p.top())
	p.nextPanel(p.right, p.top()+p.previewHeight()+56)
	p.statPanels(p.left, wellFloor, "SENT", p.sentText())
	p.statPanels((p.left+p.right)/2, wellFloor, "LINES", p.number(p.lines))
	p.statPanels(p.right, wellFloor, "PIECES/S", p.pace())
}

// panelsAboveAndBelow has the previews in a row.
func (p *painter) panelsAboveAndBelow() {
	const top, height, holdWidth, slot = 36, 72, 88, 34
	p.statPanels(p.left, wellFloor, "SENT", p.sentText())
	p.statPanels(p.right, wellFloor, "TIME", p.clock())
	row := *p
	row.panelWidth = holdWidth
	row.panel("HOLD", p.left, top, height)
	row.preview(p.held, p.left, top+52, p.holdFade())
	row.panelWidth = previews * slot
	row.panel("NEXT", p.left+holdWidth+2, top, height)
	row.panelWidth = slot
	for i, k := range p.randomizer.next {
		row.preview(k, p.left+holdWidth+2+i*slot, top+52, 0)
	}
}

// drawClock draws the round's time between the wells of a wide stage.
func (v *versus) drawClock(p *painter) {
	color := white
	if p.tick >= suddenDeathStart {
		color = danger
	}
	x, y, size := p.right+p.panelWidth/2, 548, 56
	if p.view.Shared {
		x, y, size = p.width/2, 376, 40
	}
	p.calloutText("VS", x, y-size-16, size, gold, steady)
	p.out.Add(scene.Text(p.clock(), x, y, scene.PixelFont(24), color).Aligned(scene.Center).Named("TIME"))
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
