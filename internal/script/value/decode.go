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
	d := decoder{data: data, functions: functions, game: game, containers: make([]starlark.Value, 0, len(data)/64)}
	if v = d.value(0); d.damaged || len(d.data) > 0 {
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
	damaged    bool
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

// count reads a number of things that each take a byte or more.
func (d *decoder) count() int {
	if n := d.number(); d.check(n <= len(d.data)) {
		return n
	}
	return 0
}

func (d *decoder) text() string {
	n := d.count()
	text := string(d.data[:n])
	d.data = d.data[n:]
	return text
}

func (d *decoder) values(n, depth int) []starlark.Value {
	values := make([]starlark.Value, n)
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
		return starlark.Tuple(d.values(d.count(), depth))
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
		for i := range items {
			items[i] = d.value(depth + 1)
		}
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
		grid.cells = d.values(d.count(), depth)
		if grid.Width = d.number(); d.check(grid.Width > 0 && len(grid.cells) > 0 && len(grid.cells)%grid.Width == 0) {
			grid.Height = len(grid.cells) / grid.Width
		}
		return grid
	case tagObj:
		return d.obj(&Obj{constant: d.number()}, depth)
	case tagGame:
		d.game.Clear()
		return d.obj(d.game, depth)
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
		o.names = d.shapes[shape]
		o.values = d.values(len(o.names), depth)
	}
	return o
}
