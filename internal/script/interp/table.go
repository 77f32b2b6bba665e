package interp

import (
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Table is a hash table that keeps the order of insertion. The zero Table is empty.
type Table struct {
	entries []entry // a deleted one has an unset key
	// index holds positions in entries, plus one, for linear probing. It is a cache, which a small table does without.
	index  []int32
	filled int32 // how many places of index are not zero
	live   int32
	first  int32 // the position of the first key, so that taking keys from the front stays quick
	Lock   Lock
}

type entry struct {
	key, value Value
	hash       uint32
}

const (
	entrySize    = 48
	maxUnindexed = 8
	deletedPlace = -1
)

// indexMultiplier spreads hashes over an index. It is random so that no choice of keys makes lookups slow,
// and a script cannot tell what it is.
var indexMultiplier = rand.Uint64() | 1

// Len returns the number of keys.
func (t *Table) Len() int { return int(t.live) }

func (in *Interp) keyHash(key Value) uint32 {
	if s, ok := key.Object().(*Str); ok {
		in.Step(hashSteps(s.Text))
		return s.Hash()
	}
	return foldHash(in.Hash(key))
}

// foldHash leaves a hash that fits in 32 bits as it is, so that a subclass of str hashes as a str does.
func foldHash(h int64) uint32 { return uint32(h) ^ uint32(h>>32)*0x9e3779b1 }

func (t *Table) place(hash uint32) int {
	return int(uint64(hash) * indexMultiplier >> (64 - bits.TrailingZeros(uint(len(t.index)))))
}

// find returns the position of a key in entries, or -1. Keys with equal hashes are compared in the order of insertion.
func (t *Table) find(in *Interp, key Value, hash uint32) int {
	if len(t.entries) <= maxUnindexed {
		for i := 0; i < len(t.entries); i++ {
			if e := &t.entries[i]; e.hash == hash && (e.key == key || t.matches(in, i, key)) {
				return i
			}
		}
		return -1
	}
	in.StepAtRandom(len(t.entries))
	if t.index == nil {
		t.reindex()
	}
	index := t.index
	for at := t.place(hash); index[at] != 0; at = (at + 1) & (len(index) - 1) {
		if i := int(index[at]) - 1; i >= 0 {
			if e := &t.entries[i]; e.hash == hash && (e.key == key || t.matches(in, i, key)) {
				return i
			}
		}
	}
	return -1
}

func (t *Table) matches(in *Interp, i int, key Value) bool {
	stored := t.entries[i].key
	if !stored.IsSet() {
		return false
	}
	if s, ok := stored.Object().(*Str); ok {
		if other, ok := key.Object().(*Str); ok {
			if s.Text == other.Text {
				return true
			}
			in.Step(2 + len(s.Text)>>6)
			return false
		}
	}
	in.Step(2) // keys may have been chosen to collide
	count, live := len(t.entries), t.live
	equal := in.Same(stored, key)
	if count != len(t.entries) || live != t.live || t.entries[i].key != stored {
		in.Refuse("an __eq__ that changes the dict or set that is being searched", "Make __eq__ only compare.")
	}
	return equal
}

func (t *Table) reindex() {
	t.index = make([]int32, 1<<bits.Len(uint(2*len(t.entries))))
	t.filled = 0
	for i := range t.entries {
		if t.entries[i].key.IsSet() {
			t.link(i)
		}
	}
}

func (t *Table) link(i int) {
	at := t.place(t.entries[i].hash)
	for t.index[at] != 0 {
		at = (at + 1) & (len(t.index) - 1)
	}
	t.index[at] = int32(i + 1)
	t.filled++
}

// Get returns the value for a key, which is unset if there is none.
func (t *Table) Get(in *Interp, key Value) Value {
	if i := t.find(in, key, in.keyHash(key)); i >= 0 {
		return t.entries[i].value
	}
	return Value{}
}

// Has reports whether a key is present.
func (t *Table) Has(in *Interp, key Value) bool { return t.find(in, key, in.keyHash(key)) >= 0 }

// Set adds a key, or replaces its value. In a set the value is None.
func (t *Table) Set(in *Interp, key, value Value) {
	in.CheckUnlocked(t.Lock, "insert into", DictType)
	hash := in.keyHash(key)
	if i := t.find(in, key, hash); i >= 0 {
		t.entries[i].value = value
		return
	}
	t.entries = append(makeRoom(in, t.entries, 1, entrySize), entry{key, value, hash})
	t.live++
	if int(t.filled)*3 >= len(t.index)*2 {
		t.index = nil
	} else {
		t.link(len(t.entries) - 1)
	}
}

// Delete removes a key and returns its value, which is unset if there was none.
func (t *Table) Delete(in *Interp, key Value) Value {
	in.CheckUnlocked(t.Lock, "delete from", DictType)
	i := t.find(in, key, in.keyHash(key))
	if i < 0 {
		return Value{}
	}
	_, value := t.DeleteAt(in, i)
	return value
}

// DeleteAt removes and returns the entry at a position that Next or Previous gave. Other entries may move.
func (t *Table) DeleteAt(in *Interp, position int) (key, value Value) {
	in.CheckUnlocked(t.Lock, "delete from", DictType)
	e := t.entries[position]
	if t.index != nil {
		at := t.place(e.hash)
		for int(t.index[at]) != position+1 {
			at = (at + 1) & (len(t.index) - 1)
		}
		t.index[at] = deletedPlace
	}
	t.entries[position] = entry{}
	t.live--
	for n := len(t.entries); n > 0 && !t.entries[n-1].key.IsSet(); n-- {
		t.entries = t.entries[:n-1]
	}
	if len(t.entries) > 2*t.Len()+maxUnindexed {
		t.entries = slices.DeleteFunc(t.entries, func(e entry) bool { return !e.key.IsSet() })
		t.index, t.first = nil, 0
	}
	t.findFirst()
	if cap(t.entries) > 4*len(t.entries)+maxUnindexed { // spare room is not counted, so it must stay small
		t.entries = slices.Clone(t.entries)
		t.index = nil
	}
	return e.key, e.value
}

func (t *Table) findFirst() {
	t.first = min(t.first, int32(len(t.entries)))
	for int(t.first) < len(t.entries) && !t.entries[t.first].key.IsSet() {
		t.first++
	}
}

// Clear removes every key.
func (t *Table) Clear(in *Interp) {
	in.CheckUnlocked(t.Lock, "clear", DictType)
	*t = Table{}
}

// Clone counts and returns an unlocked copy.
func (t *Table) Clone(in *Interp) Table {
	in.Alloc(len(t.entries) * entrySize)
	return Table{entries: slices.Clone(t.entries), live: t.live, first: t.first}
}

// Next returns the first position from the given one on that holds an entry, or -1. Positions start at 0,
// and a snapshot keeps them.
func (t *Table) Next(in *Interp, from int) int {
	from = max(from, int(t.first))
	i := from
	for i < len(t.entries) && !t.entries[i].key.IsSet() {
		i++
	}
	in.Step((i - from) >> 3)
	if i >= len(t.entries) {
		return -1
	}
	return i
}

// Previous returns the last position up to the given one that holds an entry, or -1.
func (t *Table) Previous(in *Interp, from int) int {
	from = min(from, len(t.entries)-1)
	i := from
	for i >= 0 && !t.entries[i].key.IsSet() {
		i--
	}
	in.Step((from - i) >> 3)
	return max(i, -1)
}

// At returns the entry at a position that Next or Previous gave.
func (t *Table) At(position int) (key, value Value) {
	return t.entries[position].key, t.entries[position].value
}

// All yields the keys and values in order, and counts no steps. The table may change meanwhile.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for i := int(t.first); i < len(t.entries); i++ {
			if e := t.entries[i]; e.key.IsSet() && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// State implements Object for the types that embed a Table.
func (t *Table) State(c *Codec) {
	if c.mode == hashing { // how the table is laid out is no part of its meaning
		c.Len(t.Len(), 0)
		for key, value := range t.All() {
			c.Value(&key)
			c.Value(&value)
		}
		return
	}
	n := c.Len(len(t.entries), entrySize-2*ValueSize)
	if c.Decoding() {
		t.entries = make([]entry, n)
	}
	for i := range t.entries {
		e := &t.entries[i]
		c.Optional(&e.key)
		if !e.key.IsSet() {
			continue
		}
		c.Value(&e.value)
		if c.Decoding() {
			t.live++
		}
		if !e.key.IsInt() {
			c.Uint32(&e.hash) // working it out again could run the script's code
		} else if c.Decoding() {
			e.hash = foldHash(HashInt(e.key.Int64()))
		}
	}
	if c.Decoding() {
		t.findFirst()
	}
}

// Dict is a dict.
type Dict struct{ Table }

// NewDict counts and returns an empty dict.
func (in *Interp) NewDict() *Dict {
	in.Alloc(2 * ObjectSize)
	return new(Dict)
}

// Type implements Object.
func (*Dict) Type() *Type { return DictType }

// Set is a set or a frozenset. It keeps the order of insertion.
type Set struct {
	Table
	Immutable bool // it is a frozenset
}

// NewSet counts and returns an empty set.
func (in *Interp) NewSet() *Set {
	in.Alloc(2 * ObjectSize)
	return new(Set)
}

// Add adds an item.
func (s *Set) Add(in *Interp, item Value) {
	in.CheckUnlocked(s.Lock, "insert into", SetType)
	s.Set(in, item, None)
}

// Type implements Object.
func (s *Set) Type() *Type {
	if s.Immutable {
		return FrozenSetType
	}
	return SetType
}

// State implements Object.
func (s *Set) State(c *Codec) {
	c.Bool(&s.Immutable)
	s.Table.State(c)
}

func init() {
	Register[Dict]("dict")
	Register[Set]("set")
}
