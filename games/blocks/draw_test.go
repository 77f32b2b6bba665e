package blocks

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

func formatTime(ticks int) string {
	return fmt.Sprintf("%d:%02d", ticks/tickRate/60, ticks/tickRate%60)
}

func TestThePanelRoundsThePaceAsTheReportDoes(t *testing.T) {
	g := start(t, 0)
	g.pieces, g.tick = 100, 2917
	p := painter{game: g, view: playfield.View{Language: "de"}, frame: new(scene.Frame)}
	expect(t, "panel", p.pace(), "2,05")
	expect(t, "report", g.totals().piecesPerSecond("de"), "2,05")
}
