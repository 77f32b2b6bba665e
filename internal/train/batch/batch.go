// Package batch steps many games at once for training: actions in, and observations,
// rewards and endings out, in flat buffers. docs/training.md gives their meaning.
package batch

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

// MaxGames is the most in a batch.
const MaxGames = 1 << 20

// Config says what to play, and how.
type Config struct {
	Spec  *playfield.Spec
	Setup playfield.Setup // its seed is not used
	Games int

	Pixels     Pixels // the zero value asks for arrays
	Placements bool   // in place of keys
	FrameSkip  int    // ticks a step, for keys; 0 is 1
	MaxTicks   int    // after which a game is truncated; 0 is never
	Opponent   string // the built-in bot for other seats; by default the game's first

	// Manual leaves a game that has ended as it is. Otherwise its next step starts it again.
	Manual  bool
	Threads int // 0 is as many as help
}

// Output is what a step or a reset writes, with one row for each game.
type Output struct {
	Bytes      []byte // the observations are in one of these two
	Floats     []float32
	Rewards    []float32
	Scores     []int64
	Terminated []bool
	Truncated  []bool
	Mask       []byte // these two are for placements
	Features   []float32
}

// Shape says how long the rows are, and what the actions mean.
type Shape struct {
	playfield.Layout
	Names    []string // of a flattened observation's numbers, which have no bounds
	Actions  []string
	Slots    int
	Features int
}

// NewOutput returns buffers for a number of games.
func (s Shape) NewOutput(games int) *Output {
	return &Output{
		Bytes: make([]byte, games*s.Bytes), Floats: make([]float32, games*s.Floats),
		Rewards: make([]float32, games), Scores: make([]int64, games), Terminated: make([]bool, games), Truncated: make([]bool, games),
		Mask: make([]byte, games*s.Slots), Features: make([]float32, games*s.Slots*s.Features),
	}
}

// Batch is a number of games. Its methods may not be called concurrently.
type Batch struct {
	Shape
	config  Config
	players int
	choices []choice
	flat    *flattener

	games    []game
	episodes []episodes
	values   []int32 // of each game's slots
	history  history
	crew     crew
	started  bool

	// The job in hand.
	actions []int32
	seeds   []*uint64
	chosen  []bool
	out     *Output
}

// New checks a configuration. Reset starts the games. Defer Close.
func New(config Config) (*Batch, error) {
	if config.Games < 1 || config.Games > MaxGames || min(config.FrameSkip, config.MaxTicks, config.Threads) < 0 {
		return nil, fmt.Errorf("a batch has 1 to %d games, and no count may be negative", MaxGames)
	}
	spec := config.Spec
	config.FrameSkip, config.Opponent = max(config.FrameSkip, 1), cmp.Or(config.Opponent, match.Bots(spec)[0].Name)
	if _, err := match.BotSeat(spec, config.Opponent, 0, 0); err != nil {
		return nil, fmt.Errorf("opponent: %w", err)
	}
	sample := match.New(spec, config.Setup, nil)
	if err := sample.Err(); err != nil {
		return nil, err
	}
	b := &Batch{config: config, players: spec.PlayersIn(config.Setup)}
	if err := errors.Join(b.shapeActions(sample.Game), b.shapeObservations(sample.Game)); err != nil {
		return nil, err
	}
	b.games, b.episodes, b.values = make([]game, config.Games), make([]episodes, config.Games), make([]int32, config.Games*b.Slots)
	b.history = newHistory(config.Games)

	threads := config.Threads
	if threads == 0 {
		const worthAThread = 256 // games that each take nanoseconds
		if threads = runtime.GOMAXPROCS(0); b.flat == nil && config.Pixels.Width == 0 && !config.Placements && b.players == 1 {
			threads = min(threads, config.Games*config.FrameSkip/worthAThread)
		}
	}
	b.crew.start(b, min(max(threads, 1), config.Games))
	return b, nil
}

func (b *Batch) shapeActions(sample playfield.Game) error {
	if !b.config.Placements {
		if b.choices = choices(b.config.Spec); b.config.Spec.Pointer {
			b.choices = append(b.choices, clicks(sample.Stage(playfield.View{}))...)
		}
		for _, c := range b.choices {
			b.Actions = append(b.Actions, c.name)
		}
		return nil
	}
	after, ok := sample.(playfield.Afterstates)
	if !ok {
		return fmt.Errorf("%s takes no placements; use keys", b.config.Spec.Name)
	} else if b.config.FrameSkip > 1 {
		return errors.New("a placement is a whole step, so it goes with no frame skip")
	}
	b.Slots, b.Features = after.Slots()
	for slot := range b.Slots {
		b.Actions = append(b.Actions, fmt.Sprint("slot ", slot))
	}
	if b.Slots > maxChoices {
		return fmt.Errorf("the game has %d slots; the most is %d", b.Slots, maxChoices)
	}
	return nil
}

func (b *Batch) shapeObservations(sample playfield.Game) (err error) {
	if pixels := b.config.Pixels; pixels != (Pixels{}) {
		b.Bytes, b.High = pixels.bytes(), 255
		return pixels.check()
	}
	if tensor, ok := sample.(playfield.Tensor); ok {
		b.Layout = tensor.TensorLayout()
		return nil
	}
	if b.flat, err = newFlattener(b.config.Spec, b.config.Setup); err == nil {
		b.Names, b.Floats = b.flat.names, len(b.flat.names)
	}
	return err
}

// Reset starts the chosen games again, or with nil all, and writes every row. A game
// with a seed starts with it; one without takes the next of those that its last seed leads to.
func (b *Batch) Reset(chosen []bool, seeds []*uint64, out *Output) error {
	if len(seeds) != len(b.games) || chosen != nil && len(chosen) != len(b.games) {
		return fmt.Errorf("there are %d games, so each list needs that many entries", len(b.games))
	}
	if !b.started {
		chosen = nil
	}
	b.actions, b.chosen, b.seeds, b.out = nil, chosen, seeds, out
	err := b.crew.work()
	b.started = err == nil
	return err
}

// Step takes one action in each game. After an error the batch must be reset.
func (b *Batch) Step(actions []int32, out *Output) error {
	if !b.started {
		return errors.New("reset the games before the first step, and after an error")
	}
	row, limit := b.history.next(), uint32(len(b.Actions))
	for i, action := range actions[:len(b.games)] {
		if uint32(action) >= limit {
			return fmt.Errorf("action %d is not one of 0 to %d", action, limit-1)
		}
		row[i] = byte(action)
	}
	b.history.steps++
	b.actions, b.out = actions, out
	err := b.crew.work()
	b.started = err == nil
	return err
}

// Game returns game i as it stands, for reading, or nil before the first reset.
func (b *Batch) Game(i int) playfield.Game { return b.games[i].Game }

// Threads returns how many step it.
func (b *Batch) Threads() int { return len(b.crew.workers) }

// Close ends the batch's goroutines.
func (b *Batch) Close() { b.crew.stop() }
