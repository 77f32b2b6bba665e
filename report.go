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

// DetailReporter is a Reporter with more to tell, which the result shows below its figures.
type DetailReporter interface {
	Reporter
	// Details returns the full statistics. It is called only when a result is shown, so it may be slow.
	Details(view View) Details
}

// Details are a game's full statistics. Their texts are in the view's language.
type Details struct {
	Sections []Section
	// Splits are the milestones reached, in order. The result compares each
	// with the one at the same index in the player's best game.
	Splits []Split
}

// Section is a group of statistics: figures, a table, or both.
type Section struct {
	Title   string // may be empty
	Figures []Figure
	Table   []Row // has a column for each player, under their name
}

// Row is a line of a section's table, with a value for each player.
type Row struct {
	Label  string
	Values []string
}

// Split is a milestone, such as "20 lines", and the number of ticks from the start to it.
type Split struct {
	Label string
	Ticks int
}
