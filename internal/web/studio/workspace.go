package studio

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync/atomic"
	"testing/fstest"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
)

// maxProjectBytes bounds the files of all the projects that one host holds.
const maxProjectBytes = 8 * source.MaxTotal

// AllowProjects lets the pages of a configuration run projects of their own.
func AllowProjects(config *session.Config) {
	config.StockSound = stock.Sound
	total := new(atomic.Int64)
	config.NewWorkspace = func(env *session.Env) session.Workspace {
		return &workspace{env: env, arcade: env.Config, files: fstest.MapFS{}, total: total}
	}
}

// workspace holds a page's project in memory, in place of a folder.
type workspace struct {
	env    *session.Env
	arcade *session.Config // what the session had before any project
	files  fstest.MapFS
	size   int
	total  *atomic.Int64 // the sizes of all workspaces
	open   string        // identifies the running project and its main file
}

// Handle implements session.Workspace.
func (w *workspace) Handle(request protocol.ProjectRequest) error {
	switch request := request.(type) {
	case protocol.PutFile:
		return w.put(request.Name, request.Data)
	case protocol.RunProject:
		w.keepOnly(request.Files)
		return w.run(request)
	case protocol.CloseProject:
		w.keepOnly(nil)
		w.open = ""
		return w.env.Reconfigure(w.arcade, nil)
	}
	return nil
}

// put has room for two whole projects, since one's files arrive before the last one's are forgotten.
func (w *workspace) put(name string, data []byte) error {
	if old := w.files[name]; old != nil {
		w.grow(-len(old.Data))
		delete(w.files, name)
	}
	switch {
	case !fs.ValidPath(name) || name == ".":
		return fmt.Errorf("%s cannot be the name of a file", textfmt.Quote(name))
	case len(w.files) >= 2*source.MaxFiles || w.size+len(data) > 2*source.MaxTotal:
		return fmt.Errorf("%s does not fit: a project has at most %d files and %s", textfmt.Quote(name), source.MaxFiles, files.Size(source.MaxTotal))
	case w.total.Load()+int64(len(data)) > maxProjectBytes:
		return fmt.Errorf("%s does not fit: the open projects have %s in all; close some pages, and reload this one", textfmt.Quote(name), files.Size(maxProjectBytes))
	}
	w.files[name] = &fstest.MapFile{Data: data}
	w.grow(len(data))
	return nil
}

func (w *workspace) grow(bytes int) {
	w.size += bytes
	w.total.Add(int64(bytes))
}

// Release implements session.Workspace.
func (w *workspace) Release() { w.keepOnly(nil) }

func (w *workspace) keepOnly(names []string) {
	names = slices.Sorted(slices.Values(names))
	maps.DeleteFunc(w.files, func(name string, file *fstest.MapFile) bool {
		_, kept := slices.BinarySearch(names, name)
		if !kept {
			w.grow(-len(file.Data))
		}
		return !kept
	})
}

func (w *workspace) run(request protocol.RunProject) error {
	if request.Bot != nil {
		return w.runBot(request)
	}
	src, err := source.ReadFS(w.files, request.Main)
	if err != nil {
		return err
	}
	saved := script.Load(src)
	identity := request.ID + "/" + request.Main
	if w.open == identity {
		return w.env.Reload(ScriptChange{Script: saved})
	}
	w.open = identity
	config := *w.arcade
	config.ProjectID = request.ID
	Configure(&config, saved)
	return w.env.Reconfigure(&config, request.Stored)
}

func (w *workspace) runBot(request protocol.RunProject) error {
	project, err := loadBot(w.files, request.Main, *request.Bot, w.arcade.Games)
	if err != nil {
		return err
	}
	identity := fmt.Sprintf("%s/%s plays %q %q", request.ID, request.Main, project.game.Name, project.settings)
	if w.open == identity {
		return w.env.Reload(project)
	}
	w.open = identity
	config := w.arcade.After(project)
	config.ProjectID = request.ID
	return w.env.Reconfigure(config, nil)
}
