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

// MaxGames is the largest number of games in a batch.
const MaxGames = 1 << 20

// Config says what to play, and how.
type Config struct {
	Spec  *playfield.Spec
	Setup playfield.Setup // its seed is not used
	Games int

	Pixels     Pixels // the zero value asks for arrays
	Placements bool   // actions are placements instead of keys
	FrameSkip  int    // ticks per step, for keys; 0 means 1
	MaxTicks   int    // the length at which an episode is truncated; 0 means no limit
	Opponent   string // the built-in bot for other seats; by default the game's first

	// ManualReset leaves a finished game as it is until Reset. Otherwise the next step starts
	// a new episode.
	ManualReset bool
	Threads     int // 0 chooses from the number of cores and games
}

// Output is what a step or a reset writes, with one row for each game.
type Output struct {
	Bytes      []byte // the observations are in either Bytes or Floats
	Floats     []float32
	Rewards    []float32
	Scores     []int64
	Terminated []bool
	Truncated  []bool
	Mask       []byte // Mask and Features are used only with placements
	Features   []float32
}

// Shape says how long the rows are, and what the actions mean.
type Shape struct {
	playfield.Layout
	Names    []string // of the elements of a flattened observation, whose values are unbounded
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

// Batch is a set of games that step together. Its methods must not be called concurrently.
type Batch struct {
	Shape
	config      Config
	players     int
	actionTable []discreteAction
	flat        *flattener

	envs       []env
	episodes   []episodeState
	slotValues []int32 // the input value of each placement slot, for each game
	history    history
	pool       workerPool
	started    bool

	// The arguments of the Step or Reset in progress.
	actions   []int32
	seeds     []*uint64
	resetMask []bool
	out       *Output
}

// New validates a configuration and returns a batch. Call Reset to start the games, and Close
// when done.
func New(config Config) (*Batch, error) {
	if config.Games < 1 || config.Games > MaxGames || min(config.FrameSkip, config.MaxTicks, config.Threads) < 0 {
		return nil, fmt.Errorf("a batch has 1 to %d games, and no count may be negative", MaxGames)
	}
	spec := config.Spec
	config.FrameSkip = max(config.FrameSkip, 1)
	config.Opponent = cmp.Or(config.Opponent, match.Bots(spec)[0].Name)
	if _, err := match.BotSeat(spec, config.Opponent, 0, 0); err != nil {
		return nil, fmt.Errorf("opponent: %w", err)
	}
	sample := match.New(spec, config.Setup, nil)
	if err := sample.Err(); err != nil {
		return nil, err
	}
	b := &Batch{config: config, players: spec.PlayersIn(config.Setup)}
	if err := errors.Join(b.initActionSpace(sample.Game), b.initObservationSpace(sample.Game)); err != nil {
		return nil, err
	}
	b.envs = make([]env, config.Games)
	b.episodes = make([]episodeState, config.Games)
	b.slotValues = make([]int32, config.Games*b.Slots)
	b.history = newHistory(config.Games)

	threads := config.Threads
	if threads == 0 {
		const minGamesPerThread = 256 // for games whose step takes well under a microsecond
		threads = runtime.GOMAXPROCS(0)
		if b.flat == nil && config.Pixels.Width == 0 && !config.Placements && b.players == 1 {
			threads = min(threads, config.Games*config.FrameSkip/minGamesPerThread)
		}
	}
	b.pool.start(b, min(max(threads, 1), config.Games))
	return b, nil
}

func (b *Batch) initActionSpace(sample playfield.Game) error {
	if !b.config.Placements {
		b.actionTable = keyActions(b.config.Spec)
		if b.config.Spec.Pointer {
			b.actionTable = append(b.actionTable, clickActions(sample.Stage(playfield.View{}))...)
		}
		for _, c := range b.actionTable {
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
	if b.Slots > maxActions {
		return fmt.Errorf("the game has %d slots; the most is %d", b.Slots, maxActions)
	}
	return nil
}

func (b *Batch) initObservationSpace(sample playfield.Game) (err error) {
	if pixels := b.config.Pixels; pixels != (Pixels{}) {
		b.Bytes = pixels.bytes()
		b.High = 255
		return pixels.check()
	}
	if tensor, ok := sample.(playfield.Tensor); ok {
		b.Layout = tensor.TensorLayout()
		return nil
	}
	b.flat, err = newFlattener(b.config.Spec, b.config.Setup)
	if err == nil {
		b.Names = b.flat.names
		b.Floats = len(b.flat.names)
	}
	return err
}

// Reset restarts the games selected by resetMask, or all of them if it is nil, and writes
// every row of out. A game whose entry in seeds is nil takes the next seed of the sequence
// derived from its last explicit seed.
func (b *Batch) Reset(resetMask []bool, seeds []*uint64, out *Output) error {
	if len(seeds) != len(b.envs) || resetMask != nil && len(resetMask) != len(b.envs) {
		return fmt.Errorf("there are %d games, so each list needs that many entries", len(b.envs))
	}
	if !b.started {
		resetMask = nil
	}
	b.actions = nil
	b.resetMask = resetMask
	b.seeds = seeds
	b.out = out
	err := b.pool.run()
	b.started = err == nil
	return err
}

// Step takes one action in each game. After an error the batch must be reset.
func (b *Batch) Step(actions []int32, out *Output) error {
	if !b.started {
		return errors.New("reset the games before the first step, and after an error")
	}
	row := b.history.next()
	limit := uint32(len(b.Actions))
	for i, action := range actions[:len(b.envs)] {
		if uint32(action) >= limit {
			return fmt.Errorf("action %d is not one of 0 to %d", action, limit-1)
		}
		row[i] = byte(action)
	}
	b.history.steps++
	b.actions = actions
	b.out = out
	err := b.pool.run()
	b.started = err == nil
	return err
}

// Game returns game i, which the caller must not change, or nil before the first reset.
func (b *Batch) Game(i int) playfield.Game { return b.envs[i].Game }

// Threads returns the number of workers that step the batch.
func (b *Batch) Threads() int { return len(b.pool.workers) }

// Close ends the batch's goroutines.
func (b *Batch) Close() { b.pool.stop() }
