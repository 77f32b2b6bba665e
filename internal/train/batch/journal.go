package batch

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

const (
	journalVersion = 1
	maxEpisodes    = 1 << 32 // of one game, which bounds the time to find its next seed
)

// Journal is a State as plain data, for another batch with the same configuration. People
// store it, in pickles.
type Journal struct {
	Version int `json:"version"`
	Rules   int `json:"rules"`
	// Settings is nil if they are the batch's own.
	Settings playfield.Values `json:"settings,omitempty"`
	// Own is then their digest. Two modes can play alike for a long time, so Hash does not tell them apart.
	Own  string `json:"own,omitempty"`
	Seed uint64 `json:"seed"`
	Legs []Leg  `json:"legs"`
	Hash string `json:"hash"`
	// FirstSeed is the game's last explicit seed, and Episodes counts those that have begun since.
	FirstSeed uint64 `json:"first_seed"`
	Episodes  int64  `json:"episodes"`
}

// digestSettings leaves out the defaults, so that a setting which a later release adds changes nothing.
func digestSettings(spec *playfield.Spec, setup playfield.Setup) string {
	changed := map[string]string{}
	for _, setting := range spec.Settings {
		if value := setup.Settings[setting.Name]; value != setting.Default {
			changed[setting.Name] = value
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", changed)))
}

// Journal describes a state. It fails if the start of its episode has left the history.
func (b *Batch) Journal(s *State) (*Journal, error) {
	legs, err := b.legs(s.past)
	if err != nil {
		return nil, err
	}
	j := &Journal{
		Version: journalVersion, Rules: s.setup.Rules, Seed: s.position.seed, Legs: legs, Hash: s.hash,
		FirstSeed: s.seeds.first, Episodes: int64(s.seeds.drawn),
	}
	if s.game != nil {
		j.Hash = match.Hash(s.game)
	}
	if s.setup != &b.config.Setup {
		j.Settings = s.setup.Settings
	} else {
		j.Own = b.settingsDigest
	}
	return j, nil
}

// Load plays a journal's episode, and returns the state that it reaches.
func (b *Batch) Load(j *Journal) (*State, error) {
	if j.Version > journalVersion || j.Rules > b.config.Spec.Rules {
		return nil, errors.New("that state is from a newer Playfield; update this one")
	}
	misfit := func(leg Leg) bool {
		return len(leg.Actions)%b.Agents != 0 || slices.ContainsFunc(leg.Actions, func(action byte) bool { return int(action) >= len(b.Actions) })
	}
	if j.Version < 1 || j.Rules < 1 || j.Episodes > maxEpisodes || slices.ContainsFunc(j.Legs, misfit) {
		return nil, errors.New("that state is damaged, or is from an environment with other actions")
	}
	setup, err := b.setupOf(j)
	if err != nil {
		return nil, err
	}
	w, err := b.replayTo(setup, j.Seed, j.Legs, j.Hash)
	if err != nil {
		return nil, err
	}
	g := &w.envs[0]
	defer g.closeMatch()
	g.ended = !w.inProgress(g)
	s := &State{seats: w.seats, position: *g.position, setup: setup, seeds: newSeedSequence(j.FirstSeed), hash: j.Hash}
	s.game, s.opponents = clone(g.Game, b.opponents(g))
	for _, leg := range j.Legs {
		s.past = &segment{before: s.past, actions: leg.Actions, reseed: leg.Reseed}
	}
	for range j.Episodes {
		s.seeds.next()
	}
	return s, nil
}

func (b *Batch) setupOf(j *Journal) (*playfield.Setup, error) {
	own := &b.config.Setup
	settings := j.Settings
	if settings == nil {
		if j.Own != "" && j.Own != b.settingsDigest {
			return nil, errors.New("that state is from an environment with other settings")
		}
		if j.Rules == own.Rules {
			return own, nil
		}
		settings = own.Settings
	}
	setup, err := b.config.Spec.Setup(0, settings)
	if err != nil {
		return nil, err
	}
	setup.Rules = j.Rules
	return &setup, b.CheckSetup(setup)
}
