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
	ending.Unfinished = m.Game.Status() == playfield.Running
	for i, seat := range m.Seats {
		ending.Scores = append(ending.Scores, m.Game.Score(i))
		ending.Draw = ending.Draw || m.Outcome(i) == match.Draw
		if seat.Err != nil { // the whole error is beside the game
			ending.Error = new(forfeitText(seat.Name, textfmt.ErrorSummary(seat.Err.Error())))
		}
	}
	if err := m.Check(); err != nil {
		ending.Error = new(protocol.ErrorText(err))
	}
	if reporter, ok := m.Game.(playfield.Reporter); ok {
		ending.Figures = figuresOf(reporter.Report(view))
	}
	if reporter, ok := m.Game.(playfield.DetailReporter); ok {
		addDetails(ending, reporter.Details(view))
	}
	return ending
}

func figuresOf(figures []playfield.Figure) (converted []protocol.Figure) {
	for _, figure := range figures {
		converted = append(converted, protocol.Figure(figure))
	}
	return converted
}

func addDetails(ending *protocol.Ending, details playfield.Details) {
	for _, section := range details.Sections {
		converted := protocol.Section{Title: section.Title, Figures: figuresOf(section.Figures)}
		for _, row := range section.Table {
			converted.Table = append(converted.Table, protocol.Row(row))
		}
		if converted.Figures != nil || converted.Table != nil {
			ending.Sections = append(ending.Sections, converted)
		}
	}
	for _, split := range details.Splits {
		ending.Splits = append(ending.Splits, protocol.Split(split))
	}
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
