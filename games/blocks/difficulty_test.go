package blocks

import (
	"flag"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
)

var ladderGames = flag.Int("games", 1, "the least matches for each pairing in the tests of difficulty levels")

// sloppy stands for a new player. It takes four seconds over a piece, aims as dellacherie does,
// and drops one piece in every few a column away from where it meant to.
type sloppy struct {
	controller
	every int
}

func (s *sloppy) Act(state playfield.Game) (playfield.Move, error) {
	g := boardOf(state, s.player)
	if g.tick < (g.pieces+1)*4*tickRate {
		return playfield.Move{}, nil
	}
	s.plan(g)
	keys := s.keys
	if g.pieces%s.every == s.every-1 {
		keys = append(keys[:len(keys)-1], playfield.Action(g.pieces/s.every%2), hardDrop)
	}
	return playfield.Move{Actions: keys}, nil
}

// winsAgainst returns how many matches a bot at a speed wins against a difficulty level.
func winsAgainst(t *testing.T, level playfield.Difficulty, games int, speed string, newBot func(seed uint64) playfield.Bot) (wins int) {
	ticks := 0
	for seed := range uint64(games) {
		opponent, err := match.BotSeat(Spec(), level.Bot, 1, seed)
		if err != nil {
			t.Fatal(err)
		}
		setup := setupOf(t, seed, "mode=versus", "speed="+speed+","+level.Settings["speed"])
		m := match.New(Spec(), setup, []match.Seat{{Player: match.BotPlayer(newBot(match.BotSeed(seed, 0)), 0)}, opponent})
		m.Run(t.Context(), 3*suddenDeathStart)
		ticks += m.Tick
		if m.Game.Status() == playfield.Won {
			wins++
		}
	}
	t.Logf("against %s: %d wins of %d, in %s on average", level.Name, wins, games, formatTime(ticks/games))
	return wins
}

func TestEachDifficultyBeatsTheOneBefore(t *testing.T) {
	levels := difficulties()
	for i, level := range levels[1:] {
		for _, bot := range Spec().Bots {
			if bot.Name != level.Bot {
				continue
			}
			wins := winsAgainst(t, levels[i], *ladderGames, level.Settings["speed"], func(seed uint64) playfield.Bot { return bot.New(0, seed) })
			expect(t, level.Name+" wins nine in ten", wins*10 >= *ladderGames*9, true)
		}
	}
}

func TestASloppyPlayerBeatsTheEasiestDifficulty(t *testing.T) {
	levels, games := difficulties(), max(*ladderGames, 6)
	misplacing := func(every int) func(uint64) playfield.Bot {
		t.Logf("misplacing one piece in %d", every)
		return func(uint64) playfield.Bot { return &sloppy{controller{policy: &dellacherie}, every} }
	}
	expect(t, "wins often", winsAgainst(t, levels[0], games, "max", misplacing(3))*3 >= games, true)
	expect(t, "wins nearly always", winsAgainst(t, levels[0], games, "max", misplacing(10))*5 >= games*4, true)
	wins := winsAgainst(t, levels[1], games, "max", misplacing(10))
	expect(t, "the next level is a contest", wins > 0 && wins < games, true)
}
