package playfield

// Bot plays one seat of one match.
type Bot interface {
	// Act chooses the move for the next tick. It must not change the game.
	// After an error the bot is not asked again.
	Act(game Game) (Move, error)
}

// Move is a bot's answer for one tick.
type Move struct {
	// Actions are carried out in order. A tap action is pressed each time it
	// is named. A hold action is held for as long as it is named on every
	// tick. The bot may reuse the slice.
	Actions []Action
	// Value and HasValue are passed to the game as those of its [Input].
	Value    int32
	HasValue bool
	// Pointer counts only in games whose Spec asks for it.
	Pointer Pointer
	// Keys and Events are passed to the game as those of its [Input], if its Spec asks for events.
	Keys   []string
	Events []Event
}

// Placer is a game whose bots may answer with a placement in place of actions.
// A placement reaches Step as an input's Value.
type Placer interface {
	// Placements lists the placements that a player can make now.
	Placements(player int) []Placement
	// Place returns the value of the placement that a JSON object describes. It must accept
	// the Description of every listed placement. Its error says what is wrong with the object.
	Place(player int, description []byte) (int32, error)
	// Ready reports whether the game would accept a player's placement on the next tick. A bot
	// is not asked for a move while it is false.
	Ready(player int) bool
}

// Placement is one move of a [Placer].
type Placement struct {
	Value int32
	// Description is a value that encoding/json writes as an object.
	Description any
}

// BotSpec describes a bot that comes with a game.
type BotSpec struct {
	Name string // as typed after --bot
	Help string
	// New returns a bot for the given player. Any randomness in its play must come from seed.
	New func(player int, seed uint64) Bot
}

// Difficulty is one of a game's bots at a named strength.
type Difficulty struct {
	Name  string // which the page remembers
	Label string // for people, such as "Hard"
	Help  string
	Bot   string // one of [Spec.Bots]
	// Settings are the values of [Setting.PerPlayer] settings for the bot's seat.
	Settings Values
	// Default marks the one that is offered first.
	Default bool
}
