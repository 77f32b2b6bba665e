// Package stdlib is the part of Python's standard library that the interpreter has, and the built-in open.
// It knows nothing of games: its seed, clock and files come from a [Host].
//
// Every module that a script imports is native. The names that are not written in Go come from the files in lib,
// each of which runs when one of its names is first used. So a snapshot holds only what a script uses.
package stdlib

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
	"time"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Host is what the modules need from outside. The interpreter's Options.Host must implement it.
type Host interface {
	// Seed is what the module random starts with.
	Seed() uint64
	// Now is the time since the program began.
	Now() time.Duration
	// Sleep moves Now on, and returns at once.
	Sleep(d time.Duration)
	// FileNames lists the files that a script may read, in order, as clean relative paths with slashes.
	FileNames() []string
	// ReadFile returns a file without copying it.
	ReadFile(name string) (data []byte, found bool)
	// FileMissed reports that the script has looked in vain for a file or a folder, and FolderListed that it has
	// listed those names in a folder that match a pattern. The top folder is "".
	FileMissed(at interp.Position, name string)
	FolderListed(at interp.Position, folder, pattern string)
	// WriteDenied reports that the script is about to get a PermissionError for trying to change a file.
	WriteDenied(name string)
}

func hostOf(in *interp.Interp) Host { return in.Host().(Host) }

// Import is for Options.Import, once the script's own files have been tried. It refuses the other modules of
// Python's standard library and well-known packages, and returns the zero Source for an unknown name.
func Import(in *interp.Interp, name string) interp.Source {
	if m := modules[name]; m != nil {
		return interp.Source{Native: m.Module}
	}
	if compiled := libraries[name]; compiled != nil {
		return interp.Source{File: compiled()}
	}
	if remedy := Remedy(name); remedy != "" {
		in.Refuse("the module "+name, remedy)
	}
	return interp.Source{}
}

// Has reports whether a script can import a module.
func Has(name string) bool { return modules[name] != nil }

//go:embed lib/*.py
var libraryFiles embed.FS

// libraries holds the files of lib by their module names. Each is compiled when it is first needed.
var libraries = func() map[string]func() *interp.File {
	all := map[string]func() *interp.File{}
	for _, path := range must(fs.Glob(libraryFiles, "lib/*.py")) {
		all[strings.TrimSuffix(strings.TrimPrefix(path, "lib/"), ".py")] = sync.OnceValue(func() *interp.File {
			text := must(libraryFiles.ReadFile(path))
			return must(interp.Compile(must(syntax.Parse(path, string(text), syntax.Python)), true))
		})
	}
	return all
}()

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
