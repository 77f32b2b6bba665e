// Package network reads and plays a feed-forward network that was exported from Python.
// docs/policies.md gives the file's format. The same file plays the same game on every platform.
package network

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/train/agent"
)

const (
	format  = "playfield-policy"
	version = 1
)

// MaxSize is the size of the largest file, in bytes.
const MaxSize = 32 << 20

const (
	maxValues = 1 << 15 // in the JSON, where each may become a struct
	maxLayers = 64
	maxInputs = 1 << 20
	maxWidth  = 1 << 14
	// maxWork bounds the time of a decision, which has no clock. Its unit is a multiplication.
	maxWork        = 1 << 26
	activationWork = 32
)

type file struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Game    string          `json:"game"`
	Mode    string          `json:"mode"` // that it was trained in; it may play any with the same layout
	Options agent.Arguments `json:"options"`
	Layout  layout          `json:"layout"`
	// Inputs names the arrays that are joined to make the first layer's input.
	Inputs []string `json:"inputs"`
	// EachPlacement runs the network on each legal slot's part of the arrays, for one score.
	EachPlacement bool `json:"each_placement"`
	// Masked keeps the choice to legal slots. Without it, the nearest legal one replaces an illegal choice.
	Masked bool        `json:"masked"`
	Layers []layerFile `json:"layers"`
}

// Network is a checked file. It is safe for concurrent use.
type Network struct {
	file
	options agent.Options
	layers  []layer
	widest  int // of the input and the layers

	mutex sync.Mutex
	last  binding
}

// Resembles reports whether a text is meant as a network's file.
func Resembles(text string) bool { return gjson.Get(text, "format").Str == format }

// Parse reads a file's text.
func Parse(text string) (*Network, error) {
	n := &Network{}
	err := decode(text, &n.file)
	if err != nil {
		return nil, err
	}
	if n.Game == "" {
		return nil, errors.New(`"game" is missing`)
	}
	if n.options, err = n.Options.Options(); err != nil {
		return nil, fmt.Errorf(`"options": %w`, err)
	}
	if err := n.Layout.check(n.options); err != nil {
		return nil, fmt.Errorf(`"layout": %w`, err)
	}
	if n.options.ObservationNames != nil || n.options.ActionNames != nil {
		return nil, errors.New(`names belong in "layout", not in "options"`)
	}
	if len(n.Layout.Names) > 0 {
		n.options.ObservationNames = n.Layout.Names
	}
	if !n.options.Placements {
		n.options.ActionNames = n.Layout.Actions
	}
	inputs, err := n.countInputs()
	if err == nil {
		err = n.buildLayers(inputs)
	}
	if err != nil {
		return nil, err
	}
	return n, nil
}

func decode(text string, into *file) error {
	switch given := gjson.Get(text, "version"); {
	case len(text) > MaxSize:
		return fmt.Errorf("the file is larger than the limit of %s", files.Size(MaxSize))
	case !Resembles(text):
		return errors.New("this is not a network that playfield.policy.export wrote")
	case given.Num > version:
		return fmt.Errorf("it has version %.20s of the format, and this Playfield reads version %d; update Playfield", given.Raw, version)
	case strings.Count(text, ",") > maxValues:
		return fmt.Errorf("it has more than %d values; a layer's numbers are written in base64", maxValues)
	}
	if err := json.Unmarshal([]byte(text), &struct{}{}); err != nil { // a Decoder would overlook what follows the object
		return files.ExplainJSON(text, 1, err)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if _, corrupt := errors.AsType[base64.CorruptInputError](err); corrupt {
		return errors.New("a layer's numbers are not valid base64")
	} else if err != nil {
		return errors.New(textfmt.Printable(textfmt.Cut(strings.TrimPrefix(files.ExplainJSON(text, 1, err).Error(), "json: "), 200)))
	}
	if into.Version != version {
		return fmt.Errorf(`"version" must be %d`, version)
	}
	return nil
}

func (n *Network) countInputs() (count int, err error) {
	l := n.Layout
	if (n.EachPlacement || n.Masked) && !n.options.Placements {
		return 0, errors.New(`"each_placement" and "masked" go with placements`)
	}
	rows := l.Slots
	if n.EachPlacement {
		rows = 1
	}
	lengths := map[string]int64{
		"state": int64(l.Bytes + l.Floats), "action_mask": int64(rows), "features": int64(rows) * int64(l.Features),
		"boards": int64(rows) * int64(l.Board[0]) * int64(l.Board[1]),
	}
	total := int64(0)
	for i, name := range n.Inputs {
		if lengths[name] == 0 || slices.Contains(n.Inputs[:i], name) {
			return 0, fmt.Errorf(`"inputs": %s is named twice, or is not an array of this observation`, textfmt.Quote(name))
		}
		total += lengths[name]
	}
	if total < 1 || total > maxInputs {
		return 0, fmt.Errorf(`"inputs" must make 1 to %d numbers, not %d`, maxInputs, total)
	}
	return int(total), nil
}

// buildLayers replaces the file's layers with ones that run.
func (n *Network) buildLayers(width int) error {
	if len(n.Layers) < 1 || len(n.Layers) > maxLayers {
		return fmt.Errorf("a network has 1 to %d layers, not %d", maxLayers, len(n.Layers))
	}
	runs, outputs := 1, len(n.Layout.Actions)
	if n.EachPlacement {
		runs, outputs = n.Layout.Slots, 1
	}
	n.widest = width
	work := int64(0)
	for i, f := range n.Layers {
		each := activationWork
		if f.Type == "linear" {
			each = min(max(f.Outputs, 0), maxWidth)
		}
		if work += int64(runs) * int64(width) * int64(each); work > maxWork {
			return fmt.Errorf("layer %d: a decision would take more than the limit of %d multiplications; use playfield.policy.as_bot for so large a network", i+1, maxWork)
		}
		l, err := newLayer(f, width)
		if err != nil {
			return fmt.Errorf("layer %d: %w", i+1, err)
		}
		width = l.outputs
		n.layers, n.widest = append(n.layers, l), max(n.widest, width)
	}
	if width != outputs {
		return fmt.Errorf("the last layer has %s, and must have %d", textfmt.Count(width, "output"), outputs)
	}
	n.Layers = nil
	return nil
}

// Describe says what the network is, in a few words.
func (n *Network) Describe() string {
	actions := fmt.Sprintf("keys with a frame skip of %d", n.options.FrameSkip)
	if n.options.Placements {
		actions = "placements"
	}
	return fmt.Sprintf("a network of %s that plays %s by %s", textfmt.Count(len(n.layers), "layer"), textfmt.Quote(n.Game), actions)
}

// SeesPixels reports whether the network's observation is the game's picture.
func (n *Network) SeesPixels() bool { return n.options.Pixels != agent.Pixels{} }
