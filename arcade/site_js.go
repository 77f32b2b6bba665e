package arcade

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/web/export/worker"
	"github.com/playfield/playfield/internal/web/session"
)

// seatBots is set by the build tag sitebots, so that other sites link no code for networks.
var seatBots func(*worker.Plan, *session.Config) error

func run(games []*playfield.Spec) {
	worker.Serve(func(config *session.Config, plan *worker.Plan) (err error) {
		if config.Games = games; plan.Game != "" {
			config.Game, err = match.FindGame(games, plan.Game)
		}
		if err == nil && seatBots != nil {
			err = seatBots(plan, config)
		}
		return err
	})
}
