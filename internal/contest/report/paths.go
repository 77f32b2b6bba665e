package report

import (
	"io/fs"
	"regexp"
	"strings"
)

// servable lists what the report consists of or links to. It names what is allowed, so that a
// teacher's own files, and copies of the private ones, are refused too.
var servable = regexp.MustCompile(`^(` +
	`(watch|knockout)\.html|` +
	`(public/)?(stage-[^/]*/)?(index\.html|ranking\.csv|results\.csv|bots/[^/]+\.html)|` +
	`(stage-[^/]*/)?results\.jsonl|` +
	`(stage-[^/]*/|knockout/)?recordings/[^/]+/seed-[^/]+\.(json|jsonl\.gz)` +
	`)$`)

// Servable reports whether a file of a results folder may be served to others. The path is from
// that folder, with forward slashes, and not URL-escaped. Grades, feedback and the key of the
// pseudonyms are never servable, and nor is a folder.
func Servable(path string) bool {
	// Windows takes a backslash for a slash, and a colon for the start of a stream's name.
	return fs.ValidPath(path) && !strings.ContainsAny(path, `\:`) && servable.MatchString(path)
}
