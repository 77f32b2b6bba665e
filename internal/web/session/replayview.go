package session

import (
	"errors"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/scene"
)

// A recording does not say which seats were people's, but those with no nickname have these names.
const onlyPersonName = "player"

var seatNames = [len(playfield.View{}.Names)]string{"1P", "2P", "3P", "4P"}

// replayPicture shows a recording from the seat of the only person who played, and otherwise
// treats all seats alike.
type replayPicture struct{ *replay.Timeline }

func (p replayPicture) adjust(view playfield.View) playfield.View {
	recording := p.Recording()
	people := 0
	for seat, player := range recording.Players[:min(len(recording.Players), len(view.Names))] {
		switch player.Name {
		case onlyPersonName:
			view.Player = seat
			people++
		case seatNames[seat]:
		default:
			view.Names[seat] = replayName(recording.Spec, player.Name, view.Language)
		}
	}
	if people != 1 && len(recording.Players) > 1 {
		view.Player, view.Shared = 0, true
	}
	return view
}

// replayName translates a seat's name if it is a difficulty's label.
func replayName(spec *playfield.Spec, name, language string) string {
	if slices.ContainsFunc(spec.Difficulties, func(d playfield.Difficulty) bool { return d.Label == name }) {
		return spec.Phrases.In(language, name)
	}
	return name
}

func (p replayPicture) Stage(view playfield.View) scene.Stage {
	return p.Timeline.Stage(p.adjust(view))
}

func (p replayPicture) Draw(frame *scene.Frame, view playfield.View) {
	p.Timeline.Draw(frame, p.adjust(view))
}

func (p replayPicture) AppendSounds(ids []string) []string {
	if sounder, ok := p.Game().(playfield.ViewSounder); ok {
		return sounder.AppendViewSounds(ids, p.adjust(playfield.View{}))
	}
	return p.Timeline.AppendSounds(ids)
}

// result describes the ending. The timeline must be at its last frame.
func (p replayPicture) result(view playfield.View) protocol.ReplayResult {
	recording := p.Recording()
	ended := &match.Match{Spec: recording.Spec, Setup: recording.Setup, Game: p.Game(), Tick: recording.Ticks()}
	for _, player := range recording.Players {
		seat := match.Seat{Name: player.Name}
		if player.Error != "" {
			seat.Err = errors.New(player.Error)
		}
		ended.Seats = append(ended.Seats, seat)
	}
	_, mode := recording.Spec.Mode(recording.Setup.Settings)
	return protocol.ReplayResult{Ending: *endingOf(ended, p.adjust(view)), Race: mode.Race}
}
