package stream

import (
	"encoding/json"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/textfmt"
)

// playersMessage names the seats of a captured stream, which MLGame only numbers.
const playersMessage = "playfield_players"

// WritePlayers writes the names of the seats, from 1P on, as a line of a captured stream.
func WritePlayers(w io.Writer, names []string) error {
	return json.NewEncoder(w).Encode(map[string]any{"type": playersMessage, "data": map[string]any{"names": names}})
}

func (r *Run) setPlayers(data gjson.Result) {
	const maxPlayers, maxNameLength = 100, 200
	if r.options.Players != nil {
		return
	}
	var names []string
	data.Get("names").ForEach(func(_, name gjson.Result) bool {
		names = append(names, strings.Clone(textfmt.Cut(name.String(), maxNameLength)))
		return len(names) < maxPlayers
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	r.players = names
}

var (
	// seatCell matches how a result names a seat: 1P, or with its team, green_1P.
	seatCell = regexp.MustCompile(`^(?:\w+_)?(\d+)P$`)
	// forfeitMessage matches the runner's report of a forfeit.
	forfeitMessage = regexp.MustCompile(`\((\d+)P\) forfeits: `)
)

// playerIn returns the name and number of the seat that a pattern finds in a text, or "".
func (r *Run) playerIn(text string, pattern *regexp.Regexp) (name, number string) {
	found := pattern.FindStringSubmatch(text)
	if found == nil {
		return "", ""
	}
	seat, _ := strconv.Atoi(found[1]) // too many digits give a number that is no seat's
	if seat < 1 || seat > len(r.players) {
		return "", ""
	}
	return r.players[seat-1], found[1]
}

// withName adds the player's name to a cell of the result that names a seat.
func (r *Run) withName(cell string) string {
	if name, _ := r.playerIn(cell, seatCell); name != "" {
		return cell + " " + name
	}
	return cell
}

// redacted returns a message for an error that has nothing of the original but the seat.
func (r *Run) redacted(message string) string {
	if name, number := r.playerIn(message, forfeitMessage); name != "" {
		return name + " (" + number + "P) forfeits"
	}
	return "the details are private"
}
