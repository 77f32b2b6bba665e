package script

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/source"
)

// storedSource is a script's files as a match.Source. Its JSON is theirs.
type storedSource struct{ *source.Source }

// NewSource returns an empty source, for a recording's JSON to be decoded into.
func NewSource() match.Source { return &storedSource{new(source.Source)} }

// Load implements match.Source. A script with a fault loads, and fails when it is
// played, so that a recording's rules version is checked first.
func (s *storedSource) Load() (*playfield.Spec, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	return Load(s.Source).Spec, nil
}

// Source implements match.SourceHolder.
func (g *Game) Source() match.Source { return &storedSource{g.script.Source} }
