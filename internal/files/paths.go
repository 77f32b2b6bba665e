//go:build !js

package files

import (
	"path/filepath"
	"regexp"
	"strings"
)

// absolute matches a path from the root up to its last name, inside quotes or out.
var absolute = regexp.MustCompile(`(['"])(?:[A-Za-z]:[\\/]|/)[^'"\n]*[\\/]|(^|[\s(=\[:,]|file://)(?:[A-Za-z]:[\\/]|/)[^\s'"/][^\s'"]*[\\/]`)

// WithoutPaths makes a text's paths relative to the first of some folders that they
// lie in, and reduces other absolute paths to their base names.
func WithoutPaths(text string, folders ...string) string {
	const separator = string(filepath.Separator)
	for _, folder := range folders {
		if len(folder) > len(`C:\`) {
			text = strings.NewReplacer(folder+separator, "", folder, ".").Replace(text)
		}
	}
	return absolute.ReplaceAllString(text, "$1$2")
}

// Resolve returns the absolute path of an existing file, with no symbolic link in it.
func Resolve(path string) (string, error) {
	full, err := filepath.Abs(path)
	if err == nil {
		full, err = filepath.EvalSymlinks(full)
	}
	return full, Explain(path, err)
}
