package match

import "github.com/playfield/playfield"

// Source is the code of a game that is not compiled into the program, such as a
// script. A recording stores it as JSON and knows nothing else about it.
type Source interface {
	// Hash adds all of the content.
	Hash(h *playfield.Hash)
	// Load checks a source that was read from a file, and returns its game.
	Load() (*playfield.Spec, error)
}

// SourceHolder is a game that was made from a Source.
type SourceHolder interface {
	Source() Source
}
