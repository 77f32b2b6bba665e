package studio

import (
	"fmt"
	"io/fs"
	"maps"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
)

// botProject is a bot with the game that it plays. It is a session.Studio and a session.Change, and never changes.
type botProject struct {
	bot      *vm.Bot
	game     *playfield.Spec
	settings playfield.Values // checked
	// scripts holds the bot's files, and those of a game that is a script.
	scripts map[string]string
	// fault says why nothing can be played. If the game is missing, another stands in for it.
	fault error
}

// loadBot fails only if there is no bot to show.
func loadBot(folder fs.FS, main string, setup protocol.BotSetup, games []*playfield.Spec) (*botProject, error) {
	src, err := source.ReadFS(folder, main)
	if err != nil {
		return nil, err
	}
	p := &botProject{bot: vm.LoadBot(src), scripts: maps.Clone(src.Scripts)}
	if p.bot.Fault != nil {
		p.fault = p.bot.Fault
	}
	err = p.findGame(folder, setup.Game, games)
	if err == nil {
		_, err = p.game.Setup(0, setup.Settings)
	}
	switch {
	case err == nil:
		p.settings = setup.Settings
		return p, nil
	case p.game == nil && len(games) == 0:
		return nil, err
	case p.game == nil:
		p.game = games[0]
	}
	p.fault = fault.New(fmt.Sprintf("The bot's game cannot be set up: %v.", err), "Choose a game and a mode above the code.").At(main, "", 0, 0)
	return p, nil
}

func (p *botProject) findGame(folder fs.FS, name string, games []*playfield.Spec) (err error) {
	if source.KindOf(name) != source.Script {
		p.game, err = match.FindGame(games, name)
		return err
	}
	src, err := source.ReadFS(folder, name)
	if err != nil {
		return err
	}
	p.game = script.Load(src).Spec
	maps.Copy(p.scripts, src.Scripts)
	return nil
}

// Apply implements session.Change.
func (p *botProject) Apply(config *session.Config) {
	config.Studio, config.Game, config.Settings, config.Seed = p, p.game, p.settings, new(uint64)
	config.Bots = []session.Bot{
		{Name: p.bot.Source.Main, Seat: func(_ *playfield.Spec, _ playfield.Setup, _ int, link *session.BotLink) match.Seat {
			return match.Seat{Name: p.bot.Source.Main, Player: &botSeat{project: p, watcherKeys: link.Keys}}
		}},
	}
	players := p.game.Players
	mode, _ := p.game.Mode(nil)
	for _, choice := range mode.Choices {
		players = max(players, choice.Players)
	}
	for range players - 1 { // a mode takes as many as it has seats for
		config.Bots = append(config.Bots, session.Bot{Name: opponentName(p.game), Seat: func(spec *playfield.Spec, setup playfield.Setup, player int, _ *session.BotLink) match.Seat {
			return opponent(spec, setup, player)
		}})
	}
}

// Err implements session.Studio.
func (p *botProject) Err() error { return p.fault }

// Source implements session.Studio.
func (p *botProject) Source() protocol.ScriptSource {
	return protocol.ScriptSource{Main: p.bot.Source.Main, Files: p.scripts}
}

// NewScreen implements session.Studio.
func (p *botProject) NewScreen(env *session.Env, room *session.Room) session.Screen {
	s := &botScreen{env: env, room: room, speed: 1}
	// The room may have the page's preferences, which "playfield run" would lack.
	if err := s.restart(protocol.Start{}); err != nil {
		s.room = nil
		s.begin(room)
	}
	return s
}

// opponentName returns the built-in bot that has the other seats.
func opponentName(spec *playfield.Spec) string { return match.Bots(spec)[0].Name }

func opponent(spec *playfield.Spec, setup playfield.Setup, player int) match.Seat {
	seat, _ := match.BotSeat(spec, opponentName(spec), player, setup.Seed) // the name is listed
	return seat
}
