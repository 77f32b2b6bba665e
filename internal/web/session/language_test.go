package session_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/web/catalog"
	"github.com/playfield/playfield/internal/web/session"
)

// recordingPage is a page that notes what each of its requests brings.
type recordingPage struct {
	session *session.Session
	types   []string
	games   []catalog.Game
}

func newRecordingPage(t *testing.T, config *session.Config) *recordingPage {
	r := &recordingPage{session: session.New(config)}
	r.session.Attach(r)
	t.Cleanup(func() { r.session.Close() })
	return r
}

func (r *recordingPage) SendBinary([]byte) {}

func (r *recordingPage) SendText(data []byte) {
	var m struct {
		Type  string
		Games []catalog.Game
	}
	_ = json.Unmarshal(data, &m) // a message that cannot be read shows as one with no type
	r.types = append(r.types, m.Type)
	if m.Type == "arcade" {
		r.games = m.Games
	}
}

// ask sends a view in a request of that type, and returns the types of the answers.
func (r *recordingPage) ask(request, language string) string {
	r.types = nil
	r.session.Receive(r, []byte(`{"type":"`+request+`","view":{"language":"`+language+`"}}`))
	return strings.Join(slices.DeleteFunc(r.types, func(kind string) bool { return kind == "asset" }), " ")
}

func translated() *playfield.Spec {
	spec := blocks.Spec()
	spec.Phrases = playfield.Phrases{{"en", "de"}}
	mode := spec.Settings[0]
	for _, text := range []string{spec.Title, spec.Summary, spec.Actions[0].Label, mode.Label, mode.Help, mode.Choices[0].Label, mode.Choices[0].Help, "mode", "marathon", "left"} {
		spec.Phrases = append(spec.Phrases, []string{text, "Ü"})
	}
	return spec
}

func TestTheGamesAreDescribedInThePagesLanguage(t *testing.T) {
	r := newRecordingPage(t, &session.Config{Games: []*playfield.Spec{translated(), blocks.Spec()}})
	expect(t, "before hello", r.ask("setView", "es"), "")
	expect(t, "hello", r.ask("hello", "de"), "arcade fileErrors state cover cover")
	game := r.games[0]
	mode := game.Settings[0]
	expect(t, "texts", game.Title+game.Summary+game.Actions[0].Label+mode.Label+mode.Help+mode.Choices[0].Label+mode.Choices[0].Help, "ÜÜÜÜÜÜÜ")
	expect(t, "names", [4]string{game.Actions[0].Name, mode.Name, mode.Default, mode.Choices[0].Value}, [4]string{"left", "mode", "marathon", "marathon"})
	expect(t, "the same language", r.ask("setView", "de"), "cover cover")
	expect(t, "another language", r.ask("setView", "en"), "arcade state cover cover")
	expect(t, "title", r.games[0].Title, "Blocks")
	expect(t, "games", len(r.games), 2)
}

func TestTheOnlyGameStaysTheOnlyOneInAnotherLanguage(t *testing.T) {
	spec := translated()
	r := newRecordingPage(t, &session.Config{Games: []*playfield.Spec{blocks.Spec(), spec}, Game: spec})
	r.ask("hello", "en")
	r.session.Receive(r, []byte(`{"type":"demo","paused":true}`))
	expect(t, "another language", r.ask("setView", "de"), "arcade state stage frame")
	expect(t, "games", len(r.games), 1)
	expect(t, "title", r.games[0].Title, "Ü")
	expect(t, "the same language", r.ask("setView", "de"), "frame")
}
