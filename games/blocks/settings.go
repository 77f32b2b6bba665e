package blocks

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/playfield/playfield"
)

// mode holds the rules that differ between game modes.
type mode struct {
	*playfield.Choice
	goal     int  // lines that win; 0 for none
	ticks    int  // time that wins; 0 for none
	levelsUp bool // the level rises every ten lines
	classic  bool // uniform pieces, 10 points a line, no hold, no kicks
	versus   bool // clears send garbage
	research bool // played by the research type, which reuses game's drawing and observation
}

var modes = []mode{
	{Choice: &playfield.Choice{Value: "marathon", Label: "Marathon", Help: "Clear 150 lines as the pieces speed up."}, goal: 150, levelsUp: true},
	{Choice: &playfield.Choice{Value: "endless", Label: "Endless", Help: "The marathon with no finish line."}, levelsUp: true},
	{Choice: &playfield.Choice{Value: "sprint", Label: "Sprint", Help: "Clear 40 lines against the clock.", Race: true}, goal: 40},
	{Choice: &playfield.Choice{Value: "ultra", Label: "Ultra", Help: "Score all you can in two minutes."}, ticks: 120 * tickRate},
	{Choice: &playfield.Choice{Value: "classic", Label: "Classic", Help: "Slow and plain: 10 points a line, no hold."}, classic: true},
	{Choice: &playfield.Choice{Value: "versus", Label: "Versus", Help: "Clear rows to bury your opponent in garbage.", Players: 2}, versus: true},
	{Choice: &playfield.Choice{Value: "research", Label: "Research", Help: "The game of the AI papers: no previews, no gravity.", Practice: true}, classic: true, research: true},
}

func modeOf(values playfield.Values) mode {
	return modes[slices.IndexFunc(modes, func(m mode) bool { return m.Value == values["mode"] })]
}

// modesWhere returns the names of the modes that pass a test.
func modesWhere(test func(mode) bool) (names []string) {
	for _, m := range modes {
		if test(m) {
			names = append(names, m.Value)
		}
	}
	return names
}

var (
	gravityModes = modesWhere(func(m mode) bool { return !m.research })
	modernModes  = modesWhere(func(m mode) bool { return !m.classic })
)

// speeds are the choices for a bot's pieces per second. Each gives a whole number of ticks per
// piece.
var speeds = []playfield.Choice{
	{Value: "auto", Label: "Usual", Help: "0.75 in versus, and no limit in other modes."},
	{Value: "0.4", Label: "0.4"}, {Value: "0.5", Label: "0.5"}, {Value: "0.75", Label: "0.75"}, {Value: "1", Label: "1"}, {Value: "1.5", Label: "1.5"},
	{Value: "2", Label: "2"}, {Value: "3", Label: "3"}, {Value: "4", Label: "4"}, {Value: "5", Label: "5"}, {Value: "10", Label: "10"},
	{Value: "max", Label: "Flat out"},
}

const (
	defaultVersusSpeed = "0.75"
	maxQueue           = 10_000
)

func settings() []playfield.Setting {
	choices := make([]playfield.Choice, len(modes))
	for i, m := range modes {
		choices[i] = *m.Choice
	}
	return []playfield.Setting{
		{Name: "mode", Label: "Mode", Help: "The way to play.", Type: playfield.ChoiceSetting, Default: "marathon", Choices: choices},
		boardSetting(),
		{Name: "queue", Label: "Queue", Help: "The first pieces, such as TIO.", Type: playfield.TextSetting, Parse: parseQueue},
		{Name: "level", Label: "Level", Help: "The level to start at.", Type: playfield.IntSetting, Default: "1", Min: 1, Max: 20, Modes: modernModes},
		{
			Name: "height", Label: "Height", Help: "The rows of the well.",
			Type: playfield.IntSetting, Default: "10", Min: 4, Max: visible, Modes: []string{"research"},
		},
		{
			Name: "first_to", Label: "Rounds to win", Help: "The first player to win this many rounds wins the match.",
			Type: playfield.IntSetting, Default: "1", Min: 1, Max: maxFirstTo, Preference: true, Prominent: true, Modes: []string{"versus"},
		},
		{
			Name: "speed", Label: "Bot speed", Help: "Pieces a second for a bot. A difficulty level has its own speed.",
			Type: playfield.ChoiceSetting, Default: "auto", Choices: speeds, Preference: true, PerPlayer: true,
		},
		{
			Name: "das", Label: "Repeat delay (DAS)", Help: "Milliseconds before a held direction repeats.",
			Type: playfield.IntSetting, Default: "166", Max: 500, Preference: true, PerPlayer: true,
		},
		{
			Name: "arr", Label: "Repeat rate (ARR)", Help: "Milliseconds between repeats; 0 goes straight to the wall.",
			Type: playfield.IntSetting, Default: "33", Max: 200, Preference: true, PerPlayer: true,
		},
		{
			Name: "soft_drop", Label: "Soft drop speed", Help: "Times gravity; 0 is instant.",
			Type: playfield.IntSetting, Default: "20", Max: 60, Preference: true, PerPlayer: true, Modes: gravityModes,
		},
		{
			Name: "drop_guard", Label: "Hard drop guard", Help: "Milliseconds without hard drop after a piece locks by itself.",
			Type: playfield.IntSetting, Default: "100", Max: 500, Preference: true, PerPlayer: true, Modes: gravityModes,
		},
	}
}

// parseQueue returns the letters in upper case, without spaces and commas.
func parseQueue(text string) (string, error) {
	var queue []byte
	for _, r := range strings.ToUpper(text) {
		if unicode.IsSpace(r) || r == ',' {
			continue
		}
		if !strings.ContainsRune(pieceLetters, r) {
			return "", phrases.Errorf("%q is not a piece; use the letters %s", r, pieceLetters)
		}
		queue = append(queue, byte(r))
		if len(queue) > maxQueue {
			return "", phrases.Errorf("the queue is longer than the limit of %d pieces", maxQueue)
		}
	}
	return string(queue), nil
}

// rules is one player's settings in the form that Step reads. Clones share it.
type rules struct {
	mode
	board       *field // at the start
	queue       string
	startLevel  int
	rows        int  // of the well, as drawn and observed
	botInterval int  // ticks between a bot's placements; 0 for no limit
	held        kind // at the start
	// das, arr and dropGuard are in subticks. 16 bits hold their limit of half a second.
	das, arr   uint16
	dropGuard  int16
	softFactor int32 // 0 is instant
}

// A subtick is 1/60 ms, so both ticks and milliseconds are whole numbers.
const (
	subticksPerTick = 1000
	subticksPerMS   = tickRate
)

// emptyField is shared by the matches that start with no board.
var emptyField = field{columns: emptyColumns()}

// newRules returns the rules of a game for one.
func newRules(values playfield.Values) *rules { return rulesFor(values, 0) }

func rulesFor(values playfield.Values, player int) *rules {
	own := func(name string) int32 {
		n, _ := strconv.ParseInt(values.For(name, player), 10, 32) // the setting has been checked
		return int32(n)
	}
	r := &rules{
		mode:       modeOf(values),
		queue:      values["queue"],
		startLevel: values.Int("level"),
		rows:       visible,
		das:        uint16(own("das") * subticksPerMS),
		arr:        uint16(own("arr") * subticksPerMS),
		dropGuard:  int16(own("drop_guard") * subticksPerMS),
		softFactor: own("soft_drop"),
	}
	quizText, board := cutQuiz(values["board"])
	if quizText != "" && r.queue == "" {
		pieces, _ := parseQuiz(quizText) // parseBoard has checked it
		r.queue = pieces.queue
		if r.classic { // there is no hold, so that piece comes second
			r.queue = r.queue[:1] + pieces.hold + r.queue[1:]
		} else if pieces.hold != "" {
			r.held = kindOf(pieces.hold[0])
		}
	}
	rows := strings.Fields(board)
	r.board = &emptyField
	if len(rows) > 0 {
		r.board = new(emptyField)
	}
	for i, row := range rows {
		for x := range width {
			r.board.set(x, len(rows)-1-i, kindOf(row[x]))
		}
	}
	if r.classic {
		r.startLevel = 1
	}
	if r.research {
		r.rows = values.Int("height")
	}
	speed := values.For("speed", player)
	if speed == "auto" && r.versus {
		speed = defaultVersusSpeed
	}
	if pieces, err := strconv.ParseFloat(speed, 64); err == nil {
		r.botInterval = int(math.Round(tickRate / pieces))
	} else if r.versus {
		r.botInterval = 1 // so that bots play at full speed, and none slows down for viewers
	}
	if r.arr > 0 {
		r.das = max(r.das, 1) // else a press would move two cells at once
	}
	return r
}

// kickTries returns how many of a rotation's kick offsets are tried.
func (r *rules) kickTries() int {
	if r.classic {
		return 1
	}
	return 5
}
