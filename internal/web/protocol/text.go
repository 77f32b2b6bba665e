package protocol

import "errors"

// TextID identifies a sentence, which the page words in its own language.
type TextID string

// The sentences. Each comment names the arguments. The page's wording is in hosttext.js.
const (
	// Verbatim is the exception: the page shows its argument, text, as it is.
	Verbatim TextID = "verbatim"

	BotStarting  TextID = "botStarting"  // name
	BotThinking  TextID = "botThinking"  // name
	BotRestarted TextID = "botRestarted" // name
	Forfeited    TextID = "forfeited"    // name, reason

	RoomsNeedLAN   TextID = "roomsNeedLAN"
	RoomClosed     TextID = "roomClosed"
	RoomFull       TextID = "roomFull"
	RoomResting    TextID = "roomResting"
	NotInRoom      TextID = "notInRoom"
	NotDuringMatch TextID = "notDuringMatch"
	NoFreeSeat     TextID = "noFreeSeat"
	SeatFreed      TextID = "seatFreed"
	NoPausesLeft   TextID = "noPausesLeft"
	InvalidName    TextID = "invalidName" // count
	GaveUp         TextID = "gaveUp"      // name
	StayedAway     TextID = "stayedAway"  // name

	BotFailedAtEnd TextID = "botFailedAtEnd"

	NotRecording         TextID = "notRecording"
	RecordingTooLong     TextID = "recordingTooLong"
	RecordingTooLarge    TextID = "recordingTooLarge"
	RecordingOfScript    TextID = "recordingOfScript"
	RecordingTruncated   TextID = "recordingTruncated"
	RecordingAltered     TextID = "recordingAltered"
	RecordingDamaged     TextID = "recordingDamaged" // reason
	RecordingNewer       TextID = "recordingNewer"
	RecordingUnknownGame TextID = "recordingUnknownGame" // game
	RecordingDiffers     TextID = "recordingDiffers"     // from, to
	RecordingScriptFails TextID = "recordingScriptFails" // tick, reason
	RecordingOutgrown    TextID = "recordingOutgrown"
	NoMatch              TextID = "noMatch"

	InvalidSeed    TextID = "invalidSeed"    // seed
	InvalidSetting TextID = "invalidSetting" // setting, reason
	FileReloaded   TextID = "fileReloaded"   // file
	SingleSource   TextID = "singleSource"
	OpeningMatch   TextID = "openingMatch"
	StreamResult   TextID = "streamResult" // status, count

	SaveUnchanged    TextID = "saveUnchanged"
	SaveKeptState    TextID = "saveKeptState"
	SaveChangedSetup TextID = "saveChangedSetup"
	SaveCouldNotKeep TextID = "saveCouldNotKeep"
	SaveStillFailed  TextID = "saveStillFailed"
	SaveStillFaulty  TextID = "saveStillFaulty"
	SaveReplayed     TextID = "saveReplayed"
	SaveStarted      TextID = "saveStarted"
	RestartForField  TextID = "restartForField"
)

// Args are the values in a sentence: strings, and numbers that choose a plural form.
type Args map[string]any

// Text is something to tell the person at the page. It can be returned as an error.
type Text struct {
	ID   TextID `json:"id"`
	Args Args   `json:"args,omitempty"`
}

// Error returns the ID, since only the page has the wording.
func (t Text) Error() string { return string(t.ID) }

// VerbatimText returns a text that is not translated, such as a line that a bot printed.
func VerbatimText(text string) Text { return Text{ID: Verbatim, Args: Args{"text": text}} }

// ErrorText returns the Text that an error wraps, or else its English message.
func ErrorText(err error) Text {
	if text, ok := errors.AsType[Text](err); ok {
		return text
	}
	return VerbatimText(err.Error())
}
