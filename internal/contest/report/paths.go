package report

import (
	"io/fs"
	"net/url"
	"regexp"
	"strings"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/textfmt"
)

// GradesFile is the table of grades in a results folder.
const GradesFile = "grades.csv"

// What else the report adds to a results folder.
const (
	feedbackFolder = "feedback"
	publicFolder   = "public"
	matchesFolder  = "matches" // in each stage's folder, with a page for each bot
	watchHelpFile  = "watch.html"
)

// servable lists what the report consists of or links to. It names what is allowed, so that a
// teacher's own files, and copies of the private ones, are refused too.
var servable = regexp.MustCompile(`^(` +
	`(watch|knockout)\.html|` +
	`(public/)?(stage-[^/]*/)?(index\.html|ranking\.csv|matches/\d+\.html)|` +
	`(stage-[^/]*/)?results\.(csv|jsonl)|` +
	`(stage-[^/]*/|knockout/)?recordings/[^/]+/seed-[^/]+\.(json|jsonl\.gz)` +
	`)$`)

// Servable reports whether a file of a results folder may be served to others. The path is from
// that folder, with forward slashes, and not URL-escaped. Grades, feedback and the key of the
// pseudonyms are never servable, and nor is a folder.
func Servable(path string) bool {
	// Windows takes a backslash for a slash, and a colon for the start of a stream's name.
	return fs.ValidPath(path) && !strings.ContainsAny(path, `\:`) && servable.MatchString(path)
}

// matchLink returns the address that plays a match, from the results folder.
func matchLink(stage *contest.Stage, m *contest.Match) string {
	recording := strings.TrimPrefix(stage.Folder+"/"+m.Recording, "/")
	return watchHelpFile + "?match=" + strings.ReplaceAll(url.QueryEscape(recording), "%2F", "/")
}

// viewCommand returns the command that serves the report, from where the contest was run.
func viewCommand(c *contest.Config) string {
	folder := c.Out
	if strings.HasPrefix(folder, "-") || strings.HasPrefix(folder, "~") { // neither a flag nor a home folder
		folder = "./" + folder
	}
	return textfmt.ShellQuote(c.Program) + " view " + textfmt.ShellQuote(folder)
}
