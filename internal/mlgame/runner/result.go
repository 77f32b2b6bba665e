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
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
)

var (
	// nameFields are where games put the name of an entry's player, or the names of its team's.
	nameFields = []string{"player", "player_num", "no", "squid", "玩家編號", "ai_name", "name", "players"}
	// seatName matches a player's name, after its team's in "green_1P".
	seatName = regexp.MustCompile(`(?:([[:alpha:]]+)_)?(\d+P)\b`)
)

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
		player := match.PlayerResult{Name: p.Bot.Name, Score: score, Observation: observation(standings[i].entry, outcome)}
		if p.err != nil {
			player.Error, player.Cause = p.err.Error(), p.err
		} else if p.stopped != nil {
			player.Warning = p.stopped.Error()
		}
		result.Players = append(result.Players, player)
	}
	return result
}

// observation returns a player's entry as the game wrote it, followed by those of the result's
// own fields that the entry lacks.
func observation(entry, outcome gjson.Result) json.RawMessage {
	var fields []string
	if entry.IsObject() {
		entry.ForEach(func(key, value gjson.Result) bool {
			fields = append(fields, key.Raw+":"+value.Raw)
			return true
		})
	} else if entry.Exists() {
		return json.RawMessage(entry.Raw)
	}
	for _, key := range []string{"frame_used", "status", "state"} {
		if value := outcome.Get(key); value.Exists() && !entry.Get(key).Exists() {
			fields = append(fields, `"`+key+`":`+value.Raw)
		}
	}
	return json.RawMessage("{" + strings.Join(fields, ",") + "}")
}

// standing is what a game's result says of one player.
type standing struct {
	entry  gjson.Result // of the attachment
	team   string
	won    bool
	rank   float64 // 1 is best; infinite if the game gives none
	points float64
}

// namesIn returns the players that an entry is about, each with its team if its name has one.
// Where players are given as numbers, first is the number of 1P.
func namesIn(entry gjson.Result, first int) map[string]string {
	teams := map[string]string{}
	for _, field := range nameFields {
		value := entry.Get(field)
		for _, match := range seatName.FindAllStringSubmatch(value.String(), -1) {
			teams[match[2]] = match[1]
		}
		if field == "player" && value.Type == gjson.Number {
			teams[playerName(int(value.Int())-first)] = ""
		}
		if len(teams) > 0 {
			break
		}
	}
	return teams
}

// entriesBySeat gives each seat the entry that names it, since some games list their players by
// rank. If the entry at its own index names nobody, a seat has that.
func entriesBySeat(outcome gjson.Result, players int) []standing {
	entries := outcome.Get("attachment").Array()
	first := 1
	if slices.ContainsFunc(entries, func(e gjson.Result) bool { return e.Get("player").Raw == "0" }) {
		first = 0
	}
	standings := make([]standing, players)
	for i := range standings {
		s := &standings[i]
		for _, entry := range entries {
			if team, named := namesIn(entry, first)[playerName(i)]; named {
				s.entry, s.team = entry, team
				break
			}
		}
		if !s.entry.Exists() && i < len(entries) && len(namesIn(entries[i], first)) == 0 {
			s.entry = entries[i]
		}
	}
	return standings
}

// checkEntries fails if entries that name nobody are too few to be one for each seat, as a team's are.
func checkEntries(outcome gjson.Result, players int) error {
	entries := outcome.Get("attachment").Array()
	if n := len(entries); n > 1 && n < players && len(namesIn(entries[0], 1)) == 0 {
		return fmt.Errorf(`the game's result has %d entries for %d players, and no "player" in them says whose they are`, n, players)
	}
	return nil
}

func standingsOf(outcome gjson.Result, statuses []string, players int) []standing {
	standings := entriesBySeat(outcome, players)
	for i := range standings {
		s := &standings[i]
		name := playerName(i)
		reported := []string{s.entry.Get("status").Str}
		if i < len(statuses) {
			reported = append(reported, statuses[i])
		}
		s.won = slices.Contains(reported, "GAME_PASS") || slices.Contains(reported, "GAME_"+name+"_WIN") ||
			slices.Contains(reported, strings.ToUpper(s.team)+"_TEAM_WIN") || players == 1 && outcome.Get("status").Str == "passed"
		s.rank = cmp.Or(s.entry.Get("rank").Float(), math.Inf(1))
		if points, ok := ExactScore([]byte(s.entry.Raw)); ok {
			s.points = points
		} else if s.won {
			s.points = 1
		}
	}
	sharePoints(standings)
	return standings
}

// sharePoints gives each member of a team its total, and all the players of a draw the highest
// of their points, since a side is judged by its best score.
func sharePoints(standings []standing) {
	hasTeams := slices.ContainsFunc(standings, func(s standing) bool { return s.team != standings[0].team })
	draw := true
	totals := map[string]float64{}
	for _, s := range standings {
		totals[s.team] += s.points
		draw = draw && s.entry.Get("status").Str == "GAME_DRAW"
	}
	best := math.Inf(-1)
	for i := range standings {
		s := &standings[i]
		if hasTeams && s.team != "" {
			s.points = totals[s.team]
		}
		best = max(best, s.points)
	}
	if draw {
		for i := range standings {
			standings[i].points = best
		}
	}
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
