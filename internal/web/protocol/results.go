package protocol

var (
	resultRequests = []Request{}
	resultMessages = []Message{UnfinishedScore{}}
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
}

// Figure is a playfield.Figure.
type Figure struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// UnfinishedScore is the score of a match that is left before its end, as by a restart.
// It is sent only if it could be a best score.
type UnfinishedScore struct {
	message
	Mode  string `json:"mode"`
	Score int    `json:"score"`
}
