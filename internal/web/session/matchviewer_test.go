package session_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/session/sessiontest"
)

func TestAMatchOpensInTheBackgroundAndIsHeldOnlyWhileWatched(t *testing.T) {
	withGame(t, "", func(t *testing.T, player *sessiontest.Page) {
		recording := player.Wait(300).Download(library).Recording()
		player.Session.Close()
		held := make(chan struct{}, 2)
		s := session.New(&session.Config{OpenMatch: func(context.Context) (render.Source, func(), error) {
			time.Sleep(time.Minute)
			held <- struct{}{}
			timeline, err := recording.Play(context.Background())
			return timeline, func() { <-held }, err
		}})
		defer s.Close()
		wait := func(d time.Duration) {
			time.Sleep(d)
			synctest.Wait()
		}

		p := sessiontest.Attach(t, s, `{"type":"hello"}`)
		expect(t, "notice", p.State().Waiting.ID, protocol.OpeningMatch)
		s.Detach(p)
		wait(time.Minute)
		expect(t, "sources held for a page that left early", len(held), 0)

		p = sessiontest.Attach(t, s, `{"type":"hello"}`)
		wait(time.Minute)
		expect(t, "tick", p.Wait(50).Tick(), 50)
		expect(t, "sources held while it plays", len(held), 1)
		s.Detach(p)
		wait(time.Minute)
		expect(t, "sources held once the page has gone", len(held), 0)

		p = sessiontest.Attach(t, s, `{"type":"hello"}`)
		wait(time.Minute)
		expect(t, "tick on its return", p.Wait(5).Tick(), 50)
	})
}
