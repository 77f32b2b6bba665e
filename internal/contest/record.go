package contest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
)

// extras are what a line of results has beyond a match.Result.
type extras struct {
	Version   int      `json:"version"`
	Recording string   `json:"recording"`
	Digests   []string `json:"digests"`             // of each player's files
	Printed   []string `json:"printed,omitempty"`   // the end of the output of each player that forfeited
	Timeout   float64  `json:"timeout,omitempty"`   // the limit in seconds, if a player timed out
	TimeBank  float64  `json:"time_bank,omitempty"` // likewise
	Isolated  bool     `json:"isolated,omitempty"`
}

// Record is a finished match: its line of results, and the parts that reports need.
type Record struct {
	Seed    uint64   `json:"seed"`
	Ticks   int      `json:"ticks"`
	Status  string   `json:"status"`
	Players []Player `json:"players"`
	extras
	line       []byte
	gameOutput []string // the first lines that the game printed; not stored
}

// Player is one seat of a Record.
type Player struct {
	Name        string          `json:"name"`
	Score       int             `json:"score"`
	Error       string          `json:"error"`
	Warning     string          `json:"warning"`
	Observation json.RawMessage `json:"observation"`
}

func (r *Record) anyForfeit() bool {
	return slices.ContainsFunc(r.Players, func(p Player) bool { return p.Error != "" })
}

// key identifies a match.
type key struct {
	seed  uint64
	names string
}

func keyOf(seed uint64, names []string) key { return key{seed, strings.Join(names, "\n")} }

func (r *Record) key() key {
	names := make([]string, len(r.Players))
	for i, player := range r.Players {
		names[i] = player.Name
	}
	return keyOf(r.Seed, names)
}

func newRecord(result match.Result, extra extras) (*Record, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	extra.Version = formatVersion
	if err := encoder.Encode(struct {
		match.Result
		extras
	}{result, extra}); err != nil {
		return nil, err
	}
	return parseRecord(bytes.TrimSpace(line.Bytes()), len(result.Players))
}

var errDamaged = errors.New("it is damaged; delete the line to have its match played again")

func parseRecord(line []byte, players int) (*Record, error) {
	r := &Record{line: slices.Concat(line, []byte("\n"))}
	err := json.Unmarshal(line, r)
	if r.Version > formatVersion {
		return nil, newerFormatError(r.Version)
	}
	if err != nil || r.Version < 1 || len(r.Players) != players || len(r.Digests) != players || r.Printed != nil && len(r.Printed) != players {
		return nil, errDamaged
	}
	return r, nil
}

// readRecords adds a file's matches, if there is such a file. A damaged last line
// was cut short when a run was killed, and is skipped.
func readRecords(name string, players int, into map[key]*Record) error {
	const maxLine = 256 << 20
	var damage error
	err := files.ReadLines(name, maxLine, func(number int, line []byte) error {
		if damage != nil {
			return damage
		}
		r, err := parseRecord(line, players)
		if err == nil {
			into[r.key()] = r
			return nil
		}
		damage = fmt.Errorf("line %d: %w", number, err)
		if !errors.Is(err, errDamaged) {
			return damage
		}
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
