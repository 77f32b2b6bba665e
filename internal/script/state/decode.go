package state

import (
	"encoding/binary"
	"math"
	"math/big"

	"github.com/playfield/playfield/internal/script/interp"
)

// decodeSteps bounds the time that damaged data can take, with keys whose hashes collide.
const decodeSteps = 200_000_000

// Decode reverses Encode, and returns a value in which nothing is frozen. The fields of the game object are
// decoded into game. The containers are listed in order of first appearance. It takes none of the script's steps.
func Decode(in *interp.Interp, data []byte, functions Functions, game *interp.Instance) (v interp.Value, containers []interp.Value, err error) {
	d := decoder{in: in, data: data, functions: functions, game: game, containers: make([]interp.Value, 0, len(data)/64), itemBudget: len(data)}
	defer in.SetSteps(in.Steps())
	in.SetSteps(decodeSteps)
	failure := in.Try(func() {
		d.check(len(data) <= MaxSize)
		v = d.value(0)
		d.check(len(d.data) == 0)
	})
	if failure != nil {
		return interp.Value{}, nil, interp.ErrDamaged
	}
	return v, d.containers, nil
}

type decoder struct {
	in         *interp.Interp
	data       []byte
	functions  Functions
	game       *interp.Instance
	containers []interp.Value
	shapes     [][]string
	hasGame    bool
	// itemBudget is how many more items the data could hold, since each takes at least a byte.
	// It keeps damaged counts from causing huge allocations.
	itemBudget int
}

// check ends the decoding unless ok is true.
func (d *decoder) check(ok bool) {
	if !ok {
		d.in.Abort(interp.ErrDamaged)
	}
}

func (d *decoder) take(n int) []byte {
	d.check(n > 0 && n <= len(d.data))
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) uvarint() int {
	n, size := binary.Uvarint(d.data)
	d.check(n <= math.MaxInt32)
	d.take(size)
	return int(n)
}

// count reads a number of items that the data could hold.
func (d *decoder) count() int {
	n := d.uvarint()
	d.itemBudget -= n
	d.check(n <= len(d.data) && d.itemBudget >= 0)
	return n
}

func (d *decoder) str() string {
	if n := d.count(); n > 0 {
		return string(d.take(n))
	}
	return ""
}

func (d *decoder) fill(values []interp.Value, depth int) []interp.Value {
	for i := range values {
		values[i] = d.value(depth + 1)
	}
	return values
}

func (d *decoder) value(depth int) interp.Value {
	d.check(depth <= maxDepth)
	switch tag := d.take(1)[0]; tag {
	case tagNone:
		return interp.None
	case tagFalse, tagTrue:
		return interp.Bool(tag == tagTrue)
	case tagInt:
		n, size := binary.Varint(d.data)
		d.take(size)
		return interp.Int64(n)
	case tagBigInt:
		digits := d.str()
		d.check(len(digits) < maxBits/3)
		n, ok := new(big.Int).SetString(digits, 10)
		d.check(ok)
		return d.in.NewInt(n)
	case tagFloat:
		return interp.Float(math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))))
	case tagString:
		return d.in.NewStr(d.str())
	case tagTuple:
		return d.in.NewTuple(d.fill(make([]interp.Value, d.count()), depth)...)
	case tagFunction:
		return d.functions.Find(d.str())
	case tagBackRef:
		n := d.uvarint()
		d.check(n < len(d.containers))
		return d.containers[n]
	default:
		return d.container(tag, depth)
	}
}

// register notes a container before its contents are decoded, since they may refer back to it.
func (d *decoder) register(container interp.Value) interp.Value {
	d.containers = append(d.containers, container)
	return container
}

func (d *decoder) container(tag byte, depth int) (v interp.Value) {
	in := d.in
	switch tag {
	case tagList:
		items := make([]interp.Value, d.count())
		v = d.register(in.NewList(items...))
		d.fill(items, depth)
	case tagSet:
		set := in.NewSet()
		v = d.register(interp.Of(set))
		for range d.count() {
			set.Add(in, d.value(depth+1))
		}
	case tagDict:
		dict := in.NewDict()
		v = d.register(interp.Of(dict))
		for range d.count() {
			dict.Set(in, d.value(depth+1), d.value(depth+1))
		}
	case tagGrid:
		grid := &Grid{cells: make([]interp.Value, d.count())}
		in.Alloc(interp.ObjectSize + len(grid.cells)*interp.ValueSize)
		v = d.register(interp.Of(grid))
		d.fill(grid.cells, depth)
		grid.Width = d.uvarint()
		d.check(grid.setHeight())
	case tagObj:
		v = d.fields(newObj(in, d.uvarint()), depth)
	default:
		d.check(tag == tagGame && !d.hasGame)
		d.hasGame = true
		Clear(in, d.game)
		v = d.fields(d.game, depth)
	}
	return v
}

func (d *decoder) fields(o *interp.Instance, depth int) interp.Value {
	v := d.register(interp.Of(o))
	shape := d.uvarint()
	if shape == len(d.shapes) {
		names := make([]string, d.count())
		for i := range names {
			names[i] = d.str()
		}
		d.shapes = append(d.shapes, names)
	}
	d.check(shape < len(d.shapes))
	for _, name := range d.shapes[shape] {
		d.in.Step(len(name) >> 4)
		o.AppendField(d.in, name, d.value(depth+1))
	}
	return v
}
