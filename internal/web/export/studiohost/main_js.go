// Studiohost is the WebAssembly of a studio's static site. It has the bundled games, for bots to play.
package main

import (
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/web/export/worker"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/studio"
)

func main() {
	worker.Serve(func(config *session.Config, _ *worker.Plan) error {
		config.Games, config.NewSource = games.All(), script.NewSource
		studio.AllowProjects(config)
		return nil
	})
}
