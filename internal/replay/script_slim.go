//go:build slim

package replay

import "github.com/playfield/playfield"

// The static site of a Go game leaves out Starlark, which would add 1 MB to its download.

type scriptFiles struct{}

func (*scriptFiles) UnmarshalJSON([]byte) error { return errNoScripts }
func (*scriptFiles) Hash(*playfield.Hash)       {}

func scriptOf(playfield.Game) *scriptFiles             { return nil }
func loadScript(*scriptFiles) (*playfield.Spec, error) { return nil, errNoScripts }
