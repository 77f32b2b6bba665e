package runner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/process/isolate"
	"github.com/playfield/playfield/internal/textfmt"
)

// Seat is a Python bot's place in a game.
type Seat struct {
	Bot     bots.Bot     // its Name goes into the result
	Options bots.Options // without a Python, it has the job's
	// Group and Label are its team and its name in the game; "O" and "1P" and so on by default.
	Group, Label string
}

// group returns the seat's team. MLGame puts a bot that has none in "O".
func (s Seat) group() string { return cmp.Or(s.Group, "O") }

// Job describes a run of a game.
type Job struct {
	Params Params
	Seed   uint64
	Seats  []Seat
	Python string // the interpreter, from python.Find
	Dir    string // the game's working directory; empty for the present one, from which it may also import
	Ticks  int    // after which a round is scored as it stands; 0 is no limit
	// Timeout is for a frame of the game. By default it is 30 times the first bot's, and at least 5 seconds.
	Timeout time.Duration
	// Validate leaves on MLGame's own check of each frame.
	Validate bool
	// Args is MLGame's command line, which the game and the bots find in sys.argv[1:].
	Args []string
	// ShareML lets a bot import what it lacks from the game's folder ml, with a warning.
	ShareML bool
	// WriteMarker, if set, forbids writing files. A process that is about to creates this
	// folder instead and exits, and the caller must then discard the run.
	WriteMarker string

	// Sandbox, if set, isolates the game. It then works on a private copy of its folder, and Dir is not used.
	Sandbox  *isolate.Sandbox
	Readable []string // with Sandbox: other folders that the game may read

	// Scenes, if set, gets the run as a captured stream, with its images embedded.
	Scenes io.Writer
	// Watch, if set, gets each message of MLGame's stream, valid for the call. The game waits for it.
	Watch func(kind string, message []byte) error
	// Output, if set, gets each line that the game prints, from another goroutine.
	Output func(line string)
	// Live says that someone is reading Output as it comes, as in process.Command.
	Live bool
}

// Play plays one round. A bot's forfeit is in the result, and the round ends early
// only if no bot is left. An error means that the game itself failed, or ctx ended.
func (g *Game) Play(ctx context.Context, job Job) (result match.Result, err error) {
	err = g.PlayRounds(ctx, job, 1, func(r match.Result) error {
		result = r
		return nil
	})
	return result, err
}

// PlayRounds plays that many rounds, or with 0 an unlimited number, with the same game and bots. It
// stops sooner if the game quits, a round reaches job.Ticks, or no bot is left.
func (g *Game) PlayRounds(ctx context.Context, job Job, rounds int, report func(match.Result) error) error {
	if n := len(job.Seats); n < g.MinPlayers || n > g.MaxPlayers {
		return fmt.Errorf("%s takes from %d to %s, not %d", g.Name, g.MinPlayers, textfmt.Count(g.MaxPlayers, "player"), n)
	}
	h, loaded, err := g.startHost(ctx, job)
	if err != nil {
		return cmp.Or(ctx.Err(), g.explain(err, "to start", job))
	}
	r := &run{game: g, job: job, host: h, stream: streamWriter{capture: job.Scenes, watch: job.Watch}}
	defer func() { r.host.process.Close(2 * time.Second) }() // a replay replaces the host
	if job.Sandbox != nil {
		r.stream.imagesFrom = g.Folder
	}
	r.stream.start(loaded.Init, job.Seats)
	if r.stream.err != nil {
		return r.stream.err
	}
	for i, seat := range job.Seats {
		seat.Options.Python = cmp.Or(seat.Options.Python, job.Python)
		r.players = append(r.players, &player{Seat: seat, number: i})
	}
	defer r.closeBots()
	r.forEachActive(ctx, "AI_INIT_ERROR", func(p *player) (err error) {
		p.conn, err = p.Bot.Connect(ctx, p.Options, bots.Start{
			Game: g.Name, Player: p.number, Players: len(job.Seats), Seed: uint32(match.BotSeed(job.Seed, p.number)),
			Path: loaded.Path, Args: job.Args, Params: loaded.Params, Group: p.group(), Label: p.Label,
			GameML: filepath.Join(g.Folder, "ml"), ShareML: job.ShareML, WriteMarker: job.WriteMarker,
		})
		return err
	})
	r.stream.sendSystemMessage(gameStarted)
	for round := 1; ; round++ {
		result, last, err := r.round(ctx, round > 1, round == rounds)
		if err != nil && ctx.Err() == nil {
			r.stream.sendError("GAME_EXEC_ERROR", r.tick, err.Error())
		}
		if err = cmp.Or(ctx.Err(), err, r.stream.err); err != nil {
			return err
		}
		if err := report(result); err != nil || last {
			return err
		}
	}
}

// run is one call of PlayRounds: the game's process, and those of its bots.
type run struct {
	game    *Game
	job     Job
	host    *host
	players []*player
	stream  streamWriter
	history history
	tick    int // of this round
}

type player struct {
	Seat
	number int
	conn   *bots.Conn
	err    error // why it forfeited
	// stopped is a failure that came while its game was over. It is a forfeit only if the bot has to move again.
	stopped error
	out     bool // its game was over in the last scene
	sent    int  // bytes of commands in this round
}

// botMessage is a message to a bot.
type botMessage struct {
	Type     string `json:"type"`
	Scene    string `json:"scene"`
	Keyboard []int  `json:"keyboard,omitempty"`
}

func (r *run) round(ctx context.Context, reset, final bool) (result match.Result, last bool, err error) {
	r.tick = 0
	digest := sha256.New()
	for _, p := range r.players {
		p.out, p.sent = false, 0
	}
	r.history.limit()
	state, err := r.call(request{Type: "begin", Reset: reset}, "beginning a round")
	for ; err == nil; r.tick++ {
		for _, scene := range state.Scenes {
			_, _ = io.WriteString(digest, scene)
		}
		if state.Ended || r.job.Ticks > 0 && r.tick == r.job.Ticks || r.stream.err != nil {
			break
		}
		commands := r.moves(ctx, state)
		if !r.anyActive() {
			break
		}
		if state, err = r.step(ctx, commands); err != nil {
			break
		}
		for i, reason := range state.Refused {
			if reason != "" {
				r.forfeit(r.players[i], "COMMAND_ERROR", errors.New(reason))
			}
		}
		r.stream.write("game_progress", r.host.frame)
	}
	var outcome reply
	if err == nil {
		outcome, err = r.call(request{Type: "result", Unfinished: !state.Ended}, "its result")
	}
	if err != nil {
		return result, true, r.game.explain(err, "after "+textfmt.Count(r.tick, "frame"), r.job)
	}
	if state.Scenes != nil {
		r.forEachActive(ctx, "AI_EXEC_ERROR", func(p *player) error {
			p.afterGame(func() error { return p.conn.End(botMessage{Type: "end", Scene: state.Scenes[p.number]}) })
			return nil
		})
	}
	last = final || state.Quit || !state.Ended || !slices.ContainsFunc(r.players, func(p *player) bool { return p.err == nil && p.stopped == nil })
	if last && ctx.Err() == nil {
		r.stream.finish(outcome.Result)
	}
	parsed := gjson.ParseBytes(outcome.Result)
	if err := cmp.Or(checkScores(parsed), checkEntries(parsed, len(r.players))); err != nil {
		return result, true, err
	}
	_, _ = digest.Write(outcome.Result)
	return r.result(state, parsed, digest.Sum(nil)), last, nil
}

// moves returns each bot's command as plain data, or "".
func (r *run) moves(ctx context.Context, state reply) []string {
	commands := make([]string, len(r.players))
	if state.Scenes == nil {
		return commands
	}
	r.forEachActive(ctx, "AI_EXEC_ERROR", func(p *player) (err error) {
		t := botMessage{Type: "tick", Scene: state.Scenes[p.number]}
		if p.Options.Keyboard != nil {
			t.Keyboard = p.Options.Keyboard()
		}
		commands[p.number], err = p.move(t, state.Out != nil && state.Out[p.number])
		return err
	})
	return commands
}

// move returns the bot's command for a frame. A player can be out while the game goes on, as
// a car is past the finish. Its bot is then reset on each frame, and has no command.
func (p *player) move(tick botMessage, out bool) (string, error) {
	wasOut := p.out
	p.out = out
	switch {
	case out && !wasOut: // it may take long to save
		p.afterGame(func() error { return p.conn.End(tick) })
		return "", nil
	case out:
		p.afterGame(func() error {
			_, err := p.conn.Move(tick)
			return err
		})
		return "", nil
	case p.stopped != nil:
		return "", p.stopped
	}
	answer, err := p.conn.Move(tick)
	if err != nil {
		return "", err
	}
	command := strings.Clone(gjson.GetBytes(answer, "command").Str)
	p.sent += len(command)
	if p.sent > maxHistory {
		return "", fmt.Errorf("its commands in one round come to more than %d MB", maxHistory>>20)
	}
	return command, nil
}

// afterGame runs an exchange with a bot whose game is over, unless one has failed already.
func (p *player) afterGame(exchange func() error) {
	if p.stopped != nil {
		return
	}
	if p.stopped = exchange(); p.stopped != nil {
		p.conn.Close()
		p.conn = nil
	}
}

// forEachActive calls work concurrently for each bot that has not forfeited. A bot for which it
// fails forfeits, with kind as the error_type in MLGame's stream.
func (r *run) forEachActive(ctx context.Context, kind string, work func(*player) error) {
	errs := make([]error, len(r.players))
	var group sync.WaitGroup
	for i, p := range slices.Backward(r.players) {
		switch {
		case p.err != nil:
		case i == 0: // the loop runs backward, so the others have started; a single bot needs no goroutine
			errs[i] = work(p)
		default:
			group.Go(func() { errs[i] = work(p) })
		}
	}
	group.Wait()
	for i, err := range errs {
		if err != nil && ctx.Err() == nil {
			r.forfeit(r.players[i], kind, err)
		}
	}
}

func (r *run) forfeit(p *player, kind string, err error) {
	p.err = err
	if p.conn != nil {
		p.conn.Close()
	}
	r.stream.sendError(kind, r.tick, fmt.Sprintf("%s (%s) forfeits: %v", p.Bot.Name, playerName(p.number), err))
}

func (r *run) anyActive() bool {
	return slices.ContainsFunc(r.players, func(p *player) bool { return p.err == nil })
}

func (r *run) closeBots() {
	var group sync.WaitGroup
	for _, p := range r.players {
		if p.conn != nil {
			group.Go(p.conn.Close)
		}
	}
	group.Wait()
}
