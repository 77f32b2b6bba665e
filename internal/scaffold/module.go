package scaffold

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
)

var (
	//go:embed starters/gogame/main.go
	goStarter string
	//go:embed starters/gogame/main_test.go
	goStarterTest string
)

// WriteModule writes a game in Go, in a folder that holds no Go yet. The module still
// needs "go mod tidy".
func WriteModule(ctx context.Context, folder string) error {
	entries, _ := os.ReadDir(folder) // writing reports a folder that cannot be used
	if i := slices.IndexFunc(entries, isGoFile); i >= 0 {
		return fmt.Errorf("%s exists already, and is left as it is; choose another name", filepath.Join(folder, entries[i].Name()))
	}
	requirement, err := requireEngine(toolchain.EngineModule(), findCheckout(ctx))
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
	return nil
}

func isGoFile(entry os.DirEntry) bool {
	return entry.Name() == "go.mod" || entry.Name() == "go.sum" || filepath.Ext(entry.Name()) == ".go"
}

var (
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
	// reservedName matches the names that have a special meaning at the end of a module path, or are refused there.
	reservedName = regexp.MustCompile(`^(v\d+|vendor|con|prn|aux|nul|(com|lpt)\d)$`)
)

// moduleName returns a folder's name as one that suits a module, a program and a game.
func moduleName(folder string) string {
	absolute, _ := filepath.Abs(folder) // if this fails, the default name is used
	name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(filepath.Base(absolute)), "_"), "_")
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

// findCheckout returns the folder of Playfield's source, if this is a development build
// and the folder can be found.
func findCheckout(ctx context.Context) string {
	if toolchain.EngineModule().Sum != "" {
		return ""
	}
	_, here, _, _ := runtime.Caller(0)
	if root := filepath.Join(here, "../../.."); filepath.IsAbs(root) && files.Stat(filepath.Join(root, "go.mod")) != nil {
		return root
	}
	// It was built with -trimpath, or has moved. Go may know it from the current folder.
	if fetchable(toolchain.EngineModule().Version) {
		return ""
	}
	folder, _ := toolchain.Go{}.Run(ctx, "list", "-m", "-f", "{{if or .Main .Replace}}{{.Dir}}{{end}}", toolchain.Engine)
	return folder
}
