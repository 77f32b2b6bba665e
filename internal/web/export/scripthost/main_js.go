// Scripthost is the WebAssembly of every script's static site.
package main

import (
	"encoding/json"

	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/web/export/worker"
	"github.com/playfield/playfield/internal/web/session"
)

func main() {
	worker.Serve(func(config *session.Config, plan *worker.Plan) error {
		var files source.Source
		if err := json.Unmarshal(plan.Script, &files); err != nil {
			return err
		}
		config.Game, config.NewSource = script.Load(&files).Spec, script.NewSource
		return plan.SeatBots(config)
	})
}
