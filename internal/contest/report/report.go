// Package report presents a contest's results: as a page with plots, as CSV files, and
// as a table for a terminal.
package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/files"
)

// report adds formatting to a contest's results.
type report struct{ *contest.Results }

// Write writes the page and the CSV files into the contest's folder. A failure of one does
// not stop the others, since the usual cause is a spreadsheet that holds one file open.
func Write(results *contest.Results) error {
	r := report{results}
	write := func(name string, fill func(io.Writer) error) error {
		return files.WriteWith(filepath.Join(results.Config.Out, name), fill)
	}
	err := cmp.Or(write(contest.PageFile, r.writePage), write(contest.MatchesFile, r.writeMatches), write(contest.RankingFile, r.writeRanking))
	if err != nil {
		return fmt.Errorf("%w; the matches are kept, so close that file if it is open and run the command again", err)
	}
	return nil
}
