package load

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/playfield/playfield/internal/files"
)

// watchedFile is a file together with the files that it refers to, such as a script's images.
type watchedFile struct {
	path string
	// states has an entry for this file and each that it refers to, taken just before
	// that file was read.
	states fileStates
}

// fileStates holds the metadata of some files, by path. That of a missing file is nil.
type fileStates map[string]fs.FileInfo

// track records the state of a file that is about to be read.
func (f *watchedFile) track(path string) {
	if f.states == nil {
		f.states = fileStates{}
	}
	if _, tracked := f.states[path]; !tracked {
		f.states[path] = files.Stat(path)
	}
}

func (f *watchedFile) paths() []string { return slices.Sorted(maps.Keys(f.states)) }
