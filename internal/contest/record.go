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
	Digests   []string `json:"digests"`           // of each player's files
	Printed   []string `json:"printed,omitempty"` // the end of it, for each player that forfeited
	Timeout   float64  `json:"timeout,omitempty"` // the limit in seconds, if a player was late
}

// record is a finished match: its line of results, and the parts that reports need.
type record struct {
	Seed    uint64 `json:"seed"`
	Ticks   int    `json:"ticks"`
	Status  string `json:"status"`
	Players []struct {
		Name  string `json:"name"`
		Score int    `json:"score"`
		Error string `json:"error"`
	} `json:"players"`
	extras
	line []byte
}

// key tells one match from another.
type key struct {
	seed  uint64
	names string
}

func keyOf(seed uint64, names []string) key { return key{seed, strings.Join(names, "/")} }

func (r *record) key() key {
	names := make([]string, len(r.Players))
	for i, player := range r.Players {
		names[i] = player.Name
	}
	return keyOf(r.Seed, names)
}

func newRecord(result match.Result, more extras) (*record, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	more.Version = formatVersion
	if err := encoder.Encode(struct {
		match.Result
		extras
	}{result, more}); err != nil {
		return nil, err
	}
	return parseRecord(bytes.TrimSpace(line.Bytes()), len(result.Players))
}

var errDamaged = errors.New("it is damaged; delete the line to have its match played again")

func parseRecord(line []byte, players int) (*record, error) {
	r := &record{line: slices.Concat(line, []byte("\n"))}
	err := json.Unmarshal(line, r)
	if r.Version > formatVersion {
		return nil, newer(r.Version)
	}
	if err != nil || r.Version < 1 || len(r.Players) != players || len(r.Digests) != players || r.Printed != nil && len(r.Printed) != players {
		return nil, errDamaged
	}
	return r, nil
}

// readRecords adds a file's matches, if there is such a file. A damaged last line
// is one that a kill has torn, and is passed over.
func readRecords(name string, players int, into map[key]*record) error {
	const maxLine = 256 << 20
	var torn error
	err := files.Lines(name, maxLine, func(number int, line []byte) error {
		if torn != nil {
			return torn
		}
		r, err := parseRecord(line, players)
		if err == nil {
			into[r.key()] = r
		} else if torn = fmt.Errorf("line %d: %w", number, err); !errors.Is(err, errDamaged) {
			return torn
		}
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// outcome is how a match went for one player.
type outcome string

const (
	played    outcome = "played" // alone
	won       outcome = "won"
	drew      outcome = "drew"
	lost      outcome = "lost"
	forfeited outcome = "forfeited"
)

func (r *record) outcome(player int) outcome {
	own := r.Players[player]
	if own.Error != "" {
		return forfeited
	} else if len(r.Players) == 1 {
		return played
	}
	switch other := r.Players[1-player]; {
	case other.Error != "" || own.Score > other.Score:
		return won
	case own.Score == other.Score:
		return drew
	}
	return lost
}
