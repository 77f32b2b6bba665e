package match

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/textfmt"
)

// MaxPresses is the most presses that one input carries.
const MaxPresses = 256

// Bots lists the bots that can play a game: its own, then those that play any.
func Bots(spec *playfield.Spec) []playfield.BotSpec {
	return append(slices.Clone(spec.Bots),
		playfield.BotSpec{
			Name: "random", Help: "presses keys at random",
			New: func(_ int, seed uint64) playfield.Bot {
				offered := slices.DeleteFunc(slices.Clone(spec.Actions), func(a playfield.ActionSpec) bool { return a.Spare })
				return &randomBot{actions: offered, points: spec.Pointer, rand: playfield.NewRand(seed)}
			},
		},
		playfield.BotSpec{
			Name: "idle", Help: "does nothing",
			New: func(int, uint64) playfield.Bot { return idleBot{} },
		})
}

// BotSeat seats a built-in bot as the given player of a match with that seed.
func BotSeat(spec *playfield.Spec, name string, player int, seed uint64) (Seat, error) {
	bots := Bots(spec)
	i, err := textfmt.Find("bot", name, bots, func(b playfield.BotSpec) string { return b.Name })
	if err != nil {
		return Seat{}, err
	}
	return Seat{Name: name, Player: BotPlayer(bots[i].New(player, BotSeed(seed, player)), player)}, nil
}

// AtRandom starts a match with the random bot in every seat.
func AtRandom(spec *playfield.Spec, setup playfield.Setup) *Match {
	seats := make([]Seat, spec.PlayersIn(setup))
	for i := range seats {
		seats[i], _ = BotSeat(spec, "random", i, setup.Seed) // every game has it
	}
	return New(spec, setup, seats)
}

// BotSeed gives each player's bot a sequence of its own, apart from the game's.
func BotSeed(seed uint64, player int) uint64 {
	var mixed playfield.Hash
	mixed.Uint64(seed, uint64(player))
	return mixed.Sum()
}

// BotPlayer returns the player that turns a bot's moves into inputs.
func BotPlayer(bot playfield.Bot, player int) Player { return &botPlayer{bot: bot, player: player} }

type botPlayer struct {
	bot    playfield.Bot
	player int
	held   playfield.ActionSet
}

func (p *botPlayer) Input(m *Match, in *playfield.Input) error {
	if placer, places := m.Game.(playfield.Placer); places && !placer.Ready(p.player) {
		p.held = 0
		return nil
	}
	move, err := p.bot.Act(m.Game)
	if errors.Is(err, io.EOF) {
		return errors.New(err.Error()) // a forfeit, not the end of a track
	} else if err != nil {
		return err
	}
	if len(move.Actions) > MaxPresses {
		return fmt.Errorf("the bot named %d actions in one tick; the most is %d", len(move.Actions), MaxPresses)
	}
	for _, action := range move.Actions {
		if int(action) >= len(m.Spec.Actions) {
			return fmt.Errorf("the bot named action %d, but the game has %d", action, len(m.Spec.Actions))
		}
		if m.Spec.Actions[action].Tap || !(p.held | in.Held).Has(action) {
			in.Presses = append(in.Presses, action)
		}
		if !m.Spec.Actions[action].Tap {
			in.Held = in.Held.With(action)
		}
	}
	p.held = in.Held
	if m.Spec.Pointer {
		in.Pointer = move.Pointer
	}
	if m.Spec.Events {
		if err := keys.Check(move.Keys, move.Events); err != nil {
			return fmt.Errorf("the bot's move is faulty: %w", err)
		}
		in.Keys, in.Events = move.Keys, move.Events
	}
	if move.HasValue {
		in.Value, in.HasValue = move.Value, true
	}
	return nil
}

// ClonePlayer returns a copy of a bot's player, or nil if it cannot be copied.
func ClonePlayer(player Player) Player {
	if cloner, ok := player.(interface{ ClonePlayer() Player }); ok {
		return cloner.ClonePlayer()
	}
	p, isBot := player.(*botPlayer)
	if !isBot {
		return nil
	}
	cloner, ok := p.bot.(playfield.BotCloner)
	if !ok {
		return nil
	}
	return &botPlayer{bot: cloner.CloneBot(), player: p.player, held: p.held}
}

// RestartPlayer readies a bot's player for a new match with that seed, and reports whether it could.
func RestartPlayer(player Player, seed uint64) bool {
	p, isBot := player.(*botPlayer)
	if !isBot {
		return false
	}
	restarter, ok := p.bot.(playfield.Restarter)
	if ok {
		restarter.Restart(BotSeed(seed, p.player))
		p.held = 0
	}
	return ok
}

type idleBot struct{}

func (idleBot) Restart(uint64) {}

func (b idleBot) CloneBot() playfield.Bot { return b }

func (idleBot) Act(playfield.Game) (playfield.Move, error) { return playfield.Move{}, nil }

// randomBot picks one action or none on each tick: it taps a tap action, and
// takes hold of a hold action or lets it go. Now and then it clicks somewhere.
type randomBot struct {
	actions []playfield.ActionSpec
	rand    playfield.Rand
	held    playfield.ActionSet
	move    []playfield.Action

	points        bool
	width, height int // of the stage, once it is known
	pointer       playfield.Pointer
}

func (b *randomBot) CloneBot() playfield.Bot {
	clone := *b
	clone.move = nil
	return &clone
}

func (b *randomBot) Restart(seed uint64) {
	*b = randomBot{actions: b.actions, points: b.points, move: b.move, rand: playfield.NewRand(seed)}
}

func (b *randomBot) Act(game playfield.Game) (playfield.Move, error) {
	b.move = b.move[:0]
	pick := b.rand.IntN(len(b.actions) + 1)
	for i, action := range b.actions {
		if i == pick && !action.Tap {
			b.held ^= 1 << i
		}
		if i == pick && action.Tap || b.held.Has(playfield.Action(i)) {
			b.move = append(b.move, playfield.Action(i))
		}
	}
	if b.pointer.Down = b.points && b.rand.IntN(15) == 0; b.pointer.Down {
		if b.width == 0 {
			stage := game.Stage(playfield.View{})
			b.width, b.height = stage.Width, stage.Height
		}
		b.pointer.X, b.pointer.Y = int32(b.rand.IntN(b.width)), int32(b.rand.IntN(b.height))
	}
	return playfield.Move{Actions: b.move, Pointer: b.pointer}, nil
}
