package interp

import (
	"math/big"
	"unicode/utf8"
)

// The basic types. Their methods and operators are defined in the files that are named after them.
var (
	NoneType      = NewType("builtins.NoneType", nil)
	IntType       = NewType("builtins.int", nil)
	BoolType      = NewType("builtins.bool", IntType)
	FloatType     = NewType("builtins.float", nil)
	StrType       = NewType("builtins.str", nil)
	BytesType     = NewType("builtins.bytes", nil)
	TupleType     = NewType("builtins.tuple", nil)
	ListType      = NewType("builtins.list", nil)
	DictType      = NewType("builtins.dict", nil)
	SetType       = NewType("builtins.set", nil)
	FrozenSetType = NewType("builtins.frozenset", nil)
	RangeType     = NewType("builtins.range", nil)
	SliceType     = NewType("builtins.slice", nil)
)

// Str is a str. It never changes.
type Str struct {
	// Text is valid UTF-8, except in a dialect whose strings are bytes.
	Text string
	// Len is what len gives. If it equals len(Text), the items are the bytes of Text.
	Len  int
	hash uint32 // 0 until it is known
	// constant marks a string that belongs to the program. It is shared between goroutines, and costs a script no memory.
	constant bool
	// growing marks the result of a long concatenation, until something is added to it. That is then counted as cheap.
	growing bool
	roomy   bool      // the memory of Text has the size that roomFor gives
	offsets *[]uint32 // a cache of where characters start, for indexing
}

// NewStr counts and returns a str. A built-in that makes a long text calls [Interp.Reserve] first.
func (in *Interp) NewStr(text string) Value {
	if in.dialect.ByteStrings {
		return in.NewStrOfLen(text, len(text))
	}
	return in.NewStrOfLen(text, countCharacters(text))
}

// NewStrOfLen is NewStr for a text whose length is known. A part of a longer text must be cloned first,
// or it keeps memory that is not counted.
func (in *Interp) NewStrOfLen(text string, length int) Value {
	switch {
	case text == "":
		return Of(emptyStr)
	case len(text) == 1 && text[0] < utf8.RuneSelf:
		return Of(&asciiStrs[text[0]])
	}
	in.Alloc(ObjectSize + len(text))
	return Of(&Str{Text: text, Len: length})
}

// Literal returns a str that is not counted, and that interpreters may share. It is for the constants of built-ins.
func Literal(text string) Value { return Of(constantStr(text, utf8.RuneCountInString(text))) }

func constantStr(text string, length int) *Str {
	s := &Str{Text: text, Len: length, hash: hashText(text), constant: true}
	if length != len(text) && length > offsetStride {
		s.strideOffset((length - 1) / offsetStride) // a shared str must not fill its cache later
	}
	return s
}

var (
	emptyStr  = constantStr("", 0)
	asciiStrs = func() (all [utf8.RuneSelf]Str) {
		for i := range all {
			all[i] = *constantStr(string(rune(i)), 1)
		}
		return all
	}()
)

// Hash returns a hash of the text, which is the same everywhere.
func (s *Str) Hash() uint32 {
	if s.hash == 0 {
		s.hash = hashText(s.Text)
	}
	return s.hash
}

// hashText is FNV-1a, and never returns 0.
func hashText(text string) uint32 {
	h := uint32(2166136261)
	for i := range len(text) {
		h = (h ^ uint32(text[i])) * 16777619
	}
	return max(h, 1)
}

// Type implements Object.
func (*Str) Type() *Type { return StrType }

// State implements Object.
func (s *Str) State(c *Codec) {
	c.Bool(&s.constant)
	c.Bool(&s.growing)
	c.String(&s.Text)
	if c.Decoding() {
		s.Len = len(s.Text)
		if !c.in.dialect.ByteStrings {
			s.Len = utf8.RuneCountInString(s.Text)
		}
	}
}

// Bytes is a bytes object. It never changes.
type Bytes struct{ Data string }

// NewBytes counts and returns a bytes object.
func (in *Interp) NewBytes(data string) Value {
	in.Alloc(ObjectSize + len(data))
	return Of(&Bytes{data})
}

// Type implements Object.
func (*Bytes) Type() *Type { return BytesType }

// State implements Object.
func (b *Bytes) State(c *Codec) { c.String(&b.Data) }

// BigInt is an int that does not fit in 64 bits. It never changes.
type BigInt struct{ big.Int }

// NewInt counts and returns an int of any size. It takes over n.
func (in *Interp) NewInt(n *big.Int) Value {
	if n.IsInt64() {
		return Int64(n.Int64())
	}
	in.Alloc(ObjectSize + n.BitLen()/8)
	return Of(&BigInt{*n})
}

// Type implements Object.
func (*BigInt) Type() *Type { return IntType }

// State implements Object.
func (n *BigInt) State(c *Codec) {
	negative, digits := n.Sign() < 0, string(n.Bytes())
	c.Bool(&negative)
	c.String(&digits)
	if c.Decoding() {
		n.SetBytes([]byte(digits))
		if negative {
			n.Neg(&n.Int)
		}
		c.Check(!n.IsInt64())
	}
}

// Tuple is a tuple. It never changes.
type Tuple struct{ Items []Value }

// NewTuple counts and returns a tuple. It takes over items.
func (in *Interp) NewTuple(items ...Value) Value {
	in.Alloc(ObjectSize + len(items)*ValueSize)
	return Of(&Tuple{items})
}

// Type implements Object.
func (*Tuple) Type() *Type { return TupleType }

// State implements Object.
func (t *Tuple) State(c *Codec) { c.Values(&t.Items) }

// Lock says why a container may not change: it is Frozen, or that many loops of a dialect with
// [Dialect.LocksInLoops] are going through it. Whatever changes a container first calls [Interp.CheckUnlocked].
type Lock int32

// The locks of containers that can never change again.
const (
	Frozen Lock = -1
	// Copied is for a dict that CPython would keep in step with a namespace, so that changing it is refused.
	Copied Lock = -2
)

// CheckUnlocked raises an exception unless a container may change. change is a verb such as "append to".
func (in *Interp) CheckUnlocked(lock Lock, change string, container *Type) {
	if lock != 0 {
		in.raiseLocked(lock, change, container)
	}
}

func (in *Interp) raiseLocked(lock Lock, change string, container *Type) {
	if lock == Copied {
		in.Refuse("changing the __dict__ of a class, a module or a function", "Use setattr.")
	}
	if lock == Frozen {
		in.Raise(TypeError, "cannot %s frozen %s", change, container.Name)
	}
	in.Raise(RuntimeError, "cannot %s %s during iteration", change, container.Name)
}

// List is a list.
type List struct {
	Items []Value
	Lock  Lock
	// dropped is at least how many unused places come before Items in its array.
	dropped int32
}

// NewList counts and returns a list. It takes over items.
func (in *Interp) NewList(items ...Value) Value {
	in.Alloc(ObjectSize + len(items)*ValueSize)
	return Of(&List{Items: items})
}

// Append counts an item, and adds it to the end.
func (l *List) Append(in *Interp, item Value) {
	in.CheckUnlocked(l.Lock, "append to", ListType)
	if len(l.Items) < hugeSlice/ValueSize {
		in.Alloc(ValueSize)
	} else {
		l.Items = makeRoom(in, l.Items, 1, ValueSize)
	}
	l.Items = append(l.Items, item)
}

// Type implements Object.
func (*List) Type() *Type { return ListType }

// State implements Object.
func (l *List) State(c *Codec) { c.Values(&l.Items) }

// Range is a range. Its Len items, from Start on, all fit in 64 bits.
type Range struct{ Start, Stop, Step, Len int64 }

// Type implements Object.
func (*Range) Type() *Type { return RangeType }

// State implements Object.
func (r *Range) State(c *Codec) {
	c.Int64(&r.Start)
	c.Int64(&r.Stop)
	c.Int64(&r.Step)
	c.Int64(&r.Len)
	c.Check(r.Step != 0 && r.Len >= 0)
}

// Slice is a slice. A part that was left out is None.
type Slice struct{ Start, Stop, Step Value }

// Type implements Object.
func (*Slice) Type() *Type { return SliceType }

// State implements Object.
func (s *Slice) State(c *Codec) {
	c.Value(&s.Start)
	c.Value(&s.Stop)
	c.Value(&s.Step)
}

// singleton is the only value of its type.
type singleton struct {
	typ  *Type
	name string
}

var (
	notImplemented = &singleton{NewType("builtins.NotImplementedType", nil), "NotImplemented"}
	ellipsis       = &singleton{NewType("builtins.ellipsis", nil), "Ellipsis"}
)

func (s *singleton) Type() *Type  { return s.typ }
func (s *singleton) State(*Codec) {}

func init() {
	Register[Str]("str")
	Register[Bytes]("bytes")
	Register[BigInt]("int")
	Register[Tuple]("tuple")
	Register[List]("list")
	Register[Range]("range")
	Register[Slice]("slice")
	for _, s := range []*singleton{notImplemented, ellipsis} {
		Static(s.name, s)
		Builtins.Set(s.name, Of(s))
		s.typ.Define(Slots{Repr: func(*Interp, Value) string { return s.name }})
	}
	NoneType.Define(Slots{
		Repr:  func(*Interp, Value) string { return "None" },
		Truth: func(*Interp, Value) bool { return false },
	})
	Builtins.Set("__debug__", True)
	NoneType.Constructor("NoneType()", func(*Interp, []Value) Value { return None })
	for _, t := range []*Type{IntType, FloatType, StrType, BytesType, TupleType, ListType, DictType, SetType, FrozenSetType} {
		t.Subclassable = true
		Builtins.Set(t.Name, Of(t))
	}
	for _, t := range []*Type{BoolType, RangeType, SliceType} {
		Builtins.Set(t.Name, Of(t))
	}
}
