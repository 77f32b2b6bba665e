package runner

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
)

var seatName = regexp.MustCompile(`^\d+P$`)

func (r *run) result(state reply, outcome gjson.Result, digest []byte) match.Result {
	status := playfield.Running
	standings := standingsOf(outcome, state.Statuses, len(r.players))
	if state.Ended {
		status = playfield.Over
		if len(standings) == 1 && standings[0].won {
			status = playfield.Won
		}
	}
	result := match.Result{Game: r.game.Name, Seed: r.job.Seed, Ticks: r.tick, Status: status.String(), Hash: hex.EncodeToString(digest[:8])}
	for i, score := range scores(standings) {
		p := r.players[i]
		player := match.PlayerResult{Name: p.Bot.Name, Score: score, Observation: json.RawMessage(cmp.Or(standings[i].entry.Raw, "{}"))}
		if p.err != nil {
			player.Error, player.Cause = p.err.Error(), p.err
		}
		result.Players = append(result.Players, player)
	}
	return result
}

// standing is what a game's result says of one player.
type standing struct {
	entry  gjson.Result // of the attachment
	won    bool
	rank   float64 // 1 is best; infinite if the game gives none
	points float64
}

func standingsOf(outcome gjson.Result, statuses []string, players int) []standing {
	entries := outcome.Get("attachment").Array()
	nameOf := func(entry gjson.Result) string { return cmp.Or(entry.Get("player").Str, entry.Get("player_num").Str) }
	standings := make([]standing, players)
	for i := range standings {
		s := &standings[i]
		name := playerName(i)
		// Some games list the players by rank, and some name none.
		if at := slices.IndexFunc(entries, func(e gjson.Result) bool { return nameOf(e) == name }); at >= 0 {
			s.entry = entries[at]
		} else if i < len(entries) && !seatName.MatchString(nameOf(entries[i])) {
			s.entry = entries[i]
		}
		reported := []string{s.entry.Get("status").Str}
		if i < len(statuses) {
			reported = append(reported, statuses[i])
		}
		s.won = slices.Contains(reported, "GAME_PASS") || slices.Contains(reported, "GAME_"+name+"_WIN") ||
			players == 1 && outcome.Get("status").Str == "passed"
		s.rank = cmp.Or(s.entry.Get("rank").Float(), math.Inf(1))
		if points, ok := ExactScore([]byte(s.entry.Raw)); ok {
			s.points = points
		} else if s.won {
			s.points = 1
		}
	}
	return standings
}

// ExactScore returns the unrounded score in a player's observation: its "score", or else the
// negative of its "brick_remain". It reports false if the game gives neither.
func ExactScore(observation []byte) (value float64, ok bool) {
	if score := gjson.GetBytes(observation, "score"); score.Exists() {
		return score.Float(), true
	}
	bricks := gjson.GetBytes(observation, "brick_remain")
	return 0 - bricks.Float(), bricks.Exists() // unlike negation, this never gives -0
}

// checkScores fails for a score that is not a number, which would otherwise count as 0.
func checkScores(outcome gjson.Result) error {
	for _, entry := range outcome.Get("attachment").Array() {
		key := "score"
		if !entry.Get(key).Exists() {
			key = "brick_remain"
		}
		value := entry.Get(key)
		if number, err := strconv.ParseFloat(value.String(), 64); value.Exists() && !value.IsBool() && (err != nil || math.IsNaN(number)) {
			return fmt.Errorf("the game's result has the %s %s, which is not a number", key, textfmt.Quote(cmp.Or(value.Str, value.Raw)))
		}
	}
	return nil
}

// compare is negative if s did worse than other.
func (s standing) compare(other standing) int {
	byWin := 0
	if s.won != other.won && math.IsInf(s.rank, 1) {
		byWin = -1
		if s.won {
			byWin = 1
		}
	}
	return cmp.Or(cmp.Compare(other.rank, s.rank), byWin, cmp.Compare(s.points, other.points))
}

// scores rounds each player's points, and raises a score where necessary so that each
// player scores more than every player that it beat.
func scores(standings []standing) []int {
	const maxScore = 1 << 30
	scores := make([]int, len(standings))
	order := make([]int, len(standings))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return standings[a].compare(standings[b]) })
	for at, i := range order {
		if points := standings[i].points; !math.IsNaN(points) {
			scores[i] = int(math.Round(min(max(points, -maxScore), maxScore)))
		}
		for _, below := range order[:at] {
			if standings[below].compare(standings[i]) < 0 {
				scores[i] = max(scores[i], scores[below]+1)
			}
		}
	}
	return scores
}
