package blocks

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// A game gets no ticks after it ends, so these pictures are still.

// soloEnding draws the last frame of a game for one.
func (p *painter) soloEnding() {
	if p.status == playfield.Over {
		p.banner(p.translate("GAME OVER"), danger)
		return
	}
	title, label, result := "COMPLETE!", "SCORE", p.number(p.score)
	if p.rules.Race {
		label = "TIME"
		result = p.frame.Sprintf(p.translate("%d:%02d.%d")+"%d", p.tick/tickRate/60, p.tick/tickRate%60, p.tick%tickRate*10/tickRate, p.tick*100/tickRate%10)
	} else if p.rules.ticks > 0 {
		title = "TIME'S UP!"
	}
	p.celebrate(p.translate(title))
	p.wellText(p.translate(label), 13, 24, labelColor, steady)
	p.wellText(result, 14, 48, white, steady)
}

// banner draws a word on a band across the well.
func (p *painter) banner(text string, color scene.Color) {
	w, h := width*p.cell, 3*p.cell
	y := p.top() + (p.rows*p.cell-h)*2/5
	if p.floor+p.cell+h <= stageHeight && p.rows < visible { // a low well leaves room for it below
		y = p.floor + p.cell
	}
	size := fitFontSize(text, p.scaled(64), w-p.cell/2)
	p.out.Add(scene.Rect(p.well, y, w, h, night.Alpha(0.9)), scene.Rect(p.well, y, w, 4, color), scene.Rect(p.well, y+h-4, w, 4, color))
	p.calloutText(text, p.middle(), y+(h-size*9/8)/2, size, color, steady)
}

// trophy is drawn in blocks, with letters as in a board.
var trophy = [...]string{
	"..OOOOOOO..",
	"LLOOOOOOOLL",
	"L.OOOOOOO.L",
	"L.OOOOOOO.L",
	".LOOOOOOOL.",
	"...OOOOO...",
	"....OOO....",
	".....L.....",
	"....LLL....",
	"...GGGGG...",
}

// celebrate dims the well, and fills its upper twelve rows with confetti, a trophy and a title.
func (p *painter) celebrate(title string) {
	w := width * p.cell
	p.out.Add(scene.Rect(p.well, p.top(), w, p.rows*p.cell, night.Alpha(0.75)))
	if !p.view.ReducedMotion {
		random := playfield.NewRand(uint64(p.tick))
		for i := range 56 {
			long, short := p.cell/3, p.cell/6
			if i%2 == 0 {
				long, short = short, long
			}
			color := colorsFor(p.view)[pieceI+kind(i%7)]
			p.out.Add(scene.Rect(p.well+random.IntN(w-long), p.top()+random.IntN(9*p.cell), long, short, color).Named("confetti"))
		}
	}
	columns, size := len(trophy[0]), p.cell*5/8
	tiles := p.frame.Cells(columns * len(trophy))[:0]
	for _, row := range trophy {
		for x := range row {
			tiles = append(tiles, scene.Tile(kindOf(row[x])))
		}
	}
	p.out.Add(sheet.Tiles(p.middle()-columns*size/2, p.top()+3*p.cell, columns, tiles).Sized(size, size).Named("trophy"))
	p.wellText(title, 10, 48, gold, steady)
}

// scaled converts a font size for a well of full size to one for this well.
func (p *painter) scaled(size int) int { return max((size*p.cell/fullCell+4)/8*8, 16) }

// wellText draws a callout across the well, a number of rows below its top.
func (p *painter) wellText(text string, row, size int, color scene.Color, t float64) {
	if text != "" {
		p.calloutText(text, p.middle(), p.top()+row*p.cell, fitFontSize(text, p.scaled(size), width*p.cell), color, t)
	}
}

// wellName is wellText for a player's name.
func (p *painter) wellName(name string, row, size int, color scene.Color) {
	name, font := fitName(name, p.scaled(size), width*p.cell-8)
	p.out.Add(scene.Text(name, p.middle(), p.top()+row*p.cell, font, color).Aligned(scene.Center))
}
