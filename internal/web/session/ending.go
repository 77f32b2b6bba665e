package session

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/web/protocol"
)

// endingOf describes how a match has ended, to one viewer.
func endingOf(m *match.Match, view playfield.View) *protocol.Ending {
	ending := &protocol.Ending{Won: m.Outcome(view.Player) == match.Won, Winner: winner(m), Score: m.Game.Score(view.Player), Ticks: m.Tick}
	for i, seat := range m.Seats {
		ending.Draw = ending.Draw || m.Outcome(i) == match.Draw
		if seat.Err != nil { // the whole error is beside the game
			ending.Error = new(forfeitText(seat.Name, textfmt.ErrorSummary(seat.Err.Error())))
		}
	}
	if err := m.Check(); err != nil {
		ending.Error = new(protocol.ErrorText(err))
	}
	if reporter, ok := m.Game.(playfield.Reporter); ok {
		for _, figure := range reporter.Report(view) {
			ending.Figures = append(ending.Figures, protocol.Figure(figure))
		}
	}
	return ending
}

// winner returns the seat that has won, or nil.
func winner(m *match.Match) *int {
	for seat := range m.Seats {
		if m.Outcome(seat) == match.Won {
			return new(seat)
		}
	}
	return nil
}
