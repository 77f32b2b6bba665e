package protocol

// BotGame is one of the host's games, which a project's bot may play.
type BotGame struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// ScoreBot plays the project's bot on a series of seeds, unseen. It replaces any series that is under way.
type ScoreBot struct {
	request
	// Games is how many seeds to play, from 0 up. With none, it only stops.
	Games int `json:"games"`
	// MaxTicks is the tick at which a game is scored as it stands.
	MaxTicks int `json:"maxTicks"`
}

// BotScores says how far a ScoreBot has got.
type BotScores struct {
	message
	// Games holds those that have been played, by seed.
	Games []BotScore `json:"games,omitempty"`
	// Running says that more will follow, and Tick is where the next game stands.
	Running bool `json:"running"`
	Tick    int  `json:"tick"`
	// Command gives the same scores in real Python.
	Command string `json:"command"`
}

// BotScore is how a bot did in one game.
type BotScore struct {
	Score int `json:"score"`
	Ticks int `json:"ticks"`
	// Outcome is "won", "lost" or "draw", and is empty if the game was cut short.
	Outcome string `json:"outcome"`
	// Fault is the bot's or the game's. If it came after the game's end, the outcome stands.
	Fault *Fault `json:"fault,omitempty"`
}
