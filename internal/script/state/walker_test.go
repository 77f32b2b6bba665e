package state

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
)

// survives reports whether a state can be encoded, and is the same once it is decoded.
func survives(in *interp.Interp, game *interp.Instance) bool {
	data, err := Encode(in, interp.Of(game), builtins{}, 0)
	if err != nil {
		return false
	}
	decoded := NewGame(in)
	_, _, err = Decode(in, data, builtins{}, decoded)
	return err == nil && describe(in, decoded) == describe(in, game)
}

func TestSettledAgreesWithARoundTrip(t *testing.T) {
	in := newInterp()
	nested := interp.None
	for range maxDepth {
		nested = in.NewTuple(nested)
	}
	additions := []interp.Value{
		interp.Float(-math.NaN()), in.NewStr("fine"), nested, in.Call(star.Universe.Get("range"), interp.Int(3)), in.NewBytes("a"),
		in.GetAttr(in.NewList(), "append"), in.NewInt(new(big.Int).Lsh(big.NewInt(1), maxBits)), interp.Of(&interp.List{Lock: interp.Frozen}),
	}
	var w Walker
	answers := map[bool]int{}
	for seed := range 600 {
		game, made := randomGame(in, uint64(seed))
		switch o := made[seed%len(made)].Object().(type) {
		case *interp.Instance:
			o.SetField(in, "added", in.NewTuple(additions[seed%len(additions)]))
		case *interp.List:
			o.Append(in, additions[seed%len(additions)])
		case *interp.Dict:
			o.Set(in, interp.None, additions[seed%len(additions)])
		default:
			star.Freeze(in, made[seed%len(made)])
		}
		got := w.Settled(in, builtins{}, interp.Of(game))
		if want := survives(in, game); got != want {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
		answers[got]++
	}
	if min(answers[true], answers[false]) < 100 {
		t.Errorf("the states are not varied: %v", answers)
	}
}

func TestTooLargeAStateIsNotSettled(t *testing.T) {
	in := newInterp()
	wide := newObj(in, math.MaxInt32)
	for i := range 150 {
		wide.SetField(in, strconv.Itoa(i), interp.None)
	}
	items := []interp.Value{
		interp.Int(64), interp.Int64(math.MinInt64), interp.Float(1), interp.True, in.NewStr(strings.Repeat("x", 128)), in.NewTuple(),
		in.NewInt(new(big.Int).Lsh(big.NewInt(-1), 63+1)), star.Universe.Get("enumerate"), interp.Of(wide),
	}
	for _, item := range items {
		many := in.NewList(slices.Repeat([]interp.Value{item}, 1000)...)
		filler := in.NewStr(strings.Repeat("x", 127))
		count := (MaxSize-len(encode(t, in, many)))/129 + 1
		state := in.NewTuple(append(slices.Repeat([]interp.Value{filler}, count), many)...)
		if _, err := Encode(in, state, builtins{}, 0); err == nil || new(Walker).Settled(in, builtins{}, state) {
			t.Errorf("%s: Encode gives %v", Summary(in, item), err)
		}
	}
}

func TestFreezeLastsUntilThaw(t *testing.T) {
	in := newInterp()
	var w Walker
	for seed := range uint64(100) {
		game, _ := randomGame(in, seed)
		before := describe(in, game)
		w.Freeze(game)
		if got, want := describe(in, game), strings.ReplaceAll(before, "lock 0", "lock -1"); got != want {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, want)
		}
		w.Thaw()
		if got := describe(in, game); got != before {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, before)
		}
	}
}

func TestWalkerDoesNotAllocate(t *testing.T) {
	in := newInterp()
	game := NewGame(in)
	for seed := range 20 {
		other, _ := randomGame(in, uint64(seed))
		game.SetField(in, strconv.Itoa(seed), interp.Of(other))
	}
	var w Walker
	allocations := testing.AllocsPerRun(10, func() {
		if !w.Settled(in, builtins{}, interp.Of(game), interp.None) {
			t.Error("not settled")
		}
		w.Freeze(game)
		w.Thaw()
	})
	if allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func BenchmarkSettled(b *testing.B) {
	in := newInterp()
	sprites := new(interp.List)
	for range 200 {
		sprite := newObj(in, 0)
		for _, name := range []string{"x", "y", "vx", "vy"} {
			sprite.SetField(in, name, interp.Float(1))
		}
		sprites.Append(in, interp.Of(sprite))
	}
	var w Walker
	for b.Loop() {
		w.Settled(in, builtins{}, interp.Of(sprites))
	}
}
