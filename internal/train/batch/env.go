package batch

import (
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/train/agent"
)

// env is the state of one game that a step of it alone touches, kept small for cache locality.
// The rest is in episodeState.
type env struct {
	playfield.Game
	// These are the game again, or nil if it lacks the interface or the batch does not use it.
	tensor   playfield.Tensor
	measurer playfield.Measurer
	placer   playfield.Placer
	// match is set if calling Step is not enough: the game has opponents, can fail, or is
	// being recorded.
	match     *match.Match
	*position // in Batch.positions
}

// position is how far an episode has got.
type position struct {
	seed         uint64
	ticks, steps int32
	ended        bool
}

// seat is the state of one agent.
type seat struct {
	controls  agent.Controls
	potential float64 // see weights
}

func (g *env) ready(player int) bool { return g.placer == nil || g.placer.Ready(player) }

func (g *env) closeMatch() {
	if g.match != nil {
		g.match.Close()
		g.match = nil
	}
}

// fault returns the error of a script or of an opponent.
func (g *env) fault() error {
	if g.match == nil {
		return nil
	}
	err := g.match.Err()
	for _, seat := range g.match.Seats {
		if err == nil && seat.Err != nil {
			err = fmt.Errorf("the opponent %s failed: %w", seat.Name, seat.Err)
		}
	}
	if err != nil {
		return fmt.Errorf("%w\n  This was after %d ticks, with seed %d.", err, g.ticks, g.seed) //nolint:revive,staticcheck // a fault is written in full sentences
	}
	return nil
}

// startEpisode begins game i's next episode.
func (w *worker) startEpisode(i int, seed *uint64) {
	e, g := &w.episodes[i], &w.envs[i]
	game, sameSettings := g.Game, e.current.setup == e.setup
	if !sameSettings {
		game = nil
		if i > w.from && w.episodes[i-1].current.setup == e.setup {
			game = cloneForRestart(w.envs[i-1].Game)
		}
	}
	e.begin(seed, w.history.steps)
	clear(row(w.seats, i, w.Agents))
	*g.position = position{seed: e.current.seed}
	restarter, restarts := game.(playfield.Restarter)
	if restarts {
		restarter.Restart(g.seed)
	} else {
		game = w.config.Spec.New(e.current.seededSetup())
	}
	if !restarts || !sameSettings || !w.restartMatch(g) {
		w.install(i, game, nil)
	}
}

// restartMatch keeps a restarted game's match and opponents, if it has any, for the new
// episode. It reports whether it could.
func (w *worker) restartMatch(g *env) bool {
	m := g.match
	if m == nil {
		return true
	}
	for _, seat := range m.Seats[w.Agents:] {
		if seat.Err != nil || !match.RestartPlayer(seat.Player, g.seed) {
			return false
		}
	}
	m.Setup.Seed, m.Tick = g.seed, 0
	return true
}

// cloneForRestart returns a clone of a game that can be restarted, or nil if the game lacks
// either interface. Unlike new games, clones share their immutable data.
func cloneForRestart(game playfield.Game) playfield.Game {
	if both, ok := game.(interface {
		playfield.Cloner
		playfield.Restarter
	}); ok {
		return both.Clone()
	}
	return nil
}

// install makes a game that of env i, with the given opponents or else new ones.
func (w *worker) install(i int, game playfield.Game, opponents []match.Seat) {
	g := &w.envs[i]
	g.closeMatch()
	g.Game = game
	g.measurer, _ = game.(playfield.Measurer)
	g.placer, _ = game.(playfield.Placer)
	if w.UsesTensor() {
		g.tensor = game.(playfield.Tensor)
	}
	if _, fallible := game.(match.Fallible); fallible || w.Agents < w.players {
		w.addMatch(i, opponents)
	}
	w.groups.admit(i-w.from, g)
}

func (w *worker) addMatch(i int, opponents []match.Seat) {
	g, setup := &w.envs[i], w.episodes[i].current.seededSetup()
	seats := make([]match.Seat, w.Agents, w.players)
	for player := range seats {
		seats[player] = match.Seat{Name: "agent", Player: agentPlayer{&w.inputs[player]}}
	}
	seats = append(seats, opponents...)
	for len(seats) < w.players {
		seats = append(seats, w.config.Opponent(setup, len(seats)))
	}
	g.match = (&match.Match{Spec: w.config.Spec, Setup: setup}).Fork(seats)
	g.match.Game, g.match.Tick = g.Game, int(g.ticks)
}

// agentPlayer is a seat that is being trained. Its worker sets its input before each tick.
type agentPlayer struct{ input *playfield.Input }

func (p agentPlayer) Input(_ *match.Match, in *playfield.Input) error {
	buffer := in.Presses
	*in = *p.input
	in.Presses = append(buffer[:0], in.Presses...)
	return nil
}
