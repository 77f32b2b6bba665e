package source

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/playfield/playfield/internal/files"
)

var (
	// importStatement captures the module after "from", if any, and the names after "import".
	importStatement = regexp.MustCompile(`(?m)(?:^|[;:])[ \t\f]*(?:from\b([^\n;]+?)\b)?import\b[ \t]*(\([^)]*|[^\n;]*)`)
	// codingLine captures the encoding that one of a file's first two lines declares.
	codingLine = regexp.MustCompile(`\A(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)
)

// decodeScript returns a script's text with plain line ends.
func decodeScript(name string, data []byte) (string, error) {
	if !IsPython(name) {
		text, err := files.Text(data)
		return norm.NFC.String(text), err // Starlark accepts é in an identifier only in its composed form
	}
	if coding := legacyCoding(data); coding != "" {
		decoded, known := decodeLegacy(coding, data)
		if !known || bytes.ContainsRune(decoded, '\uFFFD') {
			return "", fmt.Errorf("the text cannot be read in the encoding %s that it declares; save it as UTF-8, and delete the comment with \"coding\"", coding)
		}
		data = decoded
	}
	return files.Text(data)
}

// legacyCoding returns the encoding that a Python file declares, or "" for none or UTF-8.
func legacyCoding(data []byte) string {
	declared := codingLine.FindSubmatch(data)
	if declared == nil {
		return ""
	}
	coding := strings.ReplaceAll(strings.ToLower(string(declared[1])), "_", "-")
	if strings.HasPrefix(strings.ReplaceAll(coding, "-", ""), "utf8") {
		return ""
	}
	return coding
}

// addImports adds the learner's modules that a file imports. code has its literals blanked.
func (r *reader) addImports(file, code string) {
	for _, statement := range importStatement.FindAllStringSubmatch(strings.ReplaceAll(code, "\\\n", " "), -1) {
		from := strings.Join(strings.Fields(statement[1]), "")
		folder := "."
		if dots := len(from) - len(strings.TrimLeft(from, ".")); dots > 0 {
			folder = path.Join(file, strings.Repeat("../", dots))
		}
		for item := range strings.SplitSeq(strings.TrimPrefix(statement[2], "("), ",") {
			// What is imported from a package may be a module too.
			name := cmp.Or(append(strings.Fields(item), "")[0], "*")
			r.addModule(folder, strings.FieldsFunc(from+"."+name, func(c rune) bool { return c == '.' }))
		}
	}
}

// addModule adds the module at a dotted name, and the packages on the way to it.
func (r *reader) addModule(folder string, parts []string) {
	if !fs.ValidPath(folder) {
		return
	}
	if folder != "." && r.hasEntry(folder, "__init__.py") {
		r.add(path.Join(folder, "__init__.py"))
	}
	if len(parts) == 0 {
		return
	}
	if parts[0] == "*" { // a package's __all__ may name its modules
		for _, literal := range r.literals {
			if folder != "." && !strings.Contains(literal, "/") && r.uses("__all__") && r.hasEntry(folder, literal+".py") {
				r.add(path.Join(folder, literal+".py"))
			}
		}
		return
	}
	name := path.Join(folder, parts[0])
	r.watch(name + ".py")
	if r.hasEntry(folder, parts[0]+".py") {
		r.add(name + ".py")
	}
	r.watch(name)
	if r.hasEntry(folder, parts[0]) {
		r.addModule(name, parts[1:])
	}
}

// hasEntry reports whether a folder has a name in exactly that letter case, as Python
// requires of modules on every system.
func (r *reader) hasEntry(folder, name string) bool {
	entries, listed := r.listings[folder]
	if !listed {
		entries, _ = fs.ReadDir(r.folder, folder) // an unreadable folder has no modules
		r.listings[folder] = entries
	}
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
}
