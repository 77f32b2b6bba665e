package vm

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/internal/textfmt"
)

// maxScore is the largest whole number that a float holds exactly, along with all below it.
const maxScore = 1 << 53

// Scores holds each player's score.
type Scores [host.MaxPlayers]int

// holder is a place where a script keeps its score or its scores.
type holder struct {
	name  string // as the script writes it
	value interp.Value
}

// holders returns the places of a name that exist: the field of game, whether that is the script's own or
// Playfield's, and then in Python the top-level variable. It appends to found.
func (m *Machine) holders(found []holder, name, asField string) []holder {
	var own *interp.Instance
	if m.game.Python {
		own, _ = m.in.Main().Get("game").Object().(*interp.Instance)
	}
	for _, game := range [...]*interp.Instance{own, m.vocabulary.Game} {
		if game == nil {
			continue
		}
		for field, v := range game.Fields() {
			if field == name {
				found = append(found, holder{asField, v})
				break
			}
		}
	}
	if v := m.in.Main().Get(name); v.IsSet() && m.game.Python {
		found = append(found, holder{name, v})
	}
	return found
}

// score returns the value that holds the score of a game for one, which may be unset.
func (m *Machine) score() interp.Value {
	if all := m.holders(make([]holder, 0, 3), "score", "game.score"); len(all) > 0 {
		return all[0].value
	}
	return interp.Value{}
}

// scores returns the players' scores. The fault, which has a place, says why they cannot be trusted.
func (m *Machine) scores() (scores Scores, f *fault.Fault) {
	var all []holder
	if m.program.seated {
		all = m.holders(make([]holder, 0, 3), "scores", "game.scores")
	}
	players := len(m.game.Inputs)
	if players == 1 && len(all) == 0 {
		if score, ok := plainNumber(m.score()); ok && !math.IsNaN(score) {
			scores[0] = int(min(max(score, -maxScore), maxScore))
		}
		return scores, nil
	}
	for _, single := range m.holders(make([]holder, 0, 3), "score", "game.score") {
		if single.name != "score" || len(all) == 0 { // beside scores, a top-level score may be a loop's variable
			return scores, m.atHolder(single, fault.New(single.name+" counts for nobody, because each player has a score of their own.", scoresRemedy(single.name+"s")))
		}
	}
	if len(all) == 0 {
		return scores, m.program.report.AtGlobal(fault.New("The game has "+textfmt.Count(players, "player")+", but no scores to say who wins.", scoresRemedy("game.scores")), "PLAYERS")
	}
	if last := all[len(all)-1]; last.value != all[0].value {
		return scores, m.atHolder(last, fault.New("The game has two lists called scores, and only one can say who wins.", "Keep the players' points in game.scores, and give the other list another name."))
	}
	return m.readScores(all[0])
}

func (m *Machine) readScores(from holder) (scores Scores, f *fault.Fault) {
	var items []interp.Value
	switch list := from.value.Unwrap().Object().(type) {
	case *interp.List:
		items = list.Items
	case *interp.Tuple:
		items = list.Items
	default:
		return scores, m.atHolder(from, fault.New(fmt.Sprintf("%s must be a list, and is a value of type %s.", from.name, m.in.TypeName(from.value)), scoresRemedy(from.name)))
	}
	if players := len(m.game.Inputs); len(items) != players {
		return scores, m.atHolder(from, fault.New(fmt.Sprintf("The length of %s is %d, but PLAYERS is %d.", from.name, len(items), players), scoresRemedy(from.name)))
	}
	for i, item := range items {
		score, ok := plainNumber(item)
		if item.IsBool() {
			score, ok = float64(item.Int64()), true
		}
		if !ok || score != math.Trunc(score) || math.Abs(score) >= maxScore {
			return scores, m.atHolder(from, fault.New(fmt.Sprintf("%s[%d] cannot be %s.", from.name, i, m.summaryAside(item)),
				"A score is a whole number of at most 15 digits. Keep fractions in another list, and put round(...) of them in this one."))
		}
		scores[i] = int(score)
	}
	return scores, nil
}

// summaryAside describes a value, also outside try.
func (m *Machine) summaryAside(v interp.Value) (text string) {
	_ = m.aside(inspectSteps, func() { text = state.Summary(m.in, v) }) // a summary runs none of the script's code
	return text
}

func scoresRemedy(name string) string {
	return fmt.Sprintf("Start the game with %s = [0] * PLAYERS, and add to %[1]s[player].", name)
}

func (m *Machine) atHolder(h holder, f *fault.Fault) *fault.Fault {
	if field, ofGame := strings.CutPrefix(h.name, "game."); ofGame {
		return m.program.report.AtField(f, field)
	}
	return m.program.report.AtGlobal(f, h.name)
}

// judge follows the set-up and each tick of a script that has seats. It fails unless the scores are sound and agree
// with what win and lose have been told, and gives a game that has ended the status that the scores call for.
func (m *Machine) judge() {
	m.checkPlayers()
	all, f := m.scores()
	if f != nil {
		m.in.Abort(f)
	}
	scores := all[:len(m.game.Inputs)]
	if len(scores) == 1 || m.game.Status == playfield.Running {
		return
	}
	var leaders []int
	for player, score := range scores {
		if score == slices.Max(scores) {
			leaders = append(leaders, player)
		}
	}
	m.checkClaims(scores, leaders)
	m.game.Status = playfield.Over
	if slices.Equal(leaders, []int{0}) {
		m.game.Status = playfield.Won
	}
}

// checkClaims allows for several calls on one tick, as when both players crash at once.
func (m *Machine) checkClaims(scores, leaders []int) {
	claims := m.game.Claims
	named := func(won bool, player int) bool {
		return slices.ContainsFunc(claims, func(c host.Claim) bool { return c.Won == won && c.Player == player })
	}
	allLost := true
	for player := range scores {
		allLost = allLost && named(false, player)
	}
	var shown []string
	for _, score := range scores {
		shown = append(shown, strconv.Itoa(score))
	}
	list := "[" + strings.Join(shown, ", ") + "]"
	for _, c := range claims {
		var cause string
		switch {
		case c.Player == host.Unnamed:
		case c.Won && slices.ContainsFunc(leaders, func(leader int) bool { return !named(true, leader) }):
			cause = fmt.Sprintf("This says that player %d has won, but the scores are %s.", c.Player, list)
		case !c.Won && !allLost && slices.Contains(leaders, c.Player):
			cause = fmt.Sprintf("This says that player %d has lost, but the scores are %s.", c.Player, list)
		}
		if cause != "" {
			m.in.Abort(m.program.report.At(fault.New(cause, "The highest score wins, so give the winner more points than any other player has."), c.At.File, c.At.Line, c.At.Column))
		}
	}
	if len(leaders) < len(scores) || slices.ContainsFunc(claims, func(c host.Claim) bool { return c.Player != host.Unnamed }) {
		return
	}
	// A draw that the script has not asked for may come of forgetting to score.
	var first host.Claim
	if len(claims) > 0 {
		first = claims[0]
	}
	if first.Won || scores[0] == 0 {
		m.game.WarnAside(first.At, "The game has ended in a draw, because the scores are "+list+". The highest score wins, so give the winner more points.")
	}
}
