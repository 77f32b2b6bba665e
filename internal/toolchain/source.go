package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

// Engine is the path of Playfield's module.
const Engine = "github.com/playfield/playfield"

// Source is where this program can be built again.
type Source struct {
	Dir     string // in its module
	Package string // its main package, as go build takes it there
}

// FindSource looks where the program was compiled, then in the current folder, and
// then fetches its version of its module. Call it on the main goroutine.
func FindSource(ctx context.Context) (Source, error) {
	if file := mainFile(); filepath.IsAbs(file) && exists(file) {
		return Source{filepath.Dir(file), "."}, nil
	}
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Path == "" {
		return Source{}, fmt.Errorf("this program's source is no longer in %s; build it again", filepath.Dir(mainFile()))
	}
	module := info.Main
	currentModule, err := Go{}.Run(ctx, "list", "-m")
	if errors.Is(err, ErrMissing) {
		return Source{}, err
	} else if currentModule == module.Path {
		return Source{".", info.Path}, nil
	}
	const advice = "run this in the folder of its source, or use a release of Playfield"
	if module.Version == "(devel)" || strings.HasSuffix(module.Version, "+dirty") {
		return Source{}, fmt.Errorf("the source of %s cannot be found; %s", module.Path, advice)
	}
	var fetched struct{ Dir, Error string }
	output, _ := Go{}.Run(ctx, "mod", "download", "-json", module.Path+"@"+module.Version) // it prints JSON even if it fails
	if json.Unmarshal([]byte(output), &fetched) != nil || fetched.Dir == "" {
		return Source{}, fmt.Errorf("the source of %s %s cannot be fetched (%s); %s", module.Path, module.Version, fetched.Error, advice)
	}
	return Source{fetched.Dir, info.Path}, ctx.Err()
}

// mainFile returns the path that the caller's main function was compiled from.
func mainFile() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	for {
		frame, more := frames.Next()
		if strings.HasSuffix(frame.Function, ".main") && frame.Function != "runtime.main" {
			return filepath.FromSlash(frame.File)
		} else if !more {
			return ""
		}
	}
}
