package playfield

// Reporter is a game with statistics for its game-over screen.
type Reporter interface {
	// Report returns a few statistics, the most important first.
	Report(view View) []Figure
}

// Figure is one labelled value on a game-over screen.
type Figure struct {
	Label, Value string
}
