package session

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// demoTickSteps stops a script that runs away long before the usual limit would, which takes seconds.
const demoTickSteps = 2_000_000

// demoMatch starts a match with the same bot in every seat. That is the game's second hardest
// difficulty, which plays well at a pace that a person can follow, or else its first bot.
func demoMatch(spec *playfield.Spec, presets playfield.Values, mode string, seed uint64) (*match.Match, error) {
	settings, bot := merged(presets, nil), ""
	if mode != "" {
		settings["mode"] = mode
	}
	if len(spec.Difficulties) > 0 {
		difficulty := spec.Difficulties[max(len(spec.Difficulties)-2, 0)]
		settings, bot = merged(settings, difficulty.Settings), difficulty.Bot
	} else if len(spec.Bots) > 0 {
		bot = spec.Bots[0].Name
	}
	setup, err := spec.Setup(seed, settings)
	if err != nil {
		return nil, err
	}
	seats := make([]match.Seat, spec.PlayersIn(setup))
	for i := range seats {
		if bot == "" {
			seats[i].Player = match.BotPlayer(&wanderer{spec: spec, rand: playfield.NewRand(match.BotSeed(seed, i))}, i)
		} else if seats[i], err = match.BotSeat(spec, bot, i, seed); err != nil {
			return nil, err
		}
	}
	m := match.New(spec, setup, seats)
	if script, ok := m.Game.(interface{ LimitTick(steps int64) }); ok {
		script.LimitTick(demoTickSteps)
	}
	return m, nil
}

// wanderer plays a game that has no bot of its own. The random bot changes keys on every
// tick, which only makes a player shake. This one keeps to its keys for a moment, as a person does.
type wanderer struct {
	spec      *playfield.Spec
	rand      playfield.Rand
	ticksLeft int
	move      playfield.Move

	width, height int // of the stage, once it is known
	target        playfield.Pointer
}

func (w *wanderer) Act(game playfield.Game) (playfield.Move, error) {
	w.ticksLeft--
	if w.ticksLeft < 0 {
		w.choose(game)
	} else {
		held := w.move.Actions[:0]
		for _, action := range w.move.Actions {
			if !w.spec.Actions[action].Tap && w.ticksLeft > 0 {
				held = append(held, action)
			}
		}
		w.move.Actions = held
	}
	pointer := &w.move.Pointer
	pointer.X += (w.target.X - pointer.X) / int32(w.ticksLeft+1)
	pointer.Y += (w.target.Y - pointer.Y) / int32(w.ticksLeft+1)
	pointer.Down = w.ticksLeft == 0
	return w.move, nil
}

// choose picks the keys for the next quarter to three quarters of a second, and a place to click after it.
func (w *wanderer) choose(game playfield.Game) {
	w.ticksLeft = 1 + w.spec.TickRate/4 + w.rand.IntN(w.spec.TickRate/2+1)
	w.move.Actions = w.move.Actions[:0]
	for i, action := range w.spec.Actions {
		if !action.Spare && w.rand.IntN(3) == 0 {
			w.move.Actions = append(w.move.Actions, playfield.Action(i))
		}
	}
	if !w.spec.Pointer {
		return
	}
	if w.width == 0 {
		stage := game.Stage(playfield.View{})
		w.width, w.height = max(stage.Width, 1), max(stage.Height, 1)
	}
	w.target = playfield.Pointer{X: int32(w.rand.IntN(w.width)), Y: int32(w.rand.IntN(w.height))}
}
