package arcade

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/session"
	"github.com/playfield/playfield/internal/site/worker"
)

func run(games []*playfield.Spec) {
	worker.Serve(func(config *session.Config, plan *worker.Plan) (err error) {
		if config.Games = games; plan.Game != "" {
			config.Game, err = match.FindGame(games, plan.Game)
		}
		return err
	})
}
