package arcade

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/export/worker"
	"github.com/playfield/playfield/internal/web/session"
)

func run(games []*playfield.Spec) {
	worker.Serve(func(config *session.Config, plan *worker.Plan) (err error) {
		if config.Games = games; plan.Game != "" {
			config.Game, err = match.FindGame(games, plan.Game)
		}
		return err
	})
}
