package match

// These are the optional interfaces of a game whose code runs in an interpreter, as a script's does.

// Fallible is a game whose code can fail. It then keeps its last good state, and
// the tick that failed does not count.
type Fallible interface {
	// Err says why the game could not start, take its last step or be observed. Its observation is then nil.
	Err() error
	// DrawErr says why the present state cannot be drawn.
	DrawErr() error
}

// Printer is a game that prints.
type Printer interface {
	// Printed returns the lines of the last tick, or before any, of the start.
	Printed() []string
}

// Keeper is a game that leaves data for a person's next match. The data travels in a setting
// that is a preference, so it is part of that match's setup and recording.
type Keeper interface {
	// Kept returns the setting and the value that it should now have. The setting is empty if there is nothing to keep.
	Kept() (setting, value string, err error)
}

// Err says why the game has failed, if it has.
func (m *Match) Err() error {
	if fallible, ok := m.Game.(Fallible); ok {
		return fallible.Err()
	}
	return nil
}

// DrawErr says why the game cannot be drawn as it stands, if it cannot.
func (m *Match) DrawErr() error {
	if fallible, ok := m.Game.(Fallible); ok {
		return fallible.DrawErr()
	}
	return nil
}

// Check returns Err, or if that is nil, DrawErr.
func (m *Match) Check() error {
	if err := m.Err(); err != nil {
		return err
	}
	return m.DrawErr()
}
