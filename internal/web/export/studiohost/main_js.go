// Studiohost is the WebAssembly of a studio's static site. It has the bundled games, for bots to play.
package main

import (
	"cmp"
	"testing/fstest"

	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/web/export/worker"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/studio"
)

func main() {
	worker.Serve(func(config *session.Config, plan *worker.Plan) error {
		if plan.Project != nil {
			return offerProject(config, plan.Project)
		}
		config.Games, config.NewSource = games.All(), script.NewSource
		config.NoCovers = true
		studio.AllowProjects(config)
		return nil
	})
}

// offerProject makes the site one game's, like that of an exported script.
func offerProject(config *session.Config, project *worker.Project) error {
	folder := fstest.MapFS{}
	for name, data := range project.Files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	src, err := source.ReadFS(folder, project.Main)
	if err != nil {
		return err
	}
	loaded := script.Load(src)
	loaded.Spec.Title = cmp.Or(loaded.Info.Title, project.Name, loaded.Spec.Title)
	config.Game, config.NewSource = loaded.Spec, script.NewSource
	return nil
}
