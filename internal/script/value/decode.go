package value

import (
	"encoding/binary"
	"errors"
	"math"
	"math/big"

	"go.starlark.net/starlark"
)

var errDamaged = errors.New("the stored state is damaged")

// Decode reverses Encode, and gives a value that can be changed throughout. The
// fields of game go into the Obj given. The containers come in
// the order of their first appearance.
func Decode(data []byte, functions Functions, game *Obj) (v starlark.Value, containers []starlark.Value, err error) {
	d := decoder{data: data, functions: functions, game: game, containers: make([]starlark.Value, 0, len(data)/64), room: len(data)}
	if v = d.value(0); d.damaged || len(d.data) > 0 || len(data) > MaxSize {
		return nil, nil, errDamaged
	}
	return v, d.containers, nil
}

type decoder struct {
	data       []byte
	functions  Functions
	game       *Obj
	containers []starlark.Value
	shapes     [][]string
	hasGame    bool
	damaged    bool
	// room is how many more things the data could hold, since each takes a byte or more.
	room int

	// Objs and their fields are cut from blocks, which saves two allocations for each.
	objs   []Obj
	fields []starlark.Value
}

func (d *decoder) check(ok bool) bool {
	if !ok {
		d.damaged, d.data = true, nil
	}
	return !d.damaged
}

func (d *decoder) number() int {
	n, size := binary.Uvarint(d.data)
	if !d.check(size > 0 && n <= math.MaxInt32) {
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

func (d *decoder) count() int { return d.claim(d.number()) }

// claim returns n if the data could hold so many more things, and otherwise 0.
func (d *decoder) claim(n int) int {
	if d.room -= n; d.check(n <= len(d.data) && d.room >= 0) {
		return n
	}
	return 0
}

// cut takes n items from a block, which it renews when too few are left.
func cut[T any](block *[]T, n, size int) []T {
	if len(*block) < n {
		*block = make([]T, max(n, size))
	}
	items := (*block)[:n:n]
	*block = (*block)[n:]
	return items
}

func (d *decoder) text() string {
	n := d.count()
	text := string(d.data[:n])
	d.data = d.data[n:]
	return text
}

func (d *decoder) fill(values []starlark.Value, depth int) []starlark.Value {
	for i := range values {
		values[i] = d.value(depth + 1)
	}
	return values
}

func (d *decoder) value(depth int) starlark.Value {
	if !d.check(len(d.data) > 0 && depth <= maxDepth) {
		return starlark.None
	}
	tag := d.data[0]
	d.data = d.data[1:]
	switch tag {
	case tagNone:
	case tagFalse, tagTrue:
		return starlark.Bool(tag == tagTrue)
	case tagInt:
		if n, size := binary.Varint(d.data); d.check(size > 0) {
			d.data = d.data[size:]
			return starlark.MakeInt64(n)
		}
	case tagBigInt:
		if n, ok := new(big.Int).SetString(d.text(), 10); d.check(ok) {
			return starlark.MakeBigInt(n)
		}
	case tagFloat:
		if d.check(len(d.data) >= 8) {
			bits := binary.LittleEndian.Uint64(d.data)
			d.data = d.data[8:]
			return starlark.Float(math.Float64frombits(bits))
		}
	case tagString:
		return starlark.String(d.text())
	case tagTuple:
		return starlark.Tuple(d.fill(make([]starlark.Value, d.count()), depth))
	case tagFunction:
		return d.functions.Find(d.text())
	case tagAgain:
		if n := d.number(); d.check(n < len(d.containers)) {
			return d.containers[n]
		}
	default:
		return d.container(tag, depth)
	}
	return starlark.None
}

// container numbers each before it reads its content, which may refer to it.
func (d *decoder) container(tag byte, depth int) starlark.Value {
	switch tag {
	case tagList:
		items := make([]starlark.Value, d.count())
		list := starlark.NewList(items)
		d.containers = append(d.containers, list)
		d.fill(items, depth)
		return list
	case tagSet:
		set := new(starlark.Set)
		d.containers = append(d.containers, set)
		for range d.count() {
			d.check(set.Insert(d.value(depth+1)) == nil)
		}
		return set
	case tagDict:
		dict := new(starlark.Dict)
		d.containers = append(d.containers, dict)
		for range d.count() {
			d.check(dict.SetKey(d.value(depth+1), d.value(depth+1)) == nil)
		}
		return dict
	case tagGrid:
		grid := new(Grid)
		d.containers = append(d.containers, grid)
		grid.cells = d.fill(make([]starlark.Value, d.count()), depth)
		if grid.Width = d.number(); d.check(grid.Width > 0 && len(grid.cells) > 0 && len(grid.cells)%grid.Width == 0) {
			grid.Height = len(grid.cells) / grid.Width
		}
		return grid
	case tagObj:
		o := &cut(&d.objs, 1, min(len(d.data)/16, 32))[0]
		o.constant = d.number()
		return d.obj(o, depth)
	case tagGame:
		if d.check(!d.hasGame) {
			d.hasGame = true
			d.game.Clear()
			return d.obj(d.game, depth)
		}
	}
	d.check(false)
	return starlark.None
}

func (d *decoder) obj(o *Obj, depth int) *Obj {
	d.containers = append(d.containers, o)
	shape := d.number()
	if shape == len(d.shapes) {
		names := make([]string, d.count())
		for i := range names {
			names[i] = d.text()
		}
		d.shapes = append(d.shapes, names)
	}
	if d.check(shape < len(d.shapes)) {
		n := d.claim(len(d.shapes[shape]))
		o.names, o.values = d.shapes[shape][:n], d.fill(cut(&d.fields, n, min(len(d.data)/2, 256)), depth)
	}
	return o
}
