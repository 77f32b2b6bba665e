package network

import (
	"errors"
	"fmt"
	"maps"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/train/agent"
)

// layout is the agent.Shape that a network was trained on.
type layout struct {
	Bytes    int      `json:"bytes"`
	High     byte     `json:"high"`
	Floats   int      `json:"floats"`
	Names    []string `json:"names"`
	Actions  []string `json:"actions"`
	Slots    int      `json:"slots"`
	Features int      `json:"features"`
	Board    [2]int   `json:"board"`
}

func (l layout) check(options agent.Options) error {
	for _, length := range []int{l.Bytes, l.Floats, l.Features, l.Board[0], l.Board[1]} {
		if length < 0 || length > maxInputs {
			return fmt.Errorf("a length must be from 0 to %d, not %d", maxInputs, length)
		}
	}
	slots := 0
	if options.Placements {
		slots = len(l.Actions)
	}
	switch {
	case len(l.Actions) < 1 || len(l.Actions) > agent.MaxActions:
		return fmt.Errorf("there must be 1 to %d actions", agent.MaxActions)
	case l.Slots != slots:
		return fmt.Errorf(`"slots" must be %d`, slots)
	case len(l.Names) > 0 && len(l.Names) != l.Floats:
		return errors.New("there must be a name for each of the floats, or none")
	}
	return nil
}

// difference says how a game's lengths differ, or returns nil. agent.NewSpace compares the names.
func (l layout) difference(s agent.Shape) error {
	switch {
	case l.Bytes != s.Bytes || l.High != s.High || l.Floats != s.Floats:
		return fmt.Errorf("it was trained on %s, and here the observation is %s", describeState(l.Bytes, l.High, l.Floats), describeState(s.Bytes, s.High, s.Floats))
	case len(l.Names) != len(s.Names):
		return errors.New("here the observation is flattened, and the file has no names for its elements")
	case l.Slots != s.Slots || l.Features != s.Features:
		return fmt.Errorf("it was trained on %d slots of %d features, and here there are %d of %d", l.Slots, l.Features, s.Slots, s.Features)
	case l.Board != [2]int{s.BoardRows, s.BoardColumns}:
		return fmt.Errorf("it was trained on boards of %d rows and %d columns, and here they have %d and %d", l.Board[0], l.Board[1], s.BoardRows, s.BoardColumns)
	}
	return nil
}

func describeState(bytes int, high byte, floats int) string {
	if bytes > 0 {
		return fmt.Sprintf("%s up to %d", textfmt.Count(bytes, "byte"), high)
	}
	return textfmt.Count(floats, "float")
}

// binding is a game's space under a network's options, or why the network cannot play it.
type binding struct {
	spec     *playfield.Spec
	settings playfield.Values
	space    *agent.Space
	err      error
}

// Check returns an error unless the network was made for a game, and fits it under that setup.
func (n *Network) Check(spec *playfield.Spec, setup playfield.Setup) error {
	_, err := n.bind(spec, setup)
	return err
}

// Warnings say what a game has gained since the network was trained, which the network ignores.
func (n *Network) Warnings(spec *playfield.Spec, setup playfield.Setup) []string {
	if space, err := n.bind(spec, setup); err == nil {
		return space.Warnings
	}
	return nil
}

// bind remembers its last answer, since a script's space is slow to make.
func (n *Network) bind(spec *playfield.Spec, setup playfield.Setup) (*agent.Space, error) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.last.spec != spec || !maps.Equal(n.last.settings, setup.Settings) {
		space, err := n.newSpace(spec, setup)
		n.last = binding{spec, maps.Clone(setup.Settings), space, err}
	}
	return n.last.space, n.last.err
}

func (n *Network) newSpace(spec *playfield.Spec, setup playfield.Setup) (*agent.Space, error) {
	if n.Game != spec.Name {
		return nil, fmt.Errorf("the network was trained on the game %s, and this is %s", textfmt.Quote(n.Game), textfmt.Quote(spec.Name))
	}
	setup.Seed = 0 // as in training
	space, err := agent.NewSpace(spec, setup, n.options)
	if err == nil {
		err = n.Layout.difference(space.Shape)
	}
	if err == nil {
		return space, nil
	}
	advice := "use the game and the settings that it was trained with"
	if n.Mode != "" && n.Mode != setup.Settings["mode"] {
		advice = "it was trained in the mode " + textfmt.Quote(n.Mode)
	}
	return nil, fmt.Errorf("the network does not fit: %w; %s", err, advice)
}
