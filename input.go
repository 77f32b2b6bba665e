package playfield

// Action is an index into a game's [Spec.Actions].
type Action uint8

// ActionSet is a set of actions, one bit for each.
type ActionSet uint64

// Has reports whether a is in the set.
func (s ActionSet) Has(a Action) bool { return s>>a&1 != 0 }

// With returns the set with a added.
func (s ActionSet) With(a Action) ActionSet { return s | 1<<a }

// Input is what one player did during one tick.
type Input struct {
	// Held is the actions that are held down as the tick begins.
	Held ActionSet
	// Presses lists the actions pressed since the last tick, in order and with repeats. A tap
	// shorter than a tick is here but not in Held.
	Presses []Action
	// Pointer is set only for games whose Spec asks for it.
	Pointer Pointer
	// Value is a number whose meaning the game defines, such as a placement.
	// It counts only if HasValue is set.
	Value    int32
	HasValue bool
	// Keys and Events are set only for games whose Spec asks for events, and must not be changed.
	// Keys lists physical keys and mouse buttons that are down as the tick begins, and Events
	// what they have done since the last tick, in order. A player that names actions, such as
	// a bot, may leave out what the other fields already say.
	Keys   []string
	Events []Event
}

// Event is a key or a mouse button going down or coming up, or a character being typed.
type Event struct {
	// Key is a KeyboardEvent.code, or "MouseLeft", "MouseMiddle", "MouseRight", "WheelUp" or
	// "WheelDown". It is empty for a character that no known key has typed.
	Key  string
	Down bool
	Char rune  // what it types, or 0
	X, Y int32 // for a mouse button, where the pointer was
}

// Pressed reports whether a went down since the last tick.
func (in *Input) Pressed(a Action) bool {
	for _, press := range in.Presses {
		if press == a {
			return true
		}
	}
	return false
}

// Active reports whether a is held or was tapped, so that the shortest tap
// counts for one tick.
func (in *Input) Active(a Action) bool { return in.Held.Has(a) || in.Pressed(a) }

// Pointer is a mouse or finger, in the stage's pixels.
type Pointer struct {
	X, Y int32
	Down bool
}
