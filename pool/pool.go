// Package pool stores a game's short-lived objects, such as bullets, without allocating.
package pool

// Pool is a list with a fixed capacity. It keeps items in insertion order, so rules that
// iterate over it are deterministic.
type Pool[T any] struct {
	items []T
}

// New returns an empty pool with room for limit items.
func New[T any](limit int) Pool[T] { return Pool[T]{items: make([]T, 0, limit)} }

// Add appends an item. It reports false, and adds nothing, if the pool is full.
func (p *Pool[T]) Add(item T) bool {
	if p.Free() == 0 {
		return false
	}
	p.items = append(p.items, item)
	return true
}

// Items returns the pool's own slice of items, which is valid until the next Keep or Clear.
func (p *Pool[T]) Items() []T { return p.items[:len(p.items):len(p.items)] }

// Free returns how many more items fit.
func (p *Pool[T]) Free() int { return cap(p.items) - len(p.items) }

// Keep calls keep on each item in order, and removes those for which it reports false. keep
// may change its item, and may call Add; added items are visited too.
func (p *Pool[T]) Keep(keep func(*T) bool) {
	kept := 0
	for i := 0; i < len(p.items); i++ {
		if !keep(&p.items[i]) {
			continue
		}
		if kept != i {
			p.items[kept] = p.items[i]
		}
		kept++
	}
	p.items = p.items[:kept]
}

// Clear drops everything.
func (p *Pool[T]) Clear() { p.items = p.items[:0] }

// Clone returns a pool with its own copy of the items. Assigning a Pool shares them instead.
func (p *Pool[T]) Clone() Pool[T] {
	return Pool[T]{items: append(make([]T, 0, cap(p.items)), p.items...)}
}
