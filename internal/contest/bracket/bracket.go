// Package bracket stores a contest's knockout, for the page that shows it on a projector.
// docs/watching.md describes the file.
package bracket

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strconv"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/files"
)

const (
	formatName    = "playfield-knockout"
	formatVersion = 1

	// DataFile is the stored Bracket's path from the folder of the results.
	DataFile = contest.KnockoutFolder + "/knockout.json"
)

// Bracket is the JSON of DataFile.
type Bracket struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Title   string `json:"title"`
	// Metric names the fields of each Side's Values. It is set only for a game for one.
	Metric []string `json:"metric,omitempty"`
	Rounds [][]Tie  `json:"rounds"` // as in contest.Knockout
}

// Tie is a contest.Tie.
type Tie struct {
	Bots   []Bot     `json:"bots"` // one for a bye
	Legs   [][]Match `json:"legs"`
	Winner int       `json:"winner"`
	ByRank bool      `json:"by_rank,omitempty"` // the bots were level after the last leg
}

// Bot is one of a tie's.
type Bot struct {
	Name  string `json:"name"`
	Place int    `json:"place"`
}

// Match is one of a leg's.
type Match struct {
	Recording string `json:"recording"` // its path from the folder of the results
	Sides     []Side `json:"sides"`     // in order of seat
}

// Side is one bot's part in a match.
type Side struct {
	Bot       int     `json:"bot"` // in the tie
	Seats     int     `json:"seats"`
	Forfeited bool    `json:"forfeited,omitempty"`
	Points    float64 `json:"points"` // against its opponent
	// Values is what it reached in a game for one. They are text, which keeps every digit.
	Values []string `json:"values,omitempty"`
}

func newBracket(title string, k *contest.Knockout) *Bracket {
	b := &Bracket{Format: formatName, Version: formatVersion, Title: title}
	if k.Stage.Game.Sides() == 1 {
		for _, field := range k.Stage.Ranking() {
			b.Metric = append(b.Metric, field.String())
		}
	}
	for _, round := range k.Rounds {
		var ties []Tie
		for _, tie := range round {
			ties = append(ties, newTie(tie))
		}
		b.Rounds = append(b.Rounds, ties)
	}
	return b
}

func newTie(from *contest.Tie) Tie {
	tie := Tie{Legs: [][]Match{}, Winner: from.Winner, ByRank: from.Bots[1] != nil && from.Points[0] == from.Points[1]}
	for i, bot := range from.Bots {
		if bot != nil {
			tie.Bots = append(tie.Bots, Bot{Name: bot.Name, Place: from.Places[i]})
		}
	}
	for _, leg := range from.Legs {
		var matches []Match
		for _, played := range leg {
			match := Match{Recording: path.Join(contest.KnockoutFolder, played.Recording)}
			for _, appearance := range played.Sides {
				match.Sides = append(match.Sides, newSide(appearance, from))
			}
			matches = append(matches, match)
		}
		tie.Legs = append(tie.Legs, matches)
	}
	return tie
}

func newSide(a *contest.Appearance, tie *contest.Tie) Side {
	side := Side{Seats: a.Seats, Forfeited: a.Outcome == contest.Forfeited}
	if a.Bot.Name != tie.Bots[0].Name {
		side.Bot = 1
	}
	if len(a.Sides) > 1 {
		side.Points = a.Points
	} else if a.Measured {
		for _, value := range a.Values {
			side.Values = append(side.Values, strconv.FormatFloat(value, 'f', -1, 64))
		}
	}
	return side
}

// Read returns the bracket that a folder of results holds. With none, the error is fs.ErrNotExist.
func Read(out string) (*Bracket, error) {
	name := filepath.Join(out, filepath.FromSlash(DataFile))
	if err := files.RefuseSpecial(name); err != nil {
		return nil, err
	}
	text, err := files.ReadText(name, 64<<20)
	if err != nil {
		return nil, err
	}
	b, err := parse(text)
	return b, files.Explain(name, err)
}

func parse(text string) (*Bracket, error) {
	b := new(Bracket)
	err := json.Unmarshal([]byte(text), b)
	if b.Format == formatName && b.Version > formatVersion {
		return nil, fmt.Errorf("it has format version %d, newer than this program's version %d; update Playfield", b.Version, formatVersion)
	}
	if err != nil || b.Format != formatName || !b.wellFormed() {
		return nil, errors.New("it is damaged; run the contest again to write it afresh")
	}
	return b, nil
}

// wellFormed reports whether the rounds halve down to a final, and every index is in range.
func (b *Bracket) wellFormed() bool {
	for i, round := range b.Rounds {
		if len(round) == 0 || len(round) != 1<<(len(b.Rounds)-1-i) {
			return false
		}
		for _, tie := range round {
			if !tie.wellFormed() {
				return false
			}
		}
	}
	return len(b.Rounds) > 0
}

func (t Tie) wellFormed() bool {
	isBot := func(i int) bool { return i >= 0 && i < len(t.Bots) }
	valid := len(t.Bots) <= 2 && isBot(t.Winner) && t.Legs != nil
	for _, leg := range t.Legs {
		valid = valid && len(leg) > 0
		for _, match := range leg {
			valid = valid && len(match.Sides) > 0
			for _, side := range match.Sides {
				valid = valid && isBot(side.Bot)
			}
		}
	}
	return valid
}
