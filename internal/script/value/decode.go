package value

import (
	"encoding/binary"
	"errors"
	"math"
	"math/big"

	"go.starlark.net/starlark"
)

var errDamaged = errors.New("the stored state is damaged")

// Decode reverses Encode, and returns a value in which nothing is frozen. The fields of the
// game object are decoded into game. The containers are listed in order of first appearance.
func Decode(data []byte, functions Functions, game *Obj) (v starlark.Value, containers []starlark.Value, err error) {
	d := decoder{data: data, functions: functions, game: game, containers: make([]starlark.Value, 0, len(data)/64), itemBudget: len(data)}
	v = d.value(0)
	if d.damaged || len(d.data) > 0 || len(data) > MaxSize {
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
	// itemBudget is how many more items the data could hold, since each takes at least a byte.
	// It keeps damaged counts from causing huge allocations.
	itemBudget int

	// Objs and their fields are allocated from slabs, which saves two allocations for each.
	objSlab   []Obj
	fieldSlab []starlark.Value
}

func (d *decoder) check(ok bool) bool {
	if !ok {
		d.damaged = true
		d.data = nil
	}
	return !d.damaged
}

func (d *decoder) uvarint() int {
	n, size := binary.Uvarint(d.data)
	if !d.check(size > 0 && n <= math.MaxInt32) {
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

func (d *decoder) count() int { return d.reserve(d.uvarint()) }

// reserve returns n if the data could hold n more items. Otherwise it marks the data as
// damaged, and returns 0.
func (d *decoder) reserve(n int) int {
	d.itemBudget -= n
	if d.check(n <= len(d.data) && d.itemBudget >= 0) {
		return n
	}
	return 0
}

// takeFromSlab takes n items from a slab. If too few are left, it first allocates a new slab
// of at least the given size.
func takeFromSlab[T any](slab *[]T, n, size int) []T {
	if len(*slab) < n {
		*slab = make([]T, max(n, size))
	}
	items := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return items
}

func (d *decoder) str() string {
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
		if n, ok := new(big.Int).SetString(d.str(), 10); d.check(ok) {
			return starlark.MakeBigInt(n)
		}
	case tagFloat:
		if d.check(len(d.data) >= 8) {
			bits := binary.LittleEndian.Uint64(d.data)
			d.data = d.data[8:]
			return starlark.Float(math.Float64frombits(bits))
		}
	case tagString:
		return starlark.String(d.str())
	case tagTuple:
		return starlark.Tuple(d.fill(make([]starlark.Value, d.count()), depth))
	case tagFunction:
		return d.functions.Find(d.str())
	case tagBackRef:
		if n := d.uvarint(); d.check(n < len(d.containers)) {
			return d.containers[n]
		}
	default:
		return d.container(tag, depth)
	}
	return starlark.None
}

// container registers each container before it decodes the contents, which may refer back to
// it.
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
		grid.Width = d.uvarint()
		if d.check(grid.Width > 0 && len(grid.cells) > 0 && len(grid.cells)%grid.Width == 0) {
			grid.Height = len(grid.cells) / grid.Width
		}
		return grid
	case tagObj:
		o := &takeFromSlab(&d.objSlab, 1, min(len(d.data)/16, 32))[0]
		o.constantID = d.uvarint()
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
	shape := d.uvarint()
	if shape == len(d.shapes) {
		names := make([]string, d.count())
		for i := range names {
			names[i] = d.str()
		}
		d.shapes = append(d.shapes, names)
	}
	if d.check(shape < len(d.shapes)) {
		n := d.reserve(len(d.shapes[shape]))
		o.values = d.fill(takeFromSlab(&d.fieldSlab, n, min(len(d.data)/2, 256)), depth)
		o.names = d.shapes[shape][:n]
	}
	return o
}
