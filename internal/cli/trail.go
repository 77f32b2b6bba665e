package cli

import (
	"io/fs"
	"os"
)

// trail is a file that may ask for others.
type trail struct {
	path string
	// seen holds this file and those it asked for, as each was just before it
	// was read.
	seen snapshot
}

// snapshot says how some files stood, by path. A missing one is nil.
type snapshot map[string]fs.FileInfo

// note adds a file to those seen.
func (f *trail) note(path string) {
	if f.seen == nil {
		f.seen = snapshot{}
	}
	if _, again := f.seen[path]; !again {
		f.seen[path] = stat(path)
	}
}

// stat returns nil for a file that cannot be found; reading it says why.
func stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}
