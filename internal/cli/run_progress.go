package cli

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/playfield/playfield/internal/textfmt"
)

// runProgress counts the work of a run, whose games play on several goroutines.
type runProgress struct {
	*meter
	totalGames   int
	games, ticks atomic.Int64
	rows         atomic.Int64 // of the dataset
}

// showProgress shows the counts until stop is called. A log gets fewer lines than other
// commands write, since a run's standard error also carries what its bots print.
func (a *App) showProgress(totalGames int) (p *runProgress, stop func()) {
	p = &runProgress{meter: a.meter(), totalGames: totalGames}
	interval := 10 * time.Second
	if p.terminal {
		interval = 500 * time.Millisecond
	}
	ctx, cancel := context.WithCancel(context.Background())
	var showing sync.WaitGroup
	showing.Go(func() {
		defer p.clear()
		for ticker := time.Tick(interval); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticker:
				p.show("%s", p.text())
			}
		}
	})
	return p, func() {
		cancel()
		showing.Wait()
	}
}

func (p *runProgress) addTicks(ticks int) { p.ticks.Add(int64(ticks)) }
func (p *runProgress) addRow()            { p.rows.Add(1) }

func (p *runProgress) text() string {
	text := "played " + textfmt.Count(int(p.ticks.Load()), "tick")
	if p.totalGames > 1 {
		text += fmt.Sprintf(", %d of %d games", p.games.Load(), p.totalGames)
	}
	if rows := p.rows.Load(); rows > 0 {
		text += fmt.Sprintf("; wrote %s of the dataset", textfmt.Count(int(rows), "row"))
	}
	return text
}

// echo is App.echo that first takes the progress off the terminal.
func (p *runProgress) echo(label string) func(line string) {
	echo := p.app.echo(label)
	return func(line string) {
		p.clear()
		echo(line)
	}
}
