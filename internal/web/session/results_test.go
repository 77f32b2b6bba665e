package session_test

import (
	"encoding/base64"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
	"github.com/playfield/playfield/scene"
)

const seekToEnd = `{"type":"seek","tick":1000000}`

func TestTheHistoryGetsTheRecordingOfTheMatchThatItAsksFor(t *testing.T) {
	withGame(t, `,"seed":"7"`, func(t *testing.T, p *sessiontest.Page) {
		id := p.Wait(30).Send(`{"type":"quit"}`).State().Match
		ask := func(match string, limit int) protocol.Recording {
			return sessiontest.Last[protocol.Recording](p.Send(fmt.Sprintf(`{"type":"getRecording","match":%q,"limit":%d}`, match, limit)))
		}
		expect(t, "the answer about another match", ask("other", 1e6), protocol.Recording{})
		expect(t, "the answer over the limit", ask(id, 10), protocol.Recording{Match: id, Name: "blocks-7.replay.json"})
		file := base64.StdEncoding.EncodeToString([]byte(ask(id, 1e6).Text))

		p.Send(`{"type":"watch","file":"` + file + `"}`).Wait(10)
		expect(t, "the result before the end", sessiontest.Last[protocol.ReplayResult](p).Ending.Ticks, 0)
		ending := sessiontest.Last[protocol.ReplayResult](p.Wait(30)).Ending
		expect(t, "ticks", ending.Ticks, 30)
		expect(t, "unfinished", ending.Unfinished, true)
		expect(t, "sections that are not empty", len(ending.Sections), 1)
		p.Send(`{"type":"setView","view":{"language":"de"}}`)
		expect(t, "in another language", sessiontest.Last[protocol.ReplayResult](p).Ending.Figures[0].Label, "Reihen")
	})
}

// viewSpy notes the view that a game was last drawn with.
type viewSpy struct {
	playfield.Game
	view *playfield.View
}

func (s viewSpy) Draw(_ *scene.Frame, view playfield.View) { *s.view = view }

func TestAReplayIsSeenFromTheSeatOfItsOnlyPerson(t *testing.T) {
	for seats, want := range map[string]playfield.View{
		`[{"bot":"idle"},{}]`:               {Player: 1, Names: [4]string{"idle"}},
		`[{},{"difficulty":"easy"}]`:        {Names: [4]string{"", "Leicht"}},
		`[{},{}]`:                           {Shared: true},
		`[{"bot":"idle"},{"bot":"random"}]`: {Shared: true, Names: [4]string{"idle", "random"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			var got playfield.View
			spec := blocks.Spec()
			newGame := spec.New
			spec.New = func(setup playfield.Setup) playfield.Game { return viewSpy{newGame(setup), &got} }
			s := session.New(&session.Config{Games: []*playfield.Spec{spec}, Game: spec})
			p := sessiontest.Attach(t, s, `{"type":"hello","view":{"language":"de"}}`)
			p.Send(`{"type":"start","settings":{"mode":"versus"},"seats":`+seats+`}`, `{"type":"quit"}`)
			got = playfield.View{}
			expect(t, "screen", p.Send(`{"type":"watch"}`, seekToEnd).State().Screen, protocol.ViewerScreen)
			want.Language = "de"
			expect(t, seats, got, want)
		})
	}
}
