package replay

import (
	"slices"
	"sync"
	"weak"
)

// minIdleSnapshots is how many snapshots an idle match keeps before those of active matches
// are thinned out. It bounds the time that a seek takes when its page reconnects.
const minIdleSnapshots = 32

// budget is global because memory is: however many pages and recordings are open, their
// snapshots together stay within the limit.
var budget = memoryBudget{limit: 128 << 20}

type memoryBudget struct {
	mu      sync.Mutex
	limit   int
	members []weak.Pointer[Snapshots]
}

func (b *memoryBudget) add(s *Snapshots) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.members = slices.DeleteFunc(b.members, func(member weak.Pointer[Snapshots]) bool {
		old := member.Value()
		return old == nil || old.interval == 0
	})
	b.members = append(b.members, weak.Make(s))
}

// enforce thins out snapshots until they fit: the largest idle set first, and otherwise
// the largest of all. The lock must be held.
func (b *memoryBudget) enforce() {
	for {
		total := 0
		var largest, largestIdle *Snapshots
		for _, member := range b.members {
			s := member.Value()
			if s == nil {
				continue
			}
			total += s.bytes
			if largest == nil || s.bytes > largest.bytes {
				largest = s
			}
			if s.idle && len(s.list) >= 2*minIdleSnapshots && (largestIdle == nil || s.bytes > largestIdle.bytes) {
				largestIdle = s
			}
		}
		switch {
		case total <= b.limit:
			return
		case largestIdle != nil:
			largestIdle.halve()
		default:
			largest.halve()
		}
	}
}
