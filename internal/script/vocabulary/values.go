package vocabulary

import (
	"math/big"

	"golang.org/x/image/colornames"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
	"github.com/playfield/playfield/internal/script/state"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// asFloat converts a number. In Starlark a bool is not one.
func asFloat(in *interp.Interp, v interp.Value) (float64, bool) {
	switch {
	case v.IsFloat():
		return v.Float64(), true
	case v.IsInt():
		return float64(v.Int64()), true
	case host.Of(in).Python:
		return in.TryFloat(v)
	}
	return star.AsFloat(v)
}

// asBigInt converts an int of any size, or returns nil. The caller must not change the result.
func asBigInt(v interp.Value) *big.Int {
	if n, ok := v.Object().(*interp.BigInt); ok {
		return &n.Int
	}
	if v.IsInt() {
		return big.NewInt(v.Int64())
	}
	return nil
}

func isInt(v interp.Value) bool { return v.Type() == interp.IntType }

// sequenceLen returns the length of a value whose items are numbered, or else -1.
func sequenceLen(in *interp.Interp, v interp.Value) int {
	if t := in.TypeOf(v); t.Len == nil || t.GetItem == nil || v.Type().IsSubtype(interp.DictType) {
		return -1
	}
	return in.Len(v)
}

// ColorNames lists the colours that have names.
var ColorNames = colornames.Names

const colorRemedy = `Write a name such as "red" or "skyblue", a code such as "#ff8800", or (255, 136, 0).`

// Color converts a colour's name, its code, or its three or four numbers.
func Color(in *interp.Interp, v interp.Value) (scene.Color, *fault.Fault) {
	if name, ok := v.Text(); ok {
		return namedColor(name)
	}
	parts := [4]uint8{3: 255}
	n := sequenceLen(in, v)
	ok := n == 3 || n == 4
	for i := 0; ok && i < n; i++ {
		var part float64
		part, ok = asFloat(in, in.GetItem(v, interp.Int(i)))
		if part > 0 {
			parts[i] = uint8(min(part, 255))
		} else {
			parts[i] = 0
		}
	}
	if !ok {
		return scene.Color{}, fault.New(state.Summary(in, v)+" is not a colour.", colorRemedy)
	}
	return scene.Color{R: parts[0], G: parts[1], B: parts[2], A: parts[3]}, nil
}

func namedColor(name string) (scene.Color, *fault.Fault) {
	if color, ok := colornames.Map[name]; ok { // ParseColor would try it as a number first
		return scene.Color(color), nil
	}
	if color, err := scene.ParseColor(name); err == nil {
		return color, nil
	}
	if _, isSprite := stock.Sprite(name); isSprite {
		return scene.Color{}, fault.New(textfmt.Quote(name)+" is an image, not a colour.", "Draw it with image(name, x, y).")
	}
	return scene.Color{}, fault.New("There is no colour called "+textfmt.Quote(name)+".", fault.Suggest(name, ColorNames, "%q", colorRemedy))
}
