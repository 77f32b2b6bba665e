package protocol

import (
	"slices"

	"github.com/playfield/playfield"
)

var requests = slices.Concat(menuRequests, resultRequests, roomRequests, []Request{
	Hello{}, SetView{}, Ack{}, Open{}, Start{}, Input{}, Keys{}, Pause{}, Quit{}, Undo{}, Save{}, GetStockSound{},
	Watch{}, Unwatch{}, Seek{}, SetSpeed{}, Step{}, SeekPress{}, SetReplayOnSave{}, SetFocus{}, Run{},
	PutFile{}, RunProject{}, CloseProject{}, ScoreBot{}, SetCountIn{},
})

// Hello is the first request of a connection. Until it comes, the host sends nothing.
type Hello struct {
	request
	View View `json:"view"`
	// Match and Tick say what a page that reconnects had last received.
	Match string `json:"match"`
	Tick  int    `json:"tick"`
	// Device is a secret that the tabs of one browser share, so that a guest can return to their seat in a new one.
	Device string `json:"device,omitempty"`
	// Stored holds the settings that the page remembers, by "GAME/SETTING", for a match that starts at once.
	Stored playfield.Values `json:"stored,omitempty"`
}

// View is a playfield.View.
type View struct {
	Language      string `json:"language"`
	ColorBlind    bool   `json:"colorBlind"`
	ReducedMotion bool   `json:"reducedMotion"`
	Portrait      bool   `json:"portrait"`
	Debug         bool   `json:"debug"`
	// Upright says that the window itself is taller than it is wide, which a turned stage needs.
	Upright bool `json:"upright"`
}

// SetView changes the viewer's options.
type SetView struct {
	request
	View View `json:"view"`
}

// Ack says that the page has painted or skipped a number of frames.
type Ack struct {
	request
	Count int `json:"count"`
}

// Open goes to a game's start screen, or with no name to the front page.
type Open struct {
	request
	Game string `json:"game"`
}

// Start starts a match of the open game.
type Start struct {
	request
	// Settings go on top of the command line's.
	Settings playfield.Values `json:"settings"`
	// Seed is empty for a random one. If it is absent, the command line's applies.
	Seed     *string `json:"seed,omitempty"`
	Practice bool    `json:"practice,omitempty"`
	// Seats, if set, says who takes each seat that the command line's bots leave. Otherwise the
	// first goes to the person, and any others to the game's usual opponent.
	Seats []SeatChoice `json:"seats,omitempty"`
	// Again repeats the request that started the present match, with Settings and Seats on top.
	Again bool `json:"again,omitempty"`
}

// SetCountIn chooses whether a person's match counts in when it starts and resumes.
type SetCountIn struct {
	request
	On bool `json:"on"`
}

// Input is what a person is doing. Actions are indexes into the game's list.
type Input struct {
	request
	// Person is an index into State.Own, so a page can only ever speak for its own seats.
	Person  int   `json:"person,omitempty"`
	Held    []int `json:"held"`
	Presses []int `json:"presses"`
	// Pointer is absent until the page knows where it is.
	Pointer *Pointer `json:"pointer,omitempty"`
	// Keys and Events are as in a playfield.Input, for a game that takes events.
	Keys   []string `json:"keys,omitempty"`
	Events []Event  `json:"events,omitempty"`
}

// Event is a playfield.Event.
type Event struct {
	Key  string `json:"key"`
	Down bool   `json:"down"`
	Char int32  `json:"char,omitempty"`
	X    int32  `json:"x,omitempty"`
	Y    int32  `json:"y,omitempty"`
}

// Pointer is a playfield.Pointer.
type Pointer struct {
	X    int32 `json:"x"`
	Y    int32 `json:"y"`
	Down bool  `json:"down"`
}

// Keys lists the keys that are held by someone watching a bot, as pygame's codes.
type Keys struct {
	request
	Keys []int `json:"keys"`
}

// Pause pauses or resumes whatever is on the screen.
type Pause struct {
	request
	Paused bool `json:"paused"`
}

// Quit ends the match where it stands.
type Quit struct{ request }

// Undo takes back a move in practice.
type Undo struct{ request }

// Save asks for the recording of what is on the screen, which comes as a Download.
type Save struct{ request }

// Watch opens the viewer on a recording, or with no file, on the present match.
type Watch struct {
	request
	File []byte `json:"file,omitempty"`
}

// Unwatch closes the viewer.
type Unwatch struct{ request }

// Seek goes to a position of the Timeline.
type Seek struct {
	request
	Tick int `json:"tick"`
}

// SetSpeed changes the viewer's speed, of which 1 is normal.
type SetSpeed struct {
	request
	Speed float64 `json:"speed"`
}

// Step plays one tick in the studio.
type Step struct{ request }

// SeekPress goes to the studio's next key press, or if Direction is negative, the previous one.
type SeekPress struct {
	request
	Direction int `json:"direction"`
}

// SetFocus says whether the page's window has the keyboard, which it has until it says otherwise.
type SetFocus struct {
	request
	Focused bool `json:"focused"`
}

// Run says that the author has applied their code in the page, and expects the game to play.
type Run struct {
	request
	// Saving says that a save is on its way, which the game waits for.
	Saving bool `json:"saving"`
}

// SetReplayOnSave chooses whether the studio answers a save by replaying the inputs so far,
// or by keeping the state.
type SetReplayOnSave struct {
	request
	Replay bool `json:"replay"`
}
