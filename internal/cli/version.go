package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/playfield/playfield/internal/toolchain"
)

// engineIn returns the Playfield that a program was built with. Its version is
// empty if Go recorded none, and its sum if it came from a folder.
func engineIn(info *debug.BuildInfo) (engine debug.Module) {
	for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if module.Path == toolchain.Engine {
			engine = *cmp.Or(module.Replace, module)
		}
	}
	if engine.Version == "(devel)" {
		engine.Version = ""
	}
	return engine
}

// engine returns the Playfield in this program.
func engine() debug.Module {
	info, _ := debug.ReadBuildInfo()
	return engineIn(cmp.Or(info, &debug.BuildInfo{}))
}

func (a *App) version() string {
	line := fmt.Sprintf("Playfield %s (%s, %s/%s)", cmp.Or(engine().Version, "development build"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if strings.EqualFold(a.Name, "playfield") {
		return line
	}
	return a.Name + ", made with " + line
}

// versionFlag is kong's, except that the version is looked up only when it is asked for.
type versionFlag bool

func (versionFlag) BeforeReset(parser *kong.Kong, app *App) error {
	fmt.Fprintln(app.Stdout, app.version())
	parser.Exit(0)
	return nil
}
