package session

import (
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/protocol"
)

func TestEveryFaultOfARecordingHasASentence(t *testing.T) {
	for kind := replay.NotRecording; kind <= replay.Outgrown; kind++ {
		if text := errorText(&replay.Error{Kind: kind, Args: []any{1, 2, 3}}); text.ID == protocol.Verbatim {
			t.Errorf("%v stays in English", text.Args)
		}
	}
}

func TestASettingsErrorIsInThePagesLanguage(t *testing.T) {
	phrases := playfield.Phrases{{"en", "de"}, {"Word", "Wort"}, {"%q is too long", "%q ist zu lang"}}
	refuse := func(text string) (string, error) { return "", phrases.Errorf("%q is too long", text) }
	spec := &playfield.Spec{Phrases: phrases, Settings: []playfield.Setting{{Name: "word", Label: "Word", Type: playfield.TextSetting, Parse: refuse}}}
	text := errorText(settingError(spec, playfield.Values{"word": "abc"}, "de", nil))
	if text.ID != protocol.InvalidSetting || text.Args["setting"] != "Wort" || text.Args["reason"] != `"abc" ist zu lang` {
		t.Errorf("got %s %v", text.ID, text.Args)
	}
}
