// Package render defines the frame sources that the viewer and the picture encoders
// play. Its subpackages draw scenes and write them to files.
package render

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// Picture is anything that can be drawn as it stands.
type Picture interface {
	// Stage returns what the frames are drawn on.
	Stage(view playfield.View) scene.Stage
	// Draw fills an empty frame with the present picture, without its sounds.
	Draw(frame *scene.Frame, view playfield.View)
	// AppendSounds appends the sounds that belong to the present picture.
	AppendSounds(ids []string) []string
}

// Source is a sequence of frames that can seek to any of them.
type Source interface {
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

// Stream is a Source of another program's scenes, which may still be arriving.
type Stream interface {
	Source
	// Poll takes in what has arrived. Len and Stage change only during it.
	Poll() Status
}

// InteractiveStream is a Stream of a game whose bots are told which keys the watcher holds.
type InteractiveStream interface {
	Stream
	// SetKeys takes them as pygame's codes, and may keep the slice.
	SetKeys(held []int)
}

// Status is what a Stream has to say besides its frames. Its slices never change.
type Status struct {
	Run  int  // goes up when the stream starts over
	Live bool // more frames may come
	// Waiting and Closed say that no program has connected to a live stream yet, and that
	// the last one has disconnected.
	Waiting, Closed bool
	// Players names the seats in order, if the stream says whose they are.
	Players []string
	Notes   []Note
	Result  *Table
}

// Note is a warning, or an error that the program reported.
type Note struct {
	Error bool
	Text  string
	Frame int // how many frames came before an error
}

// Table is a game's result, with a row of text for each player.
type Table struct {
	Status  string // how the game ended, in its own word
	Frames  int
	Columns []string
	Rows    [][]string
}
