package state

import (
	"fmt"
	"strconv"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
	"github.com/playfield/playfield/internal/textfmt"
)

// Summary returns a short description of a value. It runs none of the script's code. A printed grid shows it, so
// what it gives for Starlark's values must not change.
func Summary(in *interp.Interp, v interp.Value) string {
	const maxLen = 120
	if v.IsFloat() {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float64(), 'g', 8, 64), 64) // FormatFloat's output always parses
		return in.Repr(interp.Float(rounded))
	}
	switch o := v.Object().(type) {
	case *interp.Instance:
		return in.TypeName(v)
	case *Grid:
		return fmt.Sprintf("grid of %d × %d", o.Width, o.Height)
	case *interp.BigInt:
		if o.BitLen() > 3*maxLen {
			return "a huge number"
		}
	case *interp.Str:
		if runes := []rune(o.Text[:min(len(o.Text), 4*maxLen+4)]); len(runes) > maxLen {
			return in.Repr(in.NewStr(string(runes[:maxLen]))) + "…"
		}
	case *interp.Tuple, *interp.List, *interp.Dict, *interp.Set:
		if !FitsOnLine(in, v) {
			return in.TypeName(v) + " of " + textfmt.Count(in.Len(v), "item")
		}
	default:
		if mayRunCode(in, v) {
			return in.TypeName(v)
		}
	}
	return in.Repr(v)
}

// mayRunCode reports whether the repr of a value that is no basic container could call a script's __repr__.
func mayRunCode(in *interp.Interp, v interp.Value) bool {
	switch v.Object().(type) {
	case nil, *interp.Str, *interp.Bytes, *interp.BigInt, *interp.Range, *interp.Function, *interp.Builtin:
		return false
	case *interp.Type:
		return v.Type().IsClass()
	}
	return !star.Runs(in)
}

// FitsOnLine reports whether v is a tuple, list, dict or set whose repr is short, and which holds nothing that can change.
func FitsOnLine(in *interp.Interp, v interp.Value) bool { return fitsToDepth(in, v, 2) }

func fitsToDepth(in *interp.Interp, v interp.Value, levels int) bool {
	const maxItems, maxLen = 24, 80
	switch v.Object().(type) {
	case *interp.Tuple, *interp.List, *interp.Dict, *interp.Set:
	default:
		return false
	}
	if levels == 0 || in.Len(v) > maxItems {
		return false
	}
	dict, isDict := v.Object().(*interp.Dict)
	for item := range in.Each(v) {
		if isDict {
			if mayRunCode(in, item) && !fitsToDepth(in, item, 1) {
				return false
			}
			item = dict.Get(in, item)
		}
		switch {
		case item.Type() == interp.TupleType:
			if !fitsToDepth(in, item, levels-1) {
				return false
			}
		case star.LockOf(item) != nil || mayRunCode(in, item) || in.TypeOf(item).Len != nil && in.Len(item) > maxLen:
			return false
		}
	}
	return len(in.Repr(v)) <= maxLen
}
