package session

import (
	"errors"
	"maps"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/catalog"
	"github.com/playfield/playfield/internal/web/protocol"
)

// recordingTexts gives, for each fault of a recording, its sentence and the names of
// the leading arguments that it uses.
var recordingTexts = map[replay.Kind]struct {
	id   protocol.TextID
	args []string
}{
	replay.NotRecording:  {protocol.NotRecording, nil},
	replay.NoScripts:     {protocol.RecordingOfScript, nil},
	replay.Truncated:     {protocol.RecordingTruncated, nil},
	replay.Altered:       {protocol.RecordingAltered, nil},
	replay.Malformed:     {protocol.RecordingAltered, nil},
	replay.Damaged:       {protocol.RecordingDamaged, []string{"reason"}},
	replay.NewerFormat:   {protocol.RecordingNewer, nil},
	replay.NewerRules:    {protocol.RecordingNewer, nil},
	replay.UnknownGame:   {protocol.RecordingUnknownGame, []string{"game"}},
	replay.NotReproduced: {protocol.RecordingDiffers, []string{"from", "to"}},
	replay.ScriptFails:   {protocol.RecordingScriptFails, []string{"tick", "reason"}},
	replay.TooLarge:      {protocol.RecordingTooLarge, nil},
	replay.TooManyInputs: {protocol.RecordingTooLarge, nil},
	replay.Outgrown:      {protocol.RecordingOutgrown, nil},
}

// errorText returns an error as the page shows it.
func errorText(err error) protocol.Text {
	fault, isRecording := errors.AsType[*replay.Error](err)
	if !isRecording || recordingTexts[fault.Kind].id == "" {
		return protocol.ErrorText(err)
	}
	sentence := recordingTexts[fault.Kind]
	text := protocol.Text{ID: sentence.id, Args: protocol.Args{}}
	for i, name := range sentence.args {
		text.Args[name] = fault.Args[i]
		if cause, isError := fault.Args[i].(error); isError {
			text.Args[name] = cause.Error()
		}
	}
	return text
}

// translatable is an error that playfield.Phrases.Errorf has made.
type translatable interface{ Translate(language string) string }

// settingError words the first faulty setting in a language, under the label that the
// page's form gives it. If it finds none, it returns the fallback.
func settingError(spec *playfield.Spec, values playfield.Values, language string, fallback error) error {
	labels := map[string]string{}
	for _, setting := range catalog.Describe(spec, language).Settings {
		labels[setting.Name] = setting.Label
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		setting, err := spec.Setting(name)
		if err != nil {
			break
		}
		if _, err = setting.Check(values[name]); err == nil {
			continue
		}
		reason := err.Error()
		if t, ok := err.(translatable); ok { // not errors.As, which would lose a wrapper's own words
			reason = t.Translate(language)
		}
		return protocol.Text{ID: protocol.InvalidSetting, Args: protocol.Args{"setting": labels[name], "reason": reason}}
	}
	return fallback
}
