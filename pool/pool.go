// Package pool keeps a game's short-lived things, such as bullets, without
// allocating.
package pool

// Pool is a list with a fixed limit. It keeps things in the order they came, so
// rules that go through it are the same every time.
type Pool[T any] struct {
	items []T
}

// New returns an empty pool with room for limit things.
func New[T any](limit int) Pool[T] { return Pool[T]{items: make([]T, 0, limit)} }

// Add puts a thing at the end. If the pool is full it reports false instead.
func (p *Pool[T]) Add(item T) bool {
	if p.Free() == 0 {
		return false
	}
	p.items = append(p.items, item)
	return true
}

// Items returns the things themselves, valid until the next Keep or Clear.
func (p *Pool[T]) Items() []T { return p.items[:len(p.items):len(p.items)] }

// Free returns how many more things fit.
func (p *Pool[T]) Free() int { return cap(p.items) - len(p.items) }

// Keep calls keep on each thing in turn, and drops those for which it reports
// false. keep may change its thing, and may Add: those are visited too.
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

// Clone returns a pool with its own copies of the things. Assignment does not.
func (p *Pool[T]) Clone() Pool[T] {
	return Pool[T]{items: append(make([]T, 0, cap(p.items)), p.items...)}
}
