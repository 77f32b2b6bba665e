package cli

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/toolchain"
	"github.com/playfield/playfield/internal/usage"
)

var (
	//go:embed starters/gogame/main.go
	goStarter string
	//go:embed starters/gogame/main_test.go
	goStarterTest string
)

// newModule writes a game in Go, in a folder that holds no Go yet.
func (a *App) newModule(ctx context.Context, folder string) error {
	if strings.TrimSpace(folder) == "" {
		return usage.Errorf("new --go needs a name for the game's folder, such as: %s new --go mygame", a.Name)
	}
	entries, _ := os.ReadDir(folder) // writing reports a folder that cannot be used
	if i := slices.IndexFunc(entries, isGoFile); i >= 0 {
		return fmt.Errorf("%s exists already, and is left as it is; choose another name", filepath.Join(folder, entries[i].Name()))
	}
	requirement, err := requireEngine(engine(), checkout(ctx))
	if err != nil {
		return err
	}
	name := moduleName(folder)
	for _, file := range [][2]string{
		{"go.mod", "module example/" + name + "\n\ngo 1.26.0\n\n" + requirement},
		{"main.go", strings.Replace(goStarter, `"mygame"`, strconv.Quote(name), 1)},
		{"main_test.go", goStarterTest},
	} {
		if err := files.WriteNew(filepath.Join(folder, file[0]), []byte(file[1])); err != nil {
			return err
		}
	}
	fmt.Fprintln(a.Stdout, folder)
	fmt.Fprintln(a.Stderr, "Running go mod tidy, which fetches what the game needs.")
	switch _, err := (toolchain.Go{Dir: folder}).Run(ctx, "mod", "tidy"); {
	case errors.Is(err, toolchain.ErrMissing):
		fmt.Fprintf(a.Stderr, "The game is written, but %v\nThen, in %s, run \"go mod tidy\" and \"go run .\"\n", err, quoted(folder))
	case err != nil:
		return fmt.Errorf("%w\nThe game is written. Run \"go mod tidy\" in %s when that is mended", err, quoted(folder))
	default:
		fmt.Fprintf(a.Stderr, "Open main.go in your editor, and in %s run: go run .\n", quoted(folder))
	}
	return nil
}

func isGoFile(entry os.DirEntry) bool {
	return entry.Name() == "go.mod" || entry.Name() == "go.sum" || filepath.Ext(entry.Name()) == ".go"
}

var (
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
	// reservedName matches what Go reads a meaning into at the end of a module's path, or refuses there.
	reservedName = regexp.MustCompile(`^(v\d+|vendor|con|prn|aux|nul|(com|lpt)\d)$`)
)

// moduleName returns a folder's name as one that suits a module, a program and a game.
func moduleName(folder string) string {
	whole, _ := filepath.Abs(folder) // without it, the usual name will do
	name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(filepath.Base(whole)), "_"), "_")
	if reservedName.MatchString(name) {
		return name + "_game"
	}
	return cmp.Or(name, "mygame")
}

// requireEngine returns the lines of a go.mod that give a game the same Playfield as
// this program's. A version that was built from a folder may never have been
// published, so the folder is preferred.
func requireEngine(engine debug.Module, folder string) (string, error) {
	const replaced = "require " + toolchain.Engine + " v0.0.0\n\nreplace " + toolchain.Engine + " => "
	switch {
	case folder != "":
		return replaced + strconv.Quote(folder) + "\n", nil
	case !fetchable(engine.Version):
		return "", errors.New("this is a development build, and its source cannot be found; run this in Playfield's checkout, or use a release")
	case engine.Path != toolchain.Engine:
		return replaced + engine.Path + " " + engine.Version + "\n", nil
	}
	return "require " + engine.Path + " " + engine.Version + "\n", nil
}

func fetchable(version string) bool { return version != "" && !strings.HasSuffix(version, "+dirty") }

// checkout returns the folder of Playfield's source, if this is a development build
// and the folder can be found.
func checkout(ctx context.Context) string {
	if engine().Sum != "" {
		return ""
	}
	_, here, _, _ := runtime.Caller(0)
	if root := filepath.Join(here, "../../.."); filepath.IsAbs(root) && files.Stat(filepath.Join(root, "go.mod")) != nil {
		return root
	}
	// It was built with -trimpath, or has moved. Go may know it from the current folder.
	if fetchable(engine().Version) {
		return ""
	}
	folder, _ := toolchain.Go{}.Run(ctx, "list", "-m", "-f", "{{if or .Main .Replace}}{{.Dir}}{{end}}", toolchain.Engine)
	return folder
}
