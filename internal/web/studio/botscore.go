package studio

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots/interpreted"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/web/protocol"
)

const (
	maxScoredGames = 1000
	// scoringSlice is how long scoring keeps the session's lock at a time, and progressInterval lies between its reports.
	scoringSlice     = 50 * time.Millisecond
	progressInterval = 200 * time.Millisecond
)

// scoring plays a bot on the seeds from 0, as "playfield run --games" does.
type scoring struct {
	protocol.ScoreBot
	project *botProject
	setup   playfield.Setup
	match   *match.Match // the one that is under way, or nil
	scores  protocol.BotScores
	sentAt  time.Time
}

func (s *botScreen) startScoring(request protocol.ScoreBot) error {
	if request.Games < 0 || request.Games > maxScoredGames || request.Games > 0 && request.MaxTicks < 1 {
		return fmt.Errorf("a bot is scored over at most %d games, of at least one tick each", maxScoredGames)
	}
	if request.Games == 0 {
		s.stopScoring()
		return nil
	}
	run := &scoring{ScoreBot: request, project: s.seat.project, setup: s.room.Match.Setup}
	run.scores = protocol.BotScores{Running: true, Command: run.command()}
	s.scoring = run
	s.room.SetPaused(true)
	s.continueScoring(run)
	return nil
}

func (s *botScreen) stopScoring() {
	if run := s.scoring; run != nil {
		s.scoring, run.scores.Running = nil, false
		s.env.Conn.Send(run.scores)
	}
}

// continueScoring plays one slice. Between slices the session answers its page.
func (s *botScreen) continueScoring(run *scoring) {
	if time.Since(run.sentAt) >= progressInterval {
		s.env.Conn.Send(run.scores)
		run.sentAt = time.Now()
	}
	s.env.Soon(func() error {
		if s.scoring != run {
			return nil
		}
		run.playUntil(time.Now().Add(scoringSlice))
		if len(run.scores.Games) == run.Games {
			s.stopScoring()
		} else {
			s.continueScoring(run)
		}
		return nil
	})
}

// playUntil plays at least one tick, and stops at the end of a game.
func (r *scoring) playUntil(deadline time.Time) {
	if r.project.fault != nil {
		r.scores.Games = append(r.scores.Games, protocol.BotScore{Fault: botFault(r.project.fault, false)})
		return
	}
	if r.match == nil {
		r.match = r.newMatch(uint64(len(r.scores.Games)))
	}
	m := r.match
	for m.Tick < r.MaxTicks && m.Step() {
		if r.scores.Tick = m.Tick; !time.Now().Before(deadline) {
			return
		}
	}
	m.Close()
	failure := cmp.Or(m.Check(), m.Seats[0].Err)
	r.scores.Games = append(r.scores.Games, protocol.BotScore{
		Score: m.Game.Score(0), Ticks: m.Tick, Outcome: string(m.Outcome(0)),
		Fault: botFault(cmp.Or(failure, m.Seats[0].Player.(match.Warner).Warning()), failure == nil),
	})
	r.match, r.scores.Tick = nil, 0
}

func (r *scoring) newMatch(seed uint64) *match.Match {
	spec, setup := r.project.game, r.setup
	setup.Seed = seed
	seats := []match.Seat{{Player: interpreted.New(r.project.bot, 0)}}
	for player := 1; player < spec.PlayersIn(setup); player++ {
		seats = append(seats, opponent(spec, setup, player))
	}
	return match.New(spec, setup, seats)
}

// command returns the command line that plays the same games.
func (r *scoring) command() string {
	spec := r.project.game
	words := []string{"playfield run", textfmt.ShellQuote(spec.Name)}
	for _, name := range slices.Sorted(maps.Keys(r.setup.Settings)) {
		if setting, err := spec.Setting(name); err == nil && setting.Default != r.setup.Settings[name] {
			words = append(words, "--set", textfmt.ShellQuote(name+"="+r.setup.Settings[name]))
		}
	}
	words = append(words, "--bot", textfmt.ShellQuote(r.project.bot.Source.Main))
	for range spec.PlayersIn(r.setup) - 1 {
		words = append(words, "--bot", textfmt.ShellQuote(opponentName(spec)))
	}
	return fmt.Sprintf("%s --games %d --ticks %d", strings.Join(words, " "), r.Games, r.MaxTicks)
}
