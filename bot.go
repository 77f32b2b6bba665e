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
	// Value and HasValue reach the game as they do in [Input].
	Value    int32
	HasValue bool
	// Pointer counts only in games whose Spec asks for it.
	Pointer Pointer
}

// BotSpec describes a bot that comes with a game.
type BotSpec struct {
	Name string // as typed after --bot
	Help string
	// New returns a bot for the given player. Any chance in its play comes
	// from seed.
	New func(player int, seed uint64) Bot
}
