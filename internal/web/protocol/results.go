package protocol

var (
	resultRequests = []Request{GetRecording{}}
	resultMessages = []Message{UnfinishedScore{}, Recording{}, ReplayResult{}}
)

// Ending is what the game-over screen shows.
type Ending struct {
	// Won and Score are those of the seat whose screen it is, or else of the first.
	Won   bool `json:"won"`
	Score int  `json:"score"`
	Ticks int  `json:"ticks"`
	// Winner is absent after a draw, and if the match was cut short.
	Winner  *int     `json:"winner,omitempty"`
	Draw    bool     `json:"draw"`
	Error   *Text    `json:"error,omitempty"`
	Figures []Figure `json:"figures,omitempty"`
	// Unfinished says that the game itself had not ended, as after Quit.
	Unfinished bool      `json:"unfinished,omitempty"`
	Scores     []int     `json:"scores"` // by seat
	Sections   []Section `json:"sections,omitempty"`
	Splits     []Split   `json:"splits,omitempty"`
}

// Figure is a playfield.Figure.
type Figure struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Section is a playfield.Section that is not empty.
type Section struct {
	Title   string   `json:"title"`
	Figures []Figure `json:"figures,omitempty"`
	Table   []Row    `json:"table,omitempty"`
}

// Row is a playfield.Row.
type Row struct {
	Label  string   `json:"label"`
	Values []string `json:"values,omitempty"`
}

// Split is a playfield.Split.
type Split struct {
	Label string `json:"label"`
	Ticks int    `json:"ticks"`
}

// ReplayResult is how the viewer's recording ends. It is sent on reaching the last frame,
// before the State that says so, and never earlier.
type ReplayResult struct {
	message
	Ending Ending `json:"ending"`
	// Race says that the time is what counts.
	Race bool `json:"race"`
}

// GetRecording asks for a Recording of a match, for the page's history. It gets no answer if
// another match has begun.
type GetRecording struct {
	request
	Match string `json:"match"`
	Limit int    `json:"limit"` // in bytes
}

// Recording answers GetRecording. It has no text if that would pass the limit.
type Recording struct {
	message
	Match string `json:"match"`
	Name  string `json:"name"`
	Text  string `json:"text,omitempty"`
}

// UnfinishedScore is the score of a match that is left before its end, as by a restart.
// It is sent only if it could be a best score.
type UnfinishedScore struct {
	message
	Mode  string `json:"mode"`
	Score int    `json:"score"`
}
