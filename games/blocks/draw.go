package blocks

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

const (
	cell        = 32
	stageHeight = 720
	wellTop     = 64 // leaves two rows above the well for new pieces
	wellWidth   = width * cell
	wellHeight  = visible * cell
	shownRows   = visible + 2
)

var (
	glass  = scene.RGB(0x090a1a).Alpha(0.86)
	rim    = scene.RGB(0x5560a8)
	dim    = scene.RGB(0x9aa3d8)
	gold   = scene.RGB(0xf7cf3a)
	danger = scene.RGB(0xf2506a)
)

// layout places the well between two columns of panels.
type layout struct {
	width       int // of the stage
	well        int // the left edge of the well
	side        int // the width of a panel
	left, right int // the left edges of the panels
	mini        int // a cell in a panel
	valueSize   int
}

func layoutFor(view playfield.View) layout {
	l, gap := layout{width: 1280, side: 160, mini: 24, valueSize: 32}, 20
	if view.Portrait {
		l, gap = layout{width: 544, side: 96, mini: 20, valueSize: 24}, 10
	}
	l.well = (l.width - wellWidth) / 2
	l.left, l.right = l.well-gap-l.side, l.well+wellWidth+gap
	return l
}

// at returns the top left corner of a cell of the field.
func (l *layout) at(x, y int) (int, int) { return l.well + x*cell, wellTop + (visible-1-y)*cell }

func (g *game) Stage(view playfield.View) scene.Stage {
	l := layoutFor(view)
	stage := scene.Stage{
		Width: l.width, Height: stageHeight, Color: night,
		Images: []scene.Asset{usualSheet(), backdrop()}, Sounds: soundAssets(), Music: musicAssets(),
	}
	if view.ColorBlind {
		stage.Images[0] = safeSheet()
	}
	back := &stage.Background
	back.Add(scene.Image(backdropID, l.width/2-2*backdropWidth, 0, 4*backdropWidth, 4*backdropHeight))
	back.Add(scene.Rect(l.well, wellTop, wellWidth, wellHeight, glass))
	for x := 1; x < width; x++ {
		back.Add(scene.Rect(l.well+x*cell-1, wellTop, 2, wellHeight, white.Alpha(0.04)))
	}
	for y := 1; y < visible; y++ {
		back.Add(scene.Rect(l.well, wellTop+y*cell-1, wellWidth, 2, white.Alpha(0.04)))
	}
	return stage
}

func (g *game) Draw(frame *scene.Frame, view playfield.View) {
	p := painter{game: g, layout: layoutFor(view), view: view, out: &frame.Objects}
	frame.Music = musicID
	p.panels()
	p.rim()
	p.stack()
	if g.status == playfield.Running {
		p.trail()
		p.falling()
		p.flashes()
		p.callouts()
	}
	if view.Debug {
		p.axes(&frame.ToggleWithBias)
	}
}

// painter draws one frame.
type painter struct {
	*game
	layout
	view playfield.View
	out  *scene.Layer
}

// rim frames the well, in red when the stack is near the top.
func (p *painter) rim() {
	color := rim
	if p.field.usedRows()>>(visible-4) != 0 {
		color = danger
	}
	p.out.Add(
		scene.Rect(p.well-4, wellTop, 4, wellHeight, color),
		scene.Rect(p.well+wellWidth, wellTop, 4, wellHeight, color),
		scene.Rect(p.well-4, wellTop+wellHeight, wellWidth+8, 4, color))
}

func (p *painter) stack() {
	rows := min(bits.Len64(p.field.usedRows()), shownRows)
	if rows == 0 {
		return
	}
	tiles := make([]scene.Tile, 0, rows*width)
	for y := rows - 1; y >= 0; y-- {
		for _, k := range p.field.kinds[y] {
			if k != none && p.status == playfield.Over {
				k = garbage
			}
			tiles = append(tiles, scene.Tile(k))
		}
	}
	x, y := p.at(0, rows-1)
	p.out.Add(sheet.Tiles(x, y+p.thud(), width, tiles).Sized(cell, cell).Named("stack"))
}

// falling draws the ghost and the piece, which dims as its lock delay runs out.
func (p *painter) falling() {
	ghost := p.piece.moved(0, -p.field.room(p.piece))
	for _, c := range ghost.cells() {
		x, y := p.at(int(ghost.x+c.x), int(ghost.y+c.y))
		p.out.Add(sheet.Sprite(ghostRow+int(ghost.kind), x, y).Sized(cell, cell).Named("ghost"))
	}
	for _, c := range p.piece.cells() {
		x, y := p.at(int(p.piece.x+c.x), int(p.piece.y+c.y))
		p.out.Add(sheet.Sprite(int(p.piece.kind), x, y).Sized(cell, cell).Faded(0.5 * float64(p.rested) / lockDelay).Named("piece"))
	}
}

func (p *painter) panels() {
	slot := 3*p.mini + 4
	top := wellTop
	if !p.rules.classic {
		p.panel("HOLD", p.left, top, slot+44)
		fade := 0.0
		if p.holdUsed {
			fade = 0.6
		}
		p.preview(p.held, p.left, top+36+slot/2, fade)
	}
	p.panel("NEXT", p.right, top, previews*slot+44)
	for i, k := range p.dealer.next {
		p.preview(k, p.right, top+36+i*slot+slot/2, 0)
	}

	lines, ticks := strconv.Itoa(p.lines), p.tick
	if p.rules.goal > 0 {
		lines += "/" + strconv.Itoa(p.rules.goal)
	}
	if p.rules.ticks > 0 {
		ticks = p.rules.ticks - p.tick
	}
	clock := fmt.Sprintf("%d:%02d.%d", ticks/tickRate/60, ticks/tickRate%60, ticks%tickRate*10/tickRate)
	p.figures(p.left, "SCORE", strconv.Itoa(p.score), "LEVEL", strconv.Itoa(p.level), "LINES", lines)
	p.figures(p.right, "TIME", clock, "PIECES/S", p.pace())
}

func (p *painter) panel(title string, x, y, height int) {
	p.out.Add(
		scene.Rect(x, y, p.side, height, glass),
		scene.Rect(x, y, p.side, 4, rim),
		scene.Text(title, x+p.side/2, y+13, scene.PixelFont(16), dim).Aligned(scene.Center))
}

// figures stacks panels of a label and a value, down to the floor of the well.
func (p *painter) figures(x int, pairs ...string) {
	const height, gap = 80, 8
	y := wellTop + wellHeight + 4 + gap - len(pairs)/2*(height+gap)
	for ; len(pairs) > 0; pairs, y = pairs[2:], y+height+gap {
		p.panel(pairs[0], x, y, height)
		size := min(p.valueSize, (p.side-4)*8/(6*len(pairs[1]))/4*4)
		p.out.Add(scene.Text(pairs[1], x+p.side/2, y+52-size/2, scene.PixelFont(size), white).Aligned(scene.Center).Named(pairs[0]))
	}
}

// preview centres a small piece in the panel at x, about the row y.
func (p *painter) preview(k kind, x, y int, fade float64) {
	if k == none {
		return
	}
	x += p.side/2 - p.mini/2
	if k == pieceI || k == pieceO { // an even number of cells wide
		x -= p.mini / 2
	}
	if k == pieceI {
		y -= p.mini / 2
	}
	for _, c := range (piece{kind: k}).cells() {
		p.out.Add(sheet.Sprite(int(k), x+int(c.x)*p.mini, y-int(c.y)*p.mini).Sized(p.mini, p.mini).Faded(fade).Named("preview"))
	}
}

// axes numbers the columns and rows as the observation does, for bots' authors.
func (p *painter) axes(out *scene.Layer) {
	font := scene.PixelFont(16)
	for _, x := range []int{0, 3, 6, 9} {
		left, top := p.at(x, 0)
		out.Add(scene.Text(strconv.Itoa(x), left+cell/2, top+14, font, white).Aligned(scene.Center))
	}
	for _, y := range []int{5, 10, 15, 19} {
		left, top := p.at(0, y)
		out.Add(scene.Text(strconv.Itoa(y), left+cell/2, top+8, font, white).Aligned(scene.Center))
	}
}
