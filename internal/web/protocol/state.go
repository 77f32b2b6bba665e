package protocol

// ScreenName says what kind of screen the page shows.
type ScreenName string

// The screens. The studio is a PlayScreen with a StudioState.
const (
	ArcadeScreen ScreenName = "arcade"
	MenuScreen   ScreenName = "menu"
	LobbyScreen  ScreenName = "lobby"
	PlayScreen   ScreenName = "play"
	ViewerScreen ScreenName = "viewer"
)

// State says which screen to show. It is sent whenever it changes, so it holds nothing
// that changes on every tick.
type State struct {
	message
	Screen ScreenName `json:"screen"`
	Game   string     `json:"game"` // the open one
	Paused bool       `json:"paused"`

	Match    string   `json:"match"` // an ID, which is new for each match
	Mode     string   `json:"mode"`
	Seed     string   `json:"seed"`
	BotsOnly bool     `json:"botsOnly"` // no person plays
	Players  []string `json:"players,omitempty"`
	Practice bool     `json:"practice"`
	CanUndo  bool     `json:"canUndo"`
	CanSave  bool     `json:"canSave"`
	// Own lists the seats of the people at this page, and People counts those of all pages.
	Own    []int `json:"own,omitempty"`
	People int   `json:"people,omitempty"`
	// CountIn goes 3, 2, 1 before the ticks start or resume. Meanwhile Paused is false, and keys may be held.
	CountIn int `json:"countIn,omitempty"`
	// Room is set in a room that pages on other devices can join.
	Room *RoomState `json:"room,omitempty"`
	// Guests counts those who wait in the page's room while it is on another screen.
	Guests int `json:"guests,omitempty"`
	// WantsKeys asks the page for Keys requests.
	WantsKeys bool `json:"wantsKeys,omitempty"`
	// BotOverlay says that the toggle layers hold what a bot draws.
	BotOverlay bool `json:"botOverlay,omitempty"`
	// Waiting names the bot that has been holding the match up, or says why the viewer has no match.
	Waiting *Text        `json:"waiting,omitempty"`
	Ending  *Ending      `json:"ending,omitempty"`
	Studio  *StudioState `json:"studio,omitempty"`
	// Fault is the mistake in a script that a menu or an ending shows.
	Fault *Fault `json:"fault,omitempty"`

	Title    string       `json:"title"` // of the viewer's source
	Rate     int          `json:"rate"`  // frames a second
	Speed    float64      `json:"speed"`
	AtEnd    bool         `json:"atEnd,omitempty"`    // the viewer has reached the last frame
	Forfeits []Text       `json:"forfeits,omitempty"` // those that the viewer has reached
	Stream   *StreamState `json:"stream,omitempty"`
}

// StreamState is what another program's stream of scenes says besides its frames.
type StreamState struct {
	Run  int  `json:"run"`  // goes up when the stream starts over
	Live bool `json:"live"` // more frames may come
	// Waiting and Closed say that no program has connected yet, and that the last one has gone.
	Waiting  bool         `json:"waiting"`
	Closed   bool         `json:"closed"`
	Errors   []string     `json:"errors,omitempty"`
	Warnings []string     `json:"warnings,omitempty"`
	Result   *ResultTable `json:"result,omitempty"`
}

// ResultTable is a stream's result, with a row for each player.
type ResultTable struct {
	Caption Text       `json:"caption"`
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
}
