// Package render names what the viewer and the picture writers play: a run of
// frames that can be entered anywhere, whatever it comes from.
package render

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

// Source is a Picture that can stand at any of its frames.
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

// Feed is a Source of another program's scenes, which may still be arriving.
type Feed interface {
	Source
	// News takes in what has arrived. Len and Stage change only during it.
	News() News
}

// Remote is a Feed of a game whose bots are told which keys the watcher holds.
type Remote interface {
	Feed
	// SetKeys takes them as pygame's codes, and may keep the slice.
	SetKeys(held []int)
}

// News is what a Feed has to say besides its frames. Its slices never change.
type News struct {
	Run    int    `json:"run"`  // goes up when the feed starts over
	Live   bool   `json:"live"` // more may come
	Notes  []Note `json:"notes"`
	Result *Table `json:"result"`
}

// Note is a warning, or an error that the program reported.
type Note struct {
	Error bool   `json:"error"`
	Text  string `json:"text"`
}

// Table is a result, as text.
type Table struct {
	Status  string // how the game ended, in its own word
	Frames  int
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
}
