package playtest

import (
	"context"
	"errors"
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

const botTicks = 100

// bots checks those of the game's bots that can be cloned or restarted. Bots can be slow, so
// it does so for one seed.
func (c *checker) bots() error {
	if c.setup.Seed != 0 {
		return nil
	}
	for _, spec := range c.spec.Bots {
		if err := c.bot(spec); err != nil {
			return fmt.Errorf("the bot %s %w", spec.Name, err)
		}
	}
	return nil
}

func (c *checker) bot(spec playfield.BotSpec) error {
	seed := match.BotSeed(c.setup.Seed, 0)
	bot := spec.New(0, seed)
	_, clones := bot.(playfield.BotCloner)
	restarter, restarts := bot.(playfield.Restarter)
	if !clones && !restarts {
		return nil
	}
	want := c.playBot(match.BotPlayer(bot, 0), nil)
	if clones {
		// The original goes on in another game, which disturbs whatever the clone shares with it.
		swap := func(original match.Player) match.Player {
			clone := match.ClonePlayer(original)
			c.playBot(original, nil)
			return clone
		}
		if c.playBot(match.BotPlayer(spec.New(0, seed), 0), swap) != want {
			return errors.New("plays otherwise than its clone; CloneBot must copy everything and share nothing that changes")
		}
	}
	if restarts {
		restarter.Restart(seed)
		if c.playBot(match.BotPlayer(bot, 0), nil) != want {
			return errors.New("plays otherwise after Restart than a new one")
		}
	}
	return nil
}

// playBot returns the hash after a short match with a player in the first seat. If swap is set,
// it replaces that player halfway.
func (c *checker) playBot(player match.Player, swap func(match.Player) match.Player) string {
	m := randomMatch(c.spec, c.setup)
	m.Seats[0].Player = player
	m.Run(context.Background(), botTicks/2)
	if swap != nil {
		m.Seats[0].Player = swap(player)
	}
	m.Run(context.Background(), botTicks)
	return match.Hash(m.Game)
}
