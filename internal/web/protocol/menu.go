package protocol

import "github.com/playfield/playfield"

var (
	menuRequests = []Request{Demo{}, CheckSetting{}, GetLink{}}
	menuMessages = []Message{CheckedSetting{}, Link{}}
)

// Demo asks for the picture of a start screen, which has none until then. Bots play the mode
// for a limited time after each request, so a page repeats it while someone is there.
type Demo struct {
	request
	Mode string `json:"mode"` // empty for a game with no modes
	// Paused says that the picture is out of sight.
	Paused bool `json:"paused"`
}

// CheckSetting asks, on a start screen, what a setting's text stands for.
type CheckSetting struct {
	request
	Setting string `json:"setting"`
	Text    string `json:"text"`
}

// CheckedSetting answers CheckSetting with the canonical value, or with why there is none.
type CheckedSetting struct {
	message
	Setting string `json:"setting"`
	Text    string `json:"text"`
	Value   string `json:"value"`
	Error   *Text  `json:"error,omitempty"`
}

// GetLink asks for the Link of a setting's grid: on a start screen for the given settings, and
// in a match for the present position.
type GetLink struct {
	request
	Setting  string           `json:"setting"`
	Settings playfield.Values `json:"settings,omitempty"`
}

// Link answers GetLink.
type Link struct {
	message
	Setting string `json:"setting"`
	URL     string `json:"url"`
}
