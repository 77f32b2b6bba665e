package roster

import (
	"crypto/sha256"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
)

// restoreNames copies the files that uploading renamed or moved to where the bot's code
// looks for them. It replaces nothing, and the files also keep their present names.
func (h *handIn) restoreNames(bot string) error {
	dir := path.Dir(bot)
	nearby := h.filter(func(name string) bool { return path.Dir(name) == dir || path.Dir(name) == h.base })
	code := ""
	for _, name := range nearby {
		if bots.IsPython(name) {
			code += h.tree.code(name) + "\n"
		}
	}
	sources := map[string][]string{} // by the name that the student gave them
	for _, name := range nearby {
		original := path.Base(name)
		if !strings.Contains(code, original) {
			original = copyNumber.ReplaceAllString(original, "$1")
		}
		sources[original] = append(sources[original], name)
	}
	for _, original := range slices.Sorted(maps.Keys(sources)) {
		from, target := sources[original], path.Join(dir, original)
		stem := regexp.QuoteMeta(escapeUnprintable(strings.TrimSuffix(original, path.Ext(original))))
		uses := func(pattern string) bool { return regexp.MustCompile(`(?m)` + pattern).MatchString(code) }
		isNamed := strings.Contains(code, original) || bots.IsPython(original) && uses(`\b(import|from)\b.*\b`+stem+`\b`)
		switch {
		case original == "" || ignored(original):
			continue
		case len(from) > 1 && isNamed && !slices.Contains(from, bot) && (h.origin.owner != "" || !slices.Contains(from, target)) && !h.areSame(from):
			return refusef("its code uses %s, which may be any of %s; keep one", original, h.show(from...))
		case len(from) == 1 && uses(`["'/\\]`+stem+`["'.]`), isNamed:
			if err := h.duplicate(from[0], target); err != nil {
				return err
			}
		}
		// The files of a game's ml folder are often uploaded without it.
		inML := uses(`\bml[/\\]+`+stem+`\b`) || isNamed && uses(`["']ml["']`) || bots.IsPython(original) && uses(`\bml(\.|\s+import\b.*\b)`+stem+`\b`)
		if inML && !strings.EqualFold(path.Base(dir), "ml") {
			if err := h.duplicate(from[0], path.Join(dir, "ml", original)); err != nil {
				return err
			}
		}
	}
	return nil
}

// areSame reports whether some files have the same content.
func (h *handIn) areSame(names []string) bool {
	digests := map[string]bool{}
	for _, name := range names {
		content := sha256.New()
		if _, err := h.tree.read(name, content); err != nil {
			return false
		}
		digests[string(content.Sum(nil))] = true
	}
	return len(digests) == 1
}

// duplicate adds a copy of a file to the tree, unless its name, or its folder's, is taken by a file.
func (h *handIn) duplicate(name, target string) error {
	folder := path.Dir(target)
	if info := files.Stat(h.tree.full(folder)); info != nil && !info.IsDir() || files.Exists(h.tree.full(target)) {
		return nil
	}
	if !slices.Contains(h.tree.paths, folder+"/") {
		h.tree.paths = append(h.tree.paths, folder+"/")
	}
	h.tree.paths = append(h.tree.paths, target)
	if err := os.MkdirAll(h.tree.full(folder), 0o777); err != nil {
		return err
	}
	return h.tree.copyFile(name, h.tree.full(target))
}
