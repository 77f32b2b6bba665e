package tiled

import (
	"errors"
	"path"
	"strings"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

// resolve returns the path, from the map's folder, of the file that an attribute
// names.
func (n *node) resolve(attr string) string {
	name := strings.ReplaceAll(n.attrs[attr], `\`, "/")
	if strings.HasPrefix(name, "/") || strings.Index(name, ":/") == 1 {
		return name // cleaning would disguise //host as a local path
	}
	return path.Join(path.Dir(n.doc.path), name)
}

// loadExternal returns the tileset or template that an attribute names. It reads and
// builds each file once, and its errors say which file is at fault.
func loadExternal[T any](r *reader, from *node, attr, kind string, cache map[string]*T, build func(root *node) (*T, error)) (*T, error) {
	name := from.resolve(attr)
	if built, ok := cache[name]; ok {
		return built, nil
	}
	r.files++
	if r.files > maxFiles {
		return nil, from.errorf("the map needs more than the limit of %d other files; embed tilesets or detach templates", maxFiles)
	}
	text := ""
	err := errors.New("only the map itself was given")
	if r.read != nil {
		text, err = r.read(name)
	}
	if err == nil {
		text, err = files.Text([]byte(text))
	}
	shown := textfmt.Printable(name)
	if err != nil {
		remedy := map[string]string{"tileset": "embed it in the map", "template": "detach its objects from it"}[kind]
		return nil, from.errorf("cannot read the %s %s (%w); put it at that path from the map, or %s in Tiled", kind, shown, err, remedy)
	}
	root, err := parseDocument(name, text, kind)
	if err == nil {
		cache[name], err = build(root)
	}
	if err == nil {
		err = root.doc.err
	}
	if err != nil {
		return nil, from.errorf("%s %s: %w", kind, shown, err)
	}
	return cache[name], nil
}
