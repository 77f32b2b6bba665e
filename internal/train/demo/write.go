package demo

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
)

// Write writes the rest of the recording for python/playfield/datasets.py: a line of JSON with
// the shape, and then packed little-endian records. Each is an Observation and a Step. The
// last has the final observation, and an empty Step.
func (r *Reader) Write(ctx context.Context, w io.Writer) error {
	buffer := bufio.NewWriterSize(w, 1<<16)
	err := json.NewEncoder(buffer).Encode(map[string]any{
		"game": r.match.Spec.Name, "bytes": r.Bytes, "floats": r.Floats, "names": r.Names, "actions": r.Actions,
		"slots": r.Slots, "features": r.Features, "board": [2]int{r.BoardRows, r.BoardColumns}, "warnings": r.Warnings,
	})
	put := func(values ...any) {
		for _, value := range values {
			if err == nil {
				err = binary.Write(buffer, binary.LittleEndian, value)
			}
		}
	}
	for o := &r.Observation; err == nil; {
		put(o.Bytes, o.Floats, o.Mask, o.Features, o.Boards)
		if r.Done() {
			put(Step{})
			break
		}
		step, stepErr := r.Next(ctx)
		if stepErr != nil {
			return stepErr
		}
		put(step)
	}
	if err != nil {
		return err
	}
	return buffer.Flush()
}
