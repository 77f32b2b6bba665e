package stream

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/render"
)

// unwrap returns a message's type and data. A capture may hold each message as
// it is, or under "json" beside its "sender".
func unwrap(line []byte) (kind string, data gjson.Result) {
	message := gjson.ParseBytes(line)
	if !message.Get("type").Exists() {
		message = message.Get("json")
	}
	return message.Get("type").Str, message.Get("data")
}

// receive handles one message of the stream, and returns its type. Types that
// carry nothing to show are ignored.
func (r *Run) receive(message []byte, folder string) (kind string, err error) {
	kind, data := unwrap(message)
	switch kind {
	case fileMessage:
		err = r.addEmbeddedFile(data)
	case playersMessage:
		r.setPlayers(data)
	case "game_info":
		err = r.start([]byte(data.Raw), folder)
	case "game_progress":
		err = errors.New("it comes before game_info, which has the init data")
		if r.stage != nil {
			err = r.add([]byte(data.Raw))
		}
	case "game_result":
		r.finish(data)
	case "game_error":
		r.addError(data)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", kind, err)
	}
	return kind, err
}

// addError notes an error that the game reported, at the frame that the stream has reached.
func (r *Run) addError(data gjson.Result) {
	where := ""
	if frame := data.Get("frame"); frame.Type != gjson.Null {
		where = " at frame " + frame.String()
	}
	message := strings.TrimSpace(data.Get("message").String())
	if r.options.Redact {
		message = r.redacted(message)
	}
	kind := cmp.Or(data.Get("error_type").String(), "Error")
	r.note(render.Note{Error: true, Frame: len(r.index), Text: fmt.Sprintf("%s%s: %s", kind, where, message)})
}

// finish stores the game's result as a table: a row for each player, with whatever fields it has.
func (r *Run) finish(result gjson.Result) {
	const maxRows, maxColumns, maxCellLength = 100, 30, 200
	cell := func(value gjson.Result) string {
		text := value.String()
		return strings.Clone(strings.ToValidUTF8(text[:min(len(text), maxCellLength)], ""))
	}
	table := &render.Table{Columns: []string{}, Rows: [][]string{}}
	table.Status = cmp.Or(cell(result.Get("status")), cell(result.Get("state")), "Ended")
	table.Frames = len(r.index)
	used := result.Get("frame_used")
	if frames, err := strconv.Atoi(used.String()); err == nil {
		table.Frames = frames
	} else if used.Exists() {
		r.warn("the result's frame_used is not a whole number, so the frames are counted instead")
	}
	result.Get("attachment").ForEach(func(_, player gjson.Result) bool {
		row := make([]string, maxColumns)
		player.ForEach(func(key, value gjson.Result) bool {
			if !slices.Contains(table.Columns, cell(key)) && len(table.Columns) < maxColumns {
				table.Columns = append(table.Columns, cell(key))
			}
			if i := slices.Index(table.Columns, cell(key)); i >= 0 {
				row[i] = r.withName(cell(value))
			}
			return true
		})
		table.Rows = append(table.Rows, row)
		return len(table.Rows) < maxRows
	})
	for i := range table.Rows {
		table.Rows[i] = table.Rows[i][:len(table.Columns)]
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result = table
}
