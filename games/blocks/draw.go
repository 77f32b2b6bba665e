package blocks

import (
	"math/bits"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

const (
	fullCell    = 32
	stageHeight = 720
	wellFloor   = 704 // leaves two rows above the well for new pieces
	wellWidth   = width * fullCell
)

var (
	panelColor  = scene.RGB(0x090a1a).Alpha(0.86)
	borderColor = scene.RGB(0x5560a8)
	labelColor  = scene.RGB(0x9aa3d8)
	gold        = scene.RGB(0xf7cf3a)
	danger      = scene.RGB(0xf2506a)
)

// layout places a well and two columns of panels.
type layout struct {
	width       int // of the stage
	well, floor int // the left and bottom edges of the well
	rows, cell  int
	panelWidth  int
	left, right int // the left edges of the panels
	previewCell int // the size of a cell in the hold and next panels
	valueSize   int
}

func layoutFor(view playfield.View, rows int) layout {
	l := layout{width: 1280, panelWidth: 160, previewCell: 24, valueSize: 32}
	gap := 20
	if view.Portrait {
		l = layout{width: 544, panelWidth: 96, previewCell: 20, valueSize: 24}
		gap = 10
	}
	l.rows = rows
	l.cell = fullCell
	l.well = (l.width - wellWidth) / 2
	l.floor = wellFloor - (visible-rows)*fullCell/2
	l.left, l.right = l.well-gap-l.panelWidth, l.well+wellWidth+gap
	return l
}

// at returns the top left corner of a cell of the field.
func (l *layout) at(x, y int) (int, int) { return l.well + x*l.cell, l.floor - (y+1)*l.cell }

func (l *layout) top() int    { return l.floor - l.rows*l.cell }
func (l *layout) middle() int { return l.well + width*l.cell/2 }

func (g *game) Stage(view playfield.View) scene.Stage {
	return stageFor(view, layoutFor(view, g.rules.rows))
}

// stageFor returns a stage with the backdrop and an empty well for each layout.
func stageFor(view playfield.View, wells ...layout) scene.Stage {
	stage := scene.Stage{
		Width: wells[0].width, Height: stageHeight, Color: night,
		Images: []scene.Asset{defaultSheet(), backdrop()}, Sounds: soundAssets(), Music: musicAssets(),
	}
	if view.ColorBlind {
		stage.Images[0] = colorBlindSheet()
	}
	back := &stage.Background
	back.Add(scene.Image(backdropID, stage.Width/2-2*backdropWidth, 0, 4*backdropWidth, 4*backdropHeight))
	for _, l := range wells {
		w, h := width*l.cell, l.rows*l.cell
		back.Add(scene.Rect(l.well, l.top(), w, h, panelColor))
		for x := 1; x < width; x++ {
			back.Add(scene.Rect(l.well+x*l.cell-1, l.top(), 2, h, white.Alpha(0.04)))
		}
		for y := 1; y < l.rows; y++ {
			back.Add(scene.Rect(l.well, l.top()+y*l.cell-1, w, 2, white.Alpha(0.04)))
		}
	}
	return stage
}

func (g *game) Draw(frame *scene.Frame, view playfield.View) {
	p := painter{game: g, status: g.status, layout: layoutFor(view, g.rules.rows), view: view, frame: frame, out: &frame.Objects, accent: borderColor}
	p.panels()
	p.board()
	if g.status != playfield.Running {
		p.soloEnding()
	}
}

// painter draws one board in one frame.
type painter struct {
	*game
	layout
	status playfield.Status // as shown, which in versus is Won for the survivor of a round
	view   playfield.View
	frame  *scene.Frame
	out    *scene.Layer
	accent scene.Color // of the well's border and the panels
}

func (p *painter) translate(text string) string { return phrases.In(p.view.Language, text) }

func (p *painter) number(n int) string { return p.frame.Sprintf("%d", n) }

// hasCJK reports whether text has Chinese characters. Those are drawn in a system font, whose
// strokes are thinner than the pixel font's and sit lower.
func hasCJK(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= '\u3000' })
}

// board draws the well and all that is in it.
func (p *painter) board() {
	p.frame.Music = musicID
	p.border()
	p.stack()
	if p.status == playfield.Running {
		p.dropTrail()
		p.currentPiece()
		p.flashes()
		p.callouts()
	}
	if p.view.Debug && p.cell == fullCell {
		p.axes(&p.frame.ToggleWithBias)
	}
}

// border frames the well, in red when the stack is near the top.
func (p *painter) border() {
	color := p.accent
	if p.field.usedRows()>>(p.rows*4/5) != 0 {
		color = danger
	}
	w, h := width*p.cell, p.rows*p.cell
	p.out.Add(
		scene.Rect(p.well-4, p.top(), 4, h, color),
		scene.Rect(p.well+w, p.top(), 4, h, color),
		scene.Rect(p.well-4, p.floor, w+8, 4, color))
}

func (p *painter) stack() {
	rows := min(bits.Len64(p.field.usedRows()), p.rows+2)
	if rows == 0 {
		return
	}
	tiles := p.frame.Cells(rows * width)[:0]
	for y := rows - 1; y >= 0; y-- {
		for _, k := range p.field.kinds[y] {
			if k != none && p.status == playfield.Over {
				k = garbage
			}
			tiles = append(tiles, scene.Tile(k))
		}
	}
	x, y := p.at(0, rows-1)
	p.out.Add(sheet.Tiles(x, y+p.impactOffset(), width, tiles).Sized(p.cell, p.cell).Named("stack"))
}

// currentPiece draws the ghost and the piece, which dims as its lock delay runs out.
func (p *painter) currentPiece() {
	ghost := p.piece.moved(0, -p.field.dropDistance(p.piece))
	for _, c := range ghost.cells() {
		x, y := p.at(int(ghost.x+c.x), int(ghost.y+c.y))
		p.out.Add(sheet.Sprite(ghostRow+int(ghost.kind), x, y).Sized(p.cell, p.cell).Named("ghost"))
	}
	for _, c := range p.piece.cells() {
		x, y := p.at(int(p.piece.x+c.x), int(p.piece.y+c.y))
		p.out.Add(sheet.Sprite(int(p.piece.kind), x, y).Sized(p.cell, p.cell).Faded(0.5 * float64(p.lockTimer) / lockDelay).Named("piece"))
	}
}

func (p *painter) panels() {
	if p.rules.research {
		p.statPanels(p.left, p.floor, "LINES", p.number(p.lines))
		p.statPanels(p.right, p.floor, "PIECES", p.number(p.pieces))
		return
	}
	if !p.rules.classic {
		p.holdPanel(p.left, p.top())
	}
	p.nextPanel(p.right, p.top())
	lines := p.number(p.lines)
	ticks := p.tick
	if p.rules.goal > 0 {
		lines = p.frame.Sprintf("%d/%d", p.lines, p.rules.goal)
	}
	if p.rules.ticks > 0 {
		ticks = p.rules.ticks - p.tick
	}
	p.statPanels(p.left, p.floor, "SCORE", p.number(p.score), "LEVEL", p.number(p.level), "LINES", lines)
	p.statPanels(p.right, p.floor, "TIME", p.tenths(ticks), "PIECES/S", p.pace())
}

// tenths returns a time to the tenth of a second.
func (p *painter) tenths(ticks int) string {
	return p.frame.Sprintf(p.translate("%d:%02d.%d"), ticks/tickRate/60, ticks/tickRate%60, ticks%tickRate*10/tickRate)
}

// clock returns the time played, to the second.
func (p *painter) clock() string {
	return p.frame.Sprintf("%d:%02d", p.tick/tickRate/60, p.tick/tickRate%60)
}

// pace returns the pieces placed in a second, rounded as in the report.
func (p *painter) pace() string {
	hundredths := int64(p.pieces) * tickRate * 100 / int64(max(p.tick, 1))
	return p.frame.Sprintf(p.translate("%d.%02d"), int(hundredths/100), int(hundredths%100))
}

// previewHeight is the height that a panel gives to one piece.
func (l *layout) previewHeight() int { return 3*l.previewCell + 4 }

func (p *painter) holdPanel(x, y int) {
	p.panel("HOLD", x, y, p.previewHeight()+44)
	p.preview(p.held, x, y+36+p.previewHeight()/2, p.holdFade())
}

// holdFade dims the held piece while hold cannot be used.
func (p *painter) holdFade() float64 {
	if p.holdUsed {
		return 0.6
	}
	return 0
}

func (p *painter) nextPanel(x, y int) {
	p.panel("NEXT", x, y, previews*p.previewHeight()+44)
	for i, k := range p.randomizer.next {
		p.preview(k, x, y+36+i*p.previewHeight()+p.previewHeight()/2, 0)
	}
}

func (p *painter) panel(title string, x, y, height int) {
	size, titleY := 16, 13
	title = p.translate(title)
	if hasCJK(title) {
		size, titleY = 20, 9
	}
	p.out.Add(
		scene.Rect(x, y, p.panelWidth, height, panelColor),
		scene.Rect(x, y, p.panelWidth, 4, p.accent),
		scene.Text(title, x+p.panelWidth/2, y+titleY, scene.PixelFont(size), labelColor).Aligned(scene.Center))
}

// statPanels draws a column of panels that ends at floor, one for each label and value in
// pairs.
func (p *painter) statPanels(x, floor int, pairs ...string) {
	const height, gap = 80, 8
	y := floor + 4 + gap - len(pairs)/2*(height+gap)
	for ; len(pairs) > 0; pairs, y = pairs[2:], y+height+gap {
		p.panel(pairs[0], x, y, height)
		size := min(p.valueSize, (p.panelWidth-4)*8/(6*len(pairs[1]))/4*4)
		p.out.Add(scene.Text(pairs[1], x+p.panelWidth/2, y+52-size/2, scene.PixelFont(size), white).Aligned(scene.Center).Named(pairs[0]))
	}
}

// preview draws a small piece in the panel whose left edge is x, centred vertically on y.
func (p *painter) preview(k kind, x, y int, fade float64) {
	if k == none {
		return
	}
	x += p.panelWidth/2 - p.previewCell/2
	if k == pieceI || k == pieceO { // an even number of cells wide
		x -= p.previewCell / 2
	}
	if k == pieceI {
		y -= p.previewCell / 2
	}
	for _, c := range (piece{kind: k}).cells() {
		p.out.Add(sheet.Sprite(int(k), x+int(c.x)*p.previewCell, y-int(c.y)*p.previewCell).Sized(p.previewCell, p.previewCell).Faded(fade).Named("preview"))
	}
}

// axes numbers the columns and rows as the observation does, for bots' authors.
func (p *painter) axes(out *scene.Layer) {
	font := scene.PixelFont(16)
	for _, x := range []int{0, 3, 6, 9} {
		left, top := p.at(x, 0)
		out.Add(scene.Text(p.number(x), left+p.cell/2, top+14, font, white).Aligned(scene.Center))
	}
	for _, y := range []int{5, 10, 15, 19} {
		if y < p.rows {
			left, top := p.at(0, y)
			out.Add(scene.Text(p.number(y), left+p.cell/2, top+8, font, white).Aligned(scene.Center))
		}
	}
}
