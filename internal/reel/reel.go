// Package reel names what the viewer and the picture writers play: a run of
// frames that can be entered anywhere, whatever it comes from.
package reel

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// Picture is anything that can be shown as it stands.
type Picture interface {
	// Stage returns what the frames are drawn on.
	Stage(view playfield.View) scene.Stage
	// Draw fills an empty frame with the present picture, without its sounds.
	Draw(frame *scene.Frame, view playfield.View)
	// AppendSounds appends the sounds that belong to the present picture.
	AppendSounds(ids []string) []string
}

// Reel is a Picture that can stand at any of its frames.
type Reel interface {
	Picture
	// Title names it for people.
	Title() string
	// Rate is its frames a second.
	Rate() int
	// Len is its number of frames.
	Len() int
	// Seek goes to frame n, from 0 to Len-1. Going to the next one is cheap.
	Seek(n int) error
}
