package state

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
)

// builtins stores Starlark's own functions.
type builtins struct{}

func (builtins) Name(f interp.Value) (string, bool) {
	if b, ok := f.Object().(*interp.Builtin); ok {
		return b.Name, true
	}
	return "", false
}

func (builtins) Find(name string) interp.Value { return star.Universe.Get(name).Or(interp.None) }

func newInterp() *interp.Interp {
	in := interp.New(interp.Options{Dialect: star.Dialect})
	in.SetSteps(math.MaxInt64)
	return in
}

// randomGame returns a state of every kind of value, with sharing and cycles, and its containers. The released
// encoder was given the same states.
func randomGame(in *interp.Interp, seed uint64) (game *interp.Instance, made []interp.Value) {
	rng := playfield.NewRand(seed)
	game = NewGame(in)
	made = []interp.Value{interp.Of(game)}
	var build func(depth int) interp.Value
	plain := func() interp.Value {
		n := int64(rng.Uint64()) >> rng.IntN(64)
		all := []interp.Value{
			interp.None, interp.Bool(n > 0), interp.Int64(n), in.NewInt(new(big.Int).Lsh(big.NewInt(n), 70)), interp.Float(float64(n) / 7),
			interp.Float(math.Inf(-1)), in.NewStr(fmt.Sprint("字\xff", n%9)), in.NewTuple(interp.Int64(n%3), interp.None), star.Universe.Get("len"),
		}
		return all[rng.IntN(len(all))]
	}
	fill := func(container interp.Object, depth int, add func(i int, item interp.Value)) interp.Value {
		made = append(made, interp.Of(container))
		for i := range rng.IntN(5) {
			add(i, build(depth+1))
		}
		return interp.Of(container)
	}
	build = func(depth int) interp.Value {
		switch kind := rng.IntN(9); {
		case depth > 4 || kind > 6:
			return plain()
		case kind == 0:
			list := new(interp.List)
			return fill(list, depth, func(_ int, item interp.Value) { list.Append(in, item) })
		case kind == 1:
			dict := in.NewDict()
			return fill(dict, depth, func(i int, item interp.Value) { dict.Set(in, in.NewTuple(interp.Int(-i), plain()), item) })
		case kind == 2:
			set := in.NewSet()
			return fill(set, depth, func(i int, _ interp.Value) { set.Add(in, in.NewTuple(interp.Int(-i), plain())) })
		case kind == 3:
			obj := newObj(in, rng.IntN(2)*len(made))
			return fill(obj, depth, func(_ int, item interp.Value) { obj.SetField(in, string(rune('a'+rng.IntN(4))), item) })
		case kind == 4:
			grid := NewGrid(in, 3, 2, Empty)
			return fill(grid, depth, func(i int, item interp.Value) { grid.cells[i] = item })
		case kind == 5:
			return in.NewTuple(build(depth+1), build(depth+1))
		}
		return made[rng.IntN(len(made))]
	}
	for _, name := range []string{"one", "two", "three"} {
		game.SetField(in, name, build(0))
	}
	return game, made
}

// dump describes all that a script could find out about a value. Its containers are numbered, so that sharing is visible.
func dump(in *interp.Interp, v interp.Value, seen map[interp.Value]int) string {
	parts := []string{in.TypeName(v)}
	if lock := star.LockOf(v); lock != nil {
		if seen[v] > 0 {
			return fmt.Sprint("#", seen[v])
		}
		seen[v] = len(seen) + 1
		parts = append(parts, fmt.Sprint("lock ", *lock))
	}
	var members []interp.Value
	switch o := v.Object().(type) {
	case *interp.Instance:
		names, values := fieldsOf(o)
		parts, members = append(parts, fmt.Sprint(names, o.Base.IsInt() && o.Base.Int64() > 0)), values
	case *Grid:
		parts, members = append(parts, fmt.Sprint(o.Width, o.Height)), o.cells
	case *interp.Dict:
		for key, item := range o.All() {
			members = append(members, key, item)
		}
	case *interp.Tuple, *interp.List, *interp.Set:
		members = in.Collect(v)
	default:
		return in.Repr(v)
	}
	for _, member := range members {
		parts = append(parts, dump(in, member, seen))
	}
	return fmt.Sprint(parts)
}

func describe(in *interp.Interp, o *interp.Instance) string {
	return dump(in, interp.Of(o), map[interp.Value]int{})
}

func encode(t testing.TB, in *interp.Interp, v interp.Value) []byte {
	t.Helper()
	data, err := Encode(in, v, builtins{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestDecodeReversesEncode(t *testing.T) {
	in, all := newInterp(), sha256.New()
	for seed := range uint64(500) {
		game, _ := randomGame(in, seed)
		data, decoded := encode(t, in, interp.Of(game)), NewGame(in)
		if _, _, err := Decode(in, data, builtins{}, decoded); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if got, want := describe(in, decoded), describe(in, game); got != want || !bytes.Equal(encode(t, in, interp.Of(decoded)), data) {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, want)
		}
		if _, _, err := Decode(in, data[:len(data)-1], builtins{}, decoded); err == nil {
			t.Fatalf("seed %d decodes without its last byte", seed)
		}
		all.Write(data)
	}
	if got := fmt.Sprintf("%.8x", all.Sum(nil)); got != "62919c2026665b81" {
		t.Errorf("the encoding's hash is now %s, which breaks every recording of a script", got)
	}
}

func TestEveryNaNIsStoredAlike(t *testing.T) {
	got := encode(t, newInterp(), interp.Float(math.Float64frombits(0xfff8000000000000)))
	if want := []byte{tagFloat, 1, 0, 0, 0, 0, 0, 0xf8, 0x7f}; !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestTooLargeAStateNamesItsLargestField(t *testing.T) {
	in := newInterp()
	game := NewGame(in)
	game.SetField(in, "log", in.NewStr(strings.Repeat("x", MaxSize-100)))
	game.SetField(in, "name", in.NewStr(strings.Repeat("x", 200)))
	_, err := Encode(in, interp.Of(game), builtins{}, 0)
	if unstorable, ok := errors.AsType[*UnstorableError](err); !ok || unstorable.Field != "log" {
		t.Errorf("got %v", err)
	}
}

// FuzzDecode checks that whatever decodes is safe to use, and survives another round trip.
func FuzzDecode(f *testing.F) {
	in := newInterp()
	for seed := range uint64(20) {
		game, _ := randomGame(in, seed)
		f.Add(encode(f, in, interp.Of(game)))
	}
	f.Add([]byte{tagGame, 0, 1, 1, 'a', tagGame, 1, 2, 1, 'b', 1, 'c', tagNone, tagNone})
	f.Fuzz(func(t *testing.T, data []byte) {
		in := newInterp()
		v, _, err := Decode(in, data, builtins{}, NewGame(in))
		if err != nil {
			return
		}
		in.SetSteps(1_000_000)
		failure := in.Try(func() {
			star.Freeze(in, Copy(in, v))
			Summary(in, v)
			in.Repr(v)
		})
		if failure != nil && failure.Kind == interp.Internal {
			t.Error(failure)
		}
		again, err := Encode(in, v, builtins{}, 0)
		if err == nil {
			_, _, err = Decode(in, again, builtins{}, NewGame(in))
		} else if !new(Walker).Settled(in, builtins{}, v) {
			return
		}
		if err != nil {
			t.Error(err)
		}
	})
}
