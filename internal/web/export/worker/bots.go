package worker

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/train/network"
	"github.com/playfield/playfield/internal/web/session"
)

// Bot is one that export has checked against the site's game.
type Bot struct {
	Name    string `json:"name"`
	Network string `json:"network,omitempty"` // the text of its file; empty for one of the game's own bots
}

// SeatBots gives the plan's bots their seats. Only a host that calls it links the code of networks.
func (p *Plan) SeatBots(config *session.Config) error {
	for _, bot := range p.Bots {
		var parsed *network.Network
		if bot.Network != "" {
			var err error
			if parsed, err = network.Parse(bot.Network); err != nil {
				return err
			}
		}
		seat := func(spec *playfield.Spec, setup playfield.Setup, player int, _ *session.BotLink) match.Seat {
			if parsed != nil {
				return match.Seat{Name: bot.Name, Player: parsed.Player(spec, setup, player)}
			}
			seat, _ := match.BotSeat(spec, bot.Name, player, setup.Seed) // export has checked its name
			return seat
		}
		config.Bots = append(config.Bots, session.Bot{Name: bot.Name, Seat: seat})
	}
	return nil
}
