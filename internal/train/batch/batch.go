// Package batch steps many games at once for training: actions in, and observations,
// rewards and endings out, in flat buffers. docs/training.md gives their meaning.
//
// The buffers have a row for each agent. That is one for each game, or in self-play one for
// each of its seats, next to each other.
package batch

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/train/agent"
)

// MaxGames is the largest number of games in a batch.
const MaxGames = 1 << 20

// Config says what to play, and how.
type Config struct {
	Spec  *playfield.Spec
	Setup playfield.Setup // its seed is not used
	Games int
	agent.Options

	// MaxTicks and MaxSteps are lengths at which an episode is truncated; 0 means no limit.
	MaxTicks, MaxSteps int
	// SelfPlay gives every seat to an agent. Otherwise the agent has the first.
	SelfPlay bool
	// Opponent, if set, fills the other seats in place of the game's first bot. It may be called concurrently.
	Opponent func(setup playfield.Setup, player int) match.Seat
	// Rewards weighs the terms of the reward by name. If it is nil, the reward is the term "score".
	Rewards map[string]float64

	// ManualReset leaves a finished game as it is until Reset. Otherwise the next step starts
	// a new episode.
	ManualReset bool
	Threads     int // 0 chooses from the number of cores and games
}

// Output is what a step or a reset writes, with one row for each agent.
type Output struct {
	Bytes      []byte // the observations are in either Bytes or Floats
	Floats     []float32
	Rewards    []float32
	Scores     []int64
	Terminated []bool
	Truncated  []bool
	Outcomes   []int8 // 1 for a win and -1 for a loss
	Seeds      []uint64
	Measures   []float32
	Ready      []bool // only in self-play: the next step will use this row's action
	Mask       []byte // Mask, Features and Boards are used only with placements
	Features   []float32
	Boards     []byte
}

// Batch is a set of games that step together. Its methods must not be called concurrently.
type Batch struct {
	*agent.Space
	// Agents is the number of rows for each game, and Rows that for all of them.
	Agents, Rows int
	// Measures names those of the game, as in [playfield.Measurer].
	Measures []string

	config         Config
	settingsDigest string // of config.Setup
	players        int
	weights        weights

	envs       []env
	positions  []position // those of envs, side by side for a step in groups
	seats      []seat     // by row
	episodes   []episodeState
	slotMasks  []byte  // for each row, as last written
	slotValues []int32 // the input value of each placement slot, for each row
	history    history
	pool       workerPool
	started    bool

	// The arguments of the Step or Reset in progress.
	actions []byte
	starts  []*Start
	out     *Output
}

// New validates a configuration and returns a batch. Call Reset to start the games, and Close
// when done.
func New(config Config) (*Batch, error) {
	if config.Games < 1 || config.Games > MaxGames || min(config.FrameSkip, config.MaxTicks, config.MaxSteps, config.Threads) < 0 {
		return nil, fmt.Errorf("a batch has 1 to %d games, and no count may be negative", MaxGames)
	}
	spec := config.Spec
	space, err := agent.NewSpace(spec, config.Setup, config.Options)
	if err != nil {
		return nil, err
	}
	if config.Opponent == nil {
		config.Opponent = func(setup playfield.Setup, player int) match.Seat {
			seat, _ := match.BotSeat(spec, match.Bots(spec)[0].Name, player, setup.Seed) // it has that name
			return seat
		}
	}
	b := &Batch{Space: space, Agents: 1, config: config, players: spec.PlayersIn(config.Setup)}
	b.settingsDigest = digestSettings(spec, config.Setup)
	if config.SelfPlay {
		b.Agents = b.players
	}
	b.Measures = measuresOf(spec.New(config.Setup))
	if b.weights, err = newWeights(config.Rewards, b.Measures); err != nil {
		return nil, err
	}
	b.allocate(config.Games)
	b.history = newHistory(b.Rows)

	threads := config.Threads
	if threads == 0 {
		const minGamesPerThread = 256 // for games whose step takes well under a microsecond
		threads = runtime.GOMAXPROCS(0)
		if b.UsesTensor() && !b.Placements && b.Agents == b.players {
			threads = min(threads, b.Rows*b.FrameSkip/minGamesPerThread)
			if threads > 1 {
				b.pool.contention = newContention()
			}
		}
	}
	b.pool.start(b, min(max(threads, 1), config.Games))
	return b, nil
}

func (b *Batch) allocate(games int) {
	b.Rows = games * b.Agents
	b.envs = make([]env, games)
	b.positions = make([]position, games)
	b.seats = make([]seat, b.Rows)
	b.episodes = make([]episodeState, games)
	for i := range b.episodes {
		b.envs[i].position = &b.positions[i]
		b.episodes[i].setup = &b.config.Setup
	}
	b.slotMasks = make([]byte, b.Rows*b.Slots)
	b.slotValues = make([]int32, b.Rows*b.Slots)
}

func measuresOf(game playfield.Game) []string {
	if measurer, ok := game.(playfield.Measurer); ok {
		return measurer.MeasureNames()
	}
	return nil
}

// NewOutput returns buffers for all rows.
func (b *Batch) NewOutput() *Output {
	rows, slots := b.Rows, b.Rows*b.Slots
	return &Output{
		Bytes: make([]byte, rows*b.Bytes), Floats: make([]float32, rows*b.Floats),
		Rewards: make([]float32, rows), Scores: make([]int64, rows), Terminated: make([]bool, rows), Truncated: make([]bool, rows),
		Outcomes: make([]int8, rows), Seeds: make([]uint64, rows), Measures: make([]float32, rows*len(b.Measures)), Ready: make([]bool, rows),
		Mask: make([]byte, slots), Features: make([]float32, slots*b.Features), Boards: make([]byte, slots*b.BoardRows*b.BoardColumns),
	}
}

// CheckSetup says why a game of the batch cannot have other settings, or returns nil.
func (b *Batch) CheckSetup(setup playfield.Setup) error {
	sample := match.New(b.config.Spec, setup, nil)
	if err := sample.Err(); err != nil {
		return err
	}
	if b.config.Spec.PlayersIn(setup) != b.players || !b.Fits(sample.Game) || !slices.Equal(measuresOf(sample.Game), b.Measures) {
		return errors.New("those settings change the players, the observation's shape or the actions; give them to an environment of their own")
	}
	return nil
}

// Start says how a game begins its next episode.
type Start struct {
	// Seed is nil for the next of the sequence that derives from the game's last explicit seed.
	Seed *uint64
	// Setup, if set, replaces the game's settings from now on. It must have passed CheckSetup.
	Setup *playfield.Setup
}

// Reset restarts each game whose entry is not nil, and writes every row of out. The first
// reset, and the first after an error, starts all of them.
func (b *Batch) Reset(starts []*Start, out *Output) error {
	if len(starts) != len(b.envs) {
		return fmt.Errorf("there are %d games, so each list needs that many entries", len(b.envs))
	}
	b.starts = starts
	return b.run(nil, out)
}

// Write writes every row of out, with no rewards, as after a Restore.
func (b *Batch) Write(out *Output) error {
	if !b.started {
		return errNotStarted
	}
	b.starts = nil
	return b.run(nil, out)
}

var errNotStarted = errors.New("reset the games before the first step, and after an error")

// Step takes one action for each row. After an error the batch must be reset.
func (b *Batch) Step(actions []int32, out *Output) error {
	if !b.started {
		return errNotStarted
	}
	row := b.history.next()
	limit := uint32(len(b.Actions))
	for i, action := range actions[:len(row)] {
		if uint32(action) >= limit {
			return fmt.Errorf("action %d is not one of 0 to %d", action, limit-1)
		}
		row[i] = byte(action)
	}
	b.history.steps++
	return b.run(row, out)
}

func (b *Batch) run(actions []byte, out *Output) error {
	b.actions, b.out = actions, out
	err := b.pool.run()
	b.started = err == nil
	return err
}

// Game returns game i, which the caller must not change, or nil before the first reset.
func (b *Batch) Game(i int) playfield.Game { return b.envs[i].Game }

// Setup returns the settings of game i. Games that have the same get the same pointer.
func (b *Batch) Setup(i int) *playfield.Setup { return b.episodes[i].current.setup }

// Threads returns the number of workers that step the batch.
func (b *Batch) Threads() int { return len(b.pool.workers) }

// Close ends the batch's goroutines and its opponents.
func (b *Batch) Close() {
	b.pool.stop()
	for i := range b.envs {
		b.envs[i].closeMatch()
	}
}
