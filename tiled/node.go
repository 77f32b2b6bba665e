package tiled

import (
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// document is one file.
type document struct {
	path string // from the map's folder; "" for the map itself
	text string
	// err is the error of the first invalid attribute that was read, so that callers can read
	// several attributes and check once.
	err error
}

// node is an element of TMX. JSON is put into the same shape, so that one reader
// serves both.
type node struct {
	name     string
	attrs    map[string]string
	children []*node
	text     []byte // cells that are not base64 are always CSV
	doc      *document
	offset   int
}

// parseDocument returns the root of a file that has to be of the given kind:
// map, tileset or template.
func parseDocument(path, text, kind string) (root *node, err error) {
	doc := &document{path: path, text: text}
	switch start := strings.TrimSpace(text); {
	case start == "":
		return nil, errors.New("the file is empty; save it again from Tiled")
	case start[0] == '<':
		root, err = parseXML(doc)
	case ldtkJSON.MatchString(start):
		return nil, errors.New("this is a file of the LDtk editor, not of Tiled; turn on the Tiled export in LDtk's project settings, save, and name one of the .tmx files that it writes")
	case start[0] == '{':
		root, err = parseJSON(doc, kind)
	default:
		return nil, fmt.Errorf("this is neither XML nor JSON; save the %s from Tiled in one of those formats", kind)
	}
	switch {
	case err != nil:
		return nil, err
	case root.name == kind:
		return root, nil
	case root.name == "map" || root.name == "tileset" || root.name == "template":
		return nil, fmt.Errorf("this is a Tiled %s, not a %s; name a %[2]s instead", root.name, kind)
	}
	return nil, root.errorf("this holds %s, not a Tiled %s; name a file that Tiled saved", textfmt.Quote(root.name), kind)
}

func (n *node) errorf(format string, args ...any) error {
	line := 1 + strings.Count(n.doc.text[:min(n.offset, len(n.doc.text))], "\n")
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}

func (n *node) tooDeep() error {
	return n.errorf("the nesting is deeper than the limit of %d; use fewer groups or classes inside one another", maxNesting)
}

// all visits the children of one name.
func (n *node) all(name string) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for _, child := range n.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

// child returns the first child of a name, or nil.
func (n *node) child(name string) *node {
	for child := range n.all(name) {
		return child
	}
	return nil
}

// reject records an error for an invalid attribute, unless the document already has one.
func (n *node) reject(attr, want string) {
	if n.doc.err != nil {
		return
	}
	got := "missing"
	if value, ok := n.attrs[attr]; ok {
		got = textfmt.Quote(value)
	}
	n.doc.err = n.errorf("the %s's %s is %s; use %s", n.name, attr, got, want)
}

// integer returns a required integer attribute, which must be in the given range.
func (n *node) integer(attr string, low, high int) int {
	value, err := strconv.Atoi(strings.TrimSpace(n.attrs[attr]))
	if err != nil || value < low || value > high {
		n.reject(attr, fmt.Sprintf("a whole number from %d to %d", low, high))
		return low
	}
	return value
}

// count returns an optional, non-negative integer attribute, or 0 if it is absent.
func (n *node) count(attr string, high int) int {
	if _, ok := n.attrs[attr]; !ok {
		return 0
	}
	return n.integer(attr, 0, high)
}

func (n *node) number(attr string, fallback float64) float64 {
	text, ok := n.attrs[attr]
	if !ok {
		return fallback
	}
	value, ok := parseNumber(text)
	if !ok {
		n.reject(attr, fmt.Sprintf("a number from %d to %d", -maxCoordinate, maxCoordinate))
		return fallback
	}
	return value
}

func parseNumber(text string) (value float64, ok bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return value, err == nil && math.Abs(value) <= maxCoordinate
}

// pixels returns a size or position in an image.
func (n *node) pixels(attr string, fallback int) int { return int(n.number(attr, float64(fallback))) }

// point returns the attributes named prefix+"x" and prefix+"y".
func (n *node) point(prefix string, fallback float64) Point {
	return Point{n.number(prefix+"x", fallback), n.number(prefix+"y", fallback)}
}

// color reads RRGGBB or AARRGGBB, with or without a "#".
func (n *node) color(attr string, fallback color.NRGBA) color.NRGBA {
	digits := strings.TrimPrefix(n.attrs[attr], "#")
	if digits == "" {
		return fallback
	}
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	argb, err := hex.DecodeString(digits)
	if err != nil || len(argb) != 4 {
		n.reject(attr, "#RRGGBB or #AARRGGBB")
		return fallback
	}
	return color.NRGBA{R: argb[1], G: argb[2], B: argb[3], A: argb[0]}
}

func (n *node) flag(attr string, fallback bool) bool {
	text, ok := n.attrs[attr]
	if !ok {
		return fallback
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		n.reject(attr, "1 or 0, or in JSON true or false")
	}
	return value
}

// tile returns an object's own tile, or 0.
func (n *node) tile() Tile {
	text, ok := n.attrs["gid"]
	if !ok {
		return 0
	}
	value, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
	if err != nil {
		n.reject("gid", "a tile's id")
	}
	if err != nil || Tile(value).ID() == 0 {
		return 0
	}
	return Tile(value)
}

// class returns what Tiled 1.9 calls class, and other versions type.
func (n *node) class() string {
	if class := n.attrs["class"]; class != "" {
		return class
	}
	return n.attrs["type"]
}
