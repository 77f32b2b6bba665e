package gym

import (
	"fmt"
	"unsafe"

	"github.com/playfield/playfield/internal/train/batch"
	"github.com/playfield/playfield/scene"
)

// outputSlots is how many steps' results the shared memory holds. Python returns views of a
// slot to its caller without copying, and reuses the slot once nothing refers to it.
const outputSlots = 4

const maxMemory = 16 << 30

// region is an offset and a length, in bytes.
type region [2]int

// memoryLayout says where each array lies in the shared memory.
type memoryLayout struct {
	Size    int    `json:"size"`
	Actions region `json:"actions"`
	Picture region `json:"picture"`
	// Outputs are the slots. Fields are the arrays in each slot, with offsets relative to the
	// slot's start.
	Outputs []region          `json:"outputs"`
	Fields  map[string]region `json:"fields"`
}

func newMemoryLayout(b *batch.Batch, stage scene.Stage) (memoryLayout, error) {
	shape, rows := b.Shape, b.Rows
	const cacheLine = 64
	end := 0
	allocate := func(length int) region {
		allocated := region{end, length}
		end += (length + cacheLine - 1) / cacheLine * cacheLine
		return allocated
	}
	p := memoryLayout{Fields: map[string]region{
		"bytes": allocate(rows * shape.Bytes), "floats": allocate(4 * rows * shape.Floats),
		"rewards": allocate(4 * rows), "scores": allocate(8 * rows), "terminated": allocate(rows), "truncated": allocate(rows),
		"mask": allocate(rows * shape.Slots), "features": allocate(4 * rows * shape.Slots * shape.Features),
		"boards":   allocate(rows * shape.Slots * shape.BoardRows * shape.BoardColumns),
		"outcomes": allocate(rows), "seeds": allocate(8 * rows), "measures": allocate(4 * rows * len(b.Measures)), "ready": allocate(rows),
	}}
	output := end
	end = 0
	for range outputSlots {
		p.Outputs = append(p.Outputs, allocate(output))
	}
	p.Actions, p.Picture = allocate(4*rows), allocate(4*stage.Width*stage.Height)
	p.Size = end
	if p.Size > maxMemory {
		return p, fmt.Errorf("these observations need %d GB, and the limit is %d; use fewer or smaller ones", p.Size>>30, maxMemory>>30)
	}
	return p, nil
}

func (p memoryLayout) views(memory []byte) (actions []int32, all []*batch.Output) {
	for _, slot := range p.Outputs {
		own := view[byte](memory, slot)
		f := p.Fields
		all = append(all, &batch.Output{
			Bytes: view[byte](own, f["bytes"]), Floats: view[float32](own, f["floats"]),
			Rewards: view[float32](own, f["rewards"]), Scores: view[int64](own, f["scores"]),
			Terminated: view[bool](own, f["terminated"]), Truncated: view[bool](own, f["truncated"]),
			Mask: view[byte](own, f["mask"]), Features: view[float32](own, f["features"]), Boards: view[byte](own, f["boards"]),
			Outcomes: view[int8](own, f["outcomes"]), Seeds: view[uint64](own, f["seeds"]),
			Measures: view[float32](own, f["measures"]), Ready: view[bool](own, f["ready"]),
		})
	}
	return view[int32](memory, p.Actions), all
}

func view[T any](memory []byte, at region) []T {
	if at[1] == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[at[0]])), at[1]/int(unsafe.Sizeof(*new(T))))
}
