package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/playfield/playfield/internal/toolchain"
)

func (a *App) version() string {
	line := fmt.Sprintf("Playfield %s (%s, %s/%s)", cmp.Or(toolchain.EngineModule().Version, "development build"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if strings.EqualFold(a.Name, "playfield") {
		return line
	}
	return a.Name + ", made with " + line
}

// versionFlag is like kong.VersionFlag, except that the version is looked up only when it is asked for.
type versionFlag bool

func (versionFlag) BeforeReset(parser *kong.Kong, app *App) error {
	fmt.Fprintln(app.Stdout, app.version())
	parser.Exit(0)
	return nil
}
