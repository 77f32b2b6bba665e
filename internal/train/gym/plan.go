package gym

import (
	"fmt"
	"unsafe"

	"github.com/playfield/playfield/internal/train/batch"
	"github.com/playfield/playfield/scene"
)

// outputs is how many steps' results there is room for. Python hands its caller the
// memory itself, and uses a slot again once nothing refers to it.
const outputs = 4

const maxMemory = 16 << 30

// part is an offset and a length, in bytes.
type part [2]int

// plan says where each array lies in the shared memory.
type plan struct {
	Size    int  `json:"size"`
	Actions part `json:"actions"`
	Picture part `json:"picture"`
	// Outputs are the slots, and Fields the parts of each, from its own start.
	Outputs []part          `json:"outputs"`
	Fields  map[string]part `json:"fields"`
}

func newPlan(shape batch.Shape, games int, stage scene.Stage) (plan, error) {
	const cacheLine = 64
	end := 0
	take := func(length int) part {
		taken := part{end, length}
		end += (length + cacheLine - 1) / cacheLine * cacheLine
		return taken
	}
	p := plan{Fields: map[string]part{
		"bytes": take(games * shape.Bytes), "floats": take(4 * games * shape.Floats),
		"rewards": take(4 * games), "scores": take(8 * games), "terminated": take(games), "truncated": take(games),
		"mask": take(games * shape.Slots), "features": take(4 * games * shape.Slots * shape.Features),
	}}
	output := end
	end = 0
	for range outputs {
		p.Outputs = append(p.Outputs, take(output))
	}
	p.Actions, p.Picture = take(4*games), take(4*stage.Width*stage.Height)
	if p.Size = end; p.Size > maxMemory {
		return p, fmt.Errorf("these observations need %d GB, and the limit is %d; use fewer or smaller ones", p.Size>>30, maxMemory>>30)
	}
	return p, nil
}

func (p plan) views(memory []byte) (actions []int32, all []*batch.Output) {
	for _, slot := range p.Outputs {
		own, f := view[byte](memory, slot), p.Fields
		all = append(all, &batch.Output{
			Bytes: view[byte](own, f["bytes"]), Floats: view[float32](own, f["floats"]),
			Rewards: view[float32](own, f["rewards"]), Scores: view[int64](own, f["scores"]),
			Terminated: view[bool](own, f["terminated"]), Truncated: view[bool](own, f["truncated"]),
			Mask: view[byte](own, f["mask"]), Features: view[float32](own, f["features"]),
		})
	}
	return view[int32](memory, p.Actions), all
}

func view[T any](memory []byte, at part) []T {
	if at[1] == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[at[0]])), at[1]/int(unsafe.Sizeof(*new(T))))
}
