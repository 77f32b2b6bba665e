package roster

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
)

// addFile adds a Python or weights file that was named by itself. Its folder may hold
// anything, so only what its code refers to is read and copied.
func (s *scanner) addFile(folder, name string) error {
	stem := strings.TrimSuffix(name, path.Ext(name))
	h := &handIn{label: stem, names: []string{stem}}
	s.handIns = append(s.handIns, h)
	e := &Entrant{Weights: !bots.IsPython(name), tree: tree{root: folder}, file: name}
	if e.Weights && !s.options.takes(&e.tree, name) {
		h.problem = noWeights
		return nil
	}
	if base := filepath.Base(folder); !e.Weights && strings.EqualFold(base, "ml") { // it runs in the folder above
		e.tree = tree{root: filepath.Dir(folder), paths: []string{base + "/"}}
		e.file = path.Join(base, name)
	}
	neighbours := shallowItems(e.tree.root, path.Dir(e.file))
	if e.file != name {
		neighbours = append(neighbours, shallowItems(e.tree.root, ".")...)
	}
	taken := map[string]bool{path.Dir(e.file): true, e.file: true}
	for queue := []string{e.file}; len(queue) > 0; queue = queue[1:] {
		item := s.listItem(e.tree.root, queue[0])
		switch {
		case item == nil:
			continue
		case item.refused != nil && queue[0] == e.file:
			return files.Explain(name, item.refused)
		case item.refused != nil:
			h.warn("not copied: %s: %v", queue[0], item.refused)
			continue
		}
		e.tree.paths = append(e.tree.paths, item.tree.paths...)
		e.tree.size += item.tree.size
		if len(e.tree.paths) > maxFiles || e.tree.size > MaxBytes {
			return files.Explain(name, errTooLarge)
		}
		for _, other := range neighbours {
			if p := strings.TrimSuffix(other.tree.paths[0], "/"); !taken[p] && (item.refersTo(other) || item.mayReferTo(other)) {
				taken[p] = true
				queue = append(queue, p)
			}
		}
	}
	slices.Sort(e.tree.paths)
	copied := s.newFolder()
	err := e.tree.copyTo(copied)
	e.tree.root = copied
	digest, digestErr := Digest(copied, e.tree.paths)
	e.Digest, h.entrant = digest, e
	return cmp.Or(err, digestErr)
}

// shallowItems returns the items of a folder under root, each with only its own path. A folder that cannot be listed has none.
func shallowItems(root, folder string) (items []*topLevelItem) {
	listed, _ := os.ReadDir(filepath.Join(root, folder))
	for _, entry := range listed {
		own := path.Join(folder, entry.Name())
		if entry.IsDir() {
			own += "/"
		}
		if !ignored(entry.Name()) {
			items = append(items, &topLevelItem{name: entry.Name(), tree: tree{paths: []string{own}}})
		}
	}
	return items
}
