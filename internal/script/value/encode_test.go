package value

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/playfield/playfield"
)

// builtins stores Starlark's own functions.
type builtins struct{}

func (builtins) Name(f starlark.Callable) (string, bool) { return f.Name(), true }
func (builtins) Find(name string) starlark.Value         { return starlark.NewBuiltin(name, nil) }

// randomGame returns a state of every kind of value, with sharing and cycles.
func randomGame(seed uint64) *Obj {
	rng := playfield.NewRand(seed)
	game := NewGame()
	made := []starlark.Value{game}
	var build func(depth int) starlark.Value
	plain := func() starlark.Value {
		n := int64(rng.Uint64()) >> rng.IntN(64)
		all := []starlark.Value{
			starlark.None, starlark.Bool(n > 0), starlark.MakeInt64(n), starlark.MakeBigInt(new(big.Int).Lsh(big.NewInt(n), 70)), starlark.Float(n) / 7,
			starlark.Float(math.Inf(-1)), starlark.String(fmt.Sprint("字\xff", n%9)), starlark.Tuple{starlark.MakeInt64(n % 3), starlark.None}, starlark.Universe["len"],
		}
		return all[rng.IntN(len(all))]
	}
	fill := func(container starlark.Value, depth int, add func(i int, item starlark.Value)) starlark.Value {
		made = append(made, container)
		for i := range rng.IntN(5) {
			add(i, build(depth+1))
		}
		return container
	}
	build = func(depth int) starlark.Value {
		switch kind := rng.IntN(9); {
		case depth > 4 || kind > 6:
			return plain()
		case kind == 0:
			list := starlark.NewList(nil)
			return fill(list, depth, func(_ int, item starlark.Value) { _ = list.Append(item) })
		case kind == 1:
			dict := new(starlark.Dict)
			return fill(dict, depth, func(i int, item starlark.Value) { _ = dict.SetKey(starlark.Tuple{starlark.MakeInt(-i), plain()}, item) })
		case kind == 2:
			set := new(starlark.Set)
			return fill(set, depth, func(i int, _ starlark.Value) { _ = set.Insert(starlark.Tuple{starlark.MakeInt(-i), plain()}) })
		case kind == 3:
			obj := NewObj(nil, rng.IntN(2)*len(made))
			return fill(obj, depth, func(_ int, item starlark.Value) { obj.set(string(rune('a'+rng.IntN(4))), item) })
		case kind == 4:
			grid, _ := NewGrid(3, 2, Empty)
			return fill(grid, depth, func(i int, item starlark.Value) { grid.cells[i] = item })
		case kind == 5:
			return starlark.Tuple{build(depth + 1), build(depth + 1)}
		}
		return made[rng.IntN(len(made))]
	}
	for _, name := range []string{"one", "two", "three"} {
		game.set(name, build(0))
	}
	return game
}

// dump describes a value with its containers numbered, so that sharing is visible.
func dump(v starlark.Value, seen map[starlark.Value]int) string {
	if _, isTuple := v.(starlark.Tuple); !isTuple && !isContainer(v) {
		return v.String()
	} else if !isTuple {
		if seen[v] > 0 {
			return fmt.Sprint("#", seen[v])
		}
		seen[v] = len(seen) + 1
	}
	parts := []string{v.Type()}
	if obj, ok := v.(*Obj); ok {
		parts = append(parts, fmt.Sprint(obj.constantID))
	}
	for _, m := range members(v) {
		parts = append(parts, m.name+"="+dump(m.value, seen))
	}
	return fmt.Sprint(parts)
}

func encode(t testing.TB, v starlark.Value) []byte {
	t.Helper()
	data, err := Encode(v, builtins{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestDecodeReversesEncode(t *testing.T) {
	all := sha256.New()
	for seed := range uint64(500) {
		game := randomGame(seed)
		data := encode(t, game)
		decoded, _, err := Decode(data, builtins{}, NewGame())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if got, want := dump(decoded, map[starlark.Value]int{}), dump(game, map[starlark.Value]int{}); got != want || !bytes.Equal(encode(t, decoded), data) {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, want)
		}
		if _, _, err := Decode(data[:len(data)-1], builtins{}, NewGame()); err == nil {
			t.Fatalf("seed %d decodes without its last byte", seed)
		}
		all.Write(data)
	}
	if got := fmt.Sprintf("%.8x", all.Sum(nil)); got != "62919c2026665b81" {
		t.Errorf("the encoding's hash is now %s, which breaks every recording of a script", got)
	}
}

func TestEveryNaNIsStoredAlike(t *testing.T) {
	if !bytes.Equal(encode(t, starlark.Float(math.NaN())), encode(t, starlark.Float(math.Float64frombits(0xfff8000000000000)))) {
		t.Error("they differ")
	}
}

func TestTooLargeAStateNamesItsLargestField(t *testing.T) {
	game := NewGame()
	game.set("log", starlark.String(strings.Repeat("x", MaxSize-100)))
	game.set("name", starlark.String(strings.Repeat("x", 200)))
	_, err := Encode(game, builtins{}, 0)
	if unstorable, ok := errors.AsType[*UnstorableError](err); !ok || unstorable.Field != "log" {
		t.Errorf("got %v", err)
	}
}

func TestJSON(t *testing.T) {
	game := NewGame()
	board, _ := NewGrid(2, 1, starlark.True)
	game.set("all", starlark.Tuple{board, starlark.Float(math.NaN()), starlark.Float(1.5), starlark.String(`"`), starlark.Universe["len"], game})
	if got, want := string(JSON(game)), `{"all":[[[true,true]],null,1.5,"\"","len",null]}`; got != want {
		t.Errorf("got %s", got)
	}
}

// FuzzDecode checks that whatever decodes is safe to use, and survives another round trip.
func FuzzDecode(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(encode(f, randomGame(seed)))
	}
	f.Add([]byte{tagGame, 0, 1, 1, 'a', tagGame, 1, 2, 1, 'b', 1, 'c', tagNone, tagNone})
	f.Fuzz(func(t *testing.T, data []byte) {
		game := NewGame()
		v, _, err := Decode(data, builtins{}, game)
		if err != nil {
			return
		}
		JSON(v)
		Changes(game, nil)
		Copy(v).Freeze()
		if again, err := Encode(v, builtins{}, 0); err == nil {
			if _, _, err := Decode(again, builtins{}, NewGame()); err != nil {
				t.Error(err)
			}
		}
	})
}
