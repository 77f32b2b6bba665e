//go:build !linux || !(amd64 || arm64)

package isolate

import (
	"context"
	"fmt"

	"github.com/playfield/playfield/internal/process"
)

// Sandbox starts isolated bots. There is none on this system.
type Sandbox struct{ limits Limits }

func newSandbox(context.Context, string, Limits) (*Sandbox, error) {
	return nil, fmt.Errorf("%w: that needs Linux on amd64 or arm64; use a Linux virtual machine, or WSL 2 on Windows", ErrUnavailable)
}

// Shows reports whether everything in the sandbox can read a path.
func (*Sandbox) Shows(string) bool { return false }

func (*Sandbox) start(context.Context, string, process.Command, Folders) (*process.Process, error) {
	return nil, ErrUnavailable
}
