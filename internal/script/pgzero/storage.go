package pgzero

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// MaxStorage is how many bytes of JSON storage can keep between games.
const MaxStorage = 64 << 10

const storageRoot, savedRoot = "pgzero.storage", "pgzero.storage.saved"

// storage is the only value of its type. It passes everything on to a dict, which is a root.
type storage struct{ _ byte }

var storageType = interp.NewType("pgzero.storage.Storage", nil)

// Type implements interp.Object.
func (*storage) Type() *interp.Type { return storageType }

// State implements interp.Object.
func (*storage) State(*interp.Codec) {}

func storedDict(in *machine) value {
	if !in.Root(storageRoot).IsSet() {
		loadStorage(in)
	}
	return in.Root(storageRoot)
}

// loadStorage goes back to what was last saved, or else to what the match began with.
func loadStorage(in *machine) {
	text, wasSaved := in.Root(savedRoot).Or(interp.None).Text()
	if !wasSaved {
		text = string(host.Of(in).Storage())
	}
	if text == "" || text == "{}" {
		in.SetRoot(storageRoot, interp.Of(in.NewDict()))
		return
	}
	in.SetRoot(storageRoot, in.CallMethod(interp.Of(in.Import("json")), "loads", in.NewStr(text)))
}

// Stored returns what storage holds, as JSON, or "" if the game has not used it. It runs no code and changes nothing.
func Stored(in *interp.Interp) (string, error) {
	if !in.Root(storageRoot).IsSet() {
		return "", nil
	}
	var w jsonWriter
	w.write(in.Root(storageRoot), 0)
	return w.String(), w.err
}

type jsonWriter struct {
	strings.Builder
	err error
}

func (w *jsonWriter) write(v value, depth int) {
	const maxDepth = 100
	if w.err != nil {
		return
	}
	switch o := v.Unwrap().Object().(type) {
	case *interp.List:
		w.writeItems(o.Items, depth)
	case *interp.Tuple:
		w.writeItems(o.Items, depth)
	case *interp.Dict:
		w.writeDict(o, depth)
	case *interp.Str:
		w.writeText(o.Text[:min(len(o.Text), MaxStorage+1)])
	default:
		w.WriteString(w.scalar(v))
	}
	if w.Len() > MaxStorage || depth > maxDepth {
		w.err = fmt.Errorf("it holds more than the limit of %d kB", MaxStorage>>10)
	}
}

func (w *jsonWriter) writeText(text string) {
	quoted, _ := json.Marshal(text) // a string cannot fail
	w.Write(quoted)
}

func (w *jsonWriter) writeItems(items []value, depth int) {
	w.WriteByte('[')
	for i := 0; i < len(items) && w.err == nil; i++ {
		if i > 0 {
			w.WriteByte(',')
		}
		w.write(items[i], depth+1)
	}
	w.WriteByte(']')
}

func (w *jsonWriter) writeDict(dict *interp.Dict, depth int) {
	w.WriteByte('{')
	separator := ""
	for key, item := range dict.All() {
		name, isText := key.Text()
		if !isText {
			name = w.scalar(key)
		}
		if w.err != nil {
			return
		}
		w.WriteString(separator)
		w.writeText(name[:min(len(name), MaxStorage)])
		w.WriteByte(':')
		w.write(item, depth+1)
		separator = ","
	}
	w.WriteByte('}')
}

func (w *jsonWriter) scalar(given value) string {
	switch v := plain(given.Unwrap()); {
	case v.IsNone():
		return "null"
	case v.IsBool():
		return strconv.FormatBool(v == interp.True)
	case v.IsInt():
		return strconv.FormatInt(v.Int64(), 10)
	case v.IsFloat() && (math.IsNaN(v.Float64()) || math.IsInf(v.Float64(), 0)):
		w.err = errors.New("it holds a number that is not finite")
		return ""
	case v.IsFloat():
		text := strconv.FormatFloat(v.Float64(), 'g', -1, 64)
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return text
	}
	if n, ok := given.Unwrap().Object().(*interp.BigInt); ok && n.BitLen() < 10_000 {
		return n.String()
	}
	w.err = errors.New("it holds a value of type " + given.Type().Name)
	return ""
}

func init() {
	only := new(storage)
	interp.Static("pgzero.storage.storage", only)
	storageType.Define(interp.Slots{
		Repr:     func(in *machine, _ value) string { return in.Repr(storedDict(in)) },
		Hash:     interp.Unhashable,
		Compare:  func(in *machine, op syntax.Op, _, y value) value { return in.Compare(op, storedDict(in), y) },
		Len:      func(in *machine, _ value) int { return in.Len(storedDict(in)) },
		GetItem:  func(in *machine, _, key value) value { return in.GetItem(storedDict(in), key) },
		SetItem:  func(in *machine, _, key, item value) { in.SetItem(storedDict(in), key, item) },
		DelItem:  func(in *machine, _, key value) { in.DelItem(storedDict(in), key) },
		Contains: func(in *machine, _, key value) bool { return in.Contains(storedDict(in), key) },
		Iter:     func(in *machine, _ value) value { return in.Iter(storedDict(in)) },
		GetAttr: func(in *machine, _ value, name string) value {
			if strings.HasPrefix(name, "_") {
				return value{}
			}
			return in.FindAttr(storedDict(in), name)
		},
	})
	storageType.Method("save()", func(in *machine, _ []value) value {
		storedDict(in)
		text, err := Stored(in)
		in.Step(len(text))
		if err != nil {
			in.Teach(interp.TypeError, "storage cannot be saved, because "+err.Error()+".", "Keep only numbers, texts, True, False, None, lists and dicts in it.")
		}
		in.SetRoot(savedRoot, in.NewStr(text))
		return interp.None
	})
	storageType.Method("load()", func(in *machine, _ []value) value {
		loadStorage(in)
		return interp.None
	})
	storageType.Property("path", func(in *machine, _ value) value {
		in.Refuse("storage.path", "The browser keeps what storage holds, so it has no file.")
		return value{}
	}, nil)
	predeclare("storage", interp.Of(only))
	module("pgzero.storage").Set("storage", interp.Of(only))
}
