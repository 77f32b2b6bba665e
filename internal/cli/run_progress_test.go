package cli

import (
	"strings"
	"testing"
)

func TestProgressIsTakenOffTheTerminalBeforeOtherOutput(t *testing.T) {
	var screen strings.Builder
	p := &runProgress{meter: &meter{app: &App{Stderr: &screen}, terminal: true}, totalGames: 3}
	p.addTicks(500)
	p.games.Add(1)
	p.addRow()
	p.show("%s", p.text())
	p.echo("")("a print")
	p.echo("")("another")
	const text = "played 500 ticks, 1 of 3 games; wrote 1 row of the dataset"
	if want := text + "\r" + strings.Repeat(" ", len(text)) + "\ra print\nanother\n"; screen.String() != want {
		t.Errorf("got %q, want %q", screen.String(), want)
	}
}
