// Package report presents a contest's results: as a page with plots, as CSV files, and
// as a table for a terminal.
package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
)

// report adds formatting to a contest's results.
type report struct {
	*contest.Results
	Config *contest.Config
	Notes  []roster.Note
}

// TwoPlayer reports whether the bots have opponents.
func (r report) TwoPlayer() bool { return !r.Solo() }

// Write writes the page and the CSV files into the contest's folder. A failure of one does
// not stop the others, since the usual cause is a spreadsheet that holds one file open.
func Write(c *contest.Contest) (err error) {
	for _, results := range c.Stages {
		err = cmp.Or(err, report{results, c.Config, c.Roster.Notes}.write())
	}
	return err
}

func (r report) write() error {
	write := func(name string, fill func(io.Writer) error) error {
		return files.WriteWith(filepath.Join(r.Config.Out, r.Stage.Folder, name), fill)
	}
	err := cmp.Or(write(contest.PageFile, r.writePage), write(contest.MatchesFile, r.writeMatches), write(contest.RankingFile, r.writeRanking))
	if err != nil {
		return fmt.Errorf("%w; the matches are kept, so close that file if it is open and run the command again", err)
	}
	return nil
}
