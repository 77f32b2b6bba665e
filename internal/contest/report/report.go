// Package report presents a contest's results: as pages and CSV files, as grades with a private
// page for each student, as a copy under pseudonyms, and on a terminal. docs/reports.md describes them.
package report

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"path/filepath"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/bracket"
	"github.com/playfield/playfield/internal/files"
)

// Write writes all of the report into the contest's folder. A failure of one file does not stop
// the others, since the usual cause is a spreadsheet that holds it open.
func Write(c *contest.Contest) error {
	var pseudonyms map[string]string
	var keyErr error
	if c.Config.Pseudonyms {
		pseudonyms, keyErr = assignPseudonyms(c)
	}
	out := openOutput(c.Config.Out, c.Config.Note)
	private := newSite(c, nil)
	g := newGrader(private, pseudonyms)
	out.write(GradesFile, g.writeGrades)
	out.claimFolder(feedbackFolder)
	for _, s := range c.Roster.Students {
		out.write(path.Join(feedbackFolder, s.Slug+".html"), render("feedback.html", g.feedback(s)))
	}
	private.write(out)
	out.write(watchHelpFile, render("watch.html", struct{ Title, Command string }{c.Config.Title, viewCommand(c.Config)}))
	if pseudonyms != nil {
		newSite(c, pseudonyms).write(out)
	} else if out.wrote(path.Join(publicFolder, contest.PageFile)) {
		out.warn(publicFolder, "its pages were out of date, and are removed; --pseudonyms writes them again")
	}
	out.fail(bracket.Write(c))
	if err := out.close(); err != nil {
		return fmt.Errorf("%w; the matches are kept, so close that file if it is open and run the command again", err)
	}
	return keyErr
}

// site is one copy of the report: the teacher's, or the public one. The public one takes no
// text from a hand-in or a match, since any such text may hold a name.
type site struct {
	Contest    *contest.Contest
	pseudonyms map[string]string // nil in the teacher's
	reports    []report          // one for each stage
}

func newSite(c *contest.Contest, pseudonyms map[string]string) *site {
	s := &site{Contest: c, pseudonyms: pseudonyms}
	for _, results := range c.Stages {
		s.reports = append(s.reports, newReport(s, results))
	}
	return s
}

// Public reports whether the students have pseudonyms.
func (s *site) Public() bool { return s.pseudonyms != nil }

// Title returns the contest's title.
func (s *site) Title() string { return s.Contest.Config.Title }

// HasKnockout reports whether there is a bracket to link to. It has the students' names.
func (s *site) HasKnockout() bool { return s.Contest.Knockout != nil && !s.Public() }

// nameOf returns what this copy calls a bot.
func (s *site) nameOf(b *contest.Bot) string {
	if !s.Public() || b.Entrant == nil {
		return b.Name
	} else if !b.Reference {
		return s.pseudonyms[b.Name]
	}
	// A reference's file may be named after a student.
	numbers := map[string]int{}
	for _, stage := range s.Contest.Config.Stages {
		for _, reference := range stage.References {
			numbers[reference.Name] = cmp.Or(numbers[reference.Name], len(numbers)+1)
		}
	}
	return fmt.Sprint("reference ", numbers[b.Name])
}

func (s *site) write(out *output) {
	// The contest has made sure that the teacher's main pages and tables are its own to replace.
	root, replace := "", func(name string, fill func(io.Writer) error) {
		out.fail(files.WriteWith(filepath.Join(out.folder, filepath.FromSlash(name)), fill))
	}
	if s.Public() {
		root, replace = publicFolder, out.write
	}
	if s.Contest.Config.Staged() {
		replace(path.Join(root, contest.PageFile), render("overview.html", s.overview()))
	}
	for _, r := range s.reports {
		folder, p := path.Join(root, r.Stage.Folder), r.page()
		replace(path.Join(folder, contest.PageFile), render("page.html", p))
		replace(path.Join(folder, contest.RankingFile), r.writeRanking)
		if !s.Public() {
			replace(path.Join(folder, contest.MatchesFile), r.writeMatches)
		}
		for _, row := range p.Rows {
			if row.Page != "" {
				out.write(path.Join(folder, row.Page), render("bot.html", r.botPage(row)))
			}
		}
	}
}
