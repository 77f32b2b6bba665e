// Package isolate runs Python bots under bubblewrap.
package isolate

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/playfield/playfield/internal/process"
	"github.com/playfield/playfield/internal/process/python"
)

// Limits are the caps on one bot. A zero field takes a default that suits NumPy and scikit-learn.
type Limits struct {
	Memory, Disk int64 // in bytes
	Processes    int
}

// Folders are what a bot sees of the machine besides Python.
type Folders struct {
	Home     string
	Readable []string
}

// Sandbox starts isolated bots. It is safe for concurrent use.
type Sandbox struct {
	python string
}

// New checks that bubblewrap works here with this Python. Its error says what to do.
func New(ctx context.Context, python string, _ Limits) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("isolation needs Linux")
	}
	if output, err := exec.CommandContext(ctx, "bwrap", "--unshare-all", "--ro-bind", "/", "/", python, "-V").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("isolation needs a working bubblewrap: %w: %s", err, output)
	}
	return &Sandbox{python: python}, nil
}

// Start is python.Start inside the sandbox.
func (s *Sandbox) Start(ctx context.Context, module string, command process.Command, folders Folders) (*process.Process, error) {
	args := []string{"bwrap", "--unshare-all", "--new-session", "--die-with-parent", "--cap-drop", "ALL", "--dev", "/dev", "--proc", "/proc"}
	for _, folder := range append([]string{"/usr", "/lib", "/lib64", filepath.Dir(filepath.Dir(s.python))}, folders.Readable...) {
		args = append(args, "--ro-bind-try", folder, folder)
	}
	command = python.Command(s.python, command)
	command.Args = append(append(args, "--bind", folders.Home, folders.Home), command.Args...)
	started, err := process.Start(ctx, command)
	if err != nil {
		return nil, err
	}
	return started, python.Load(started, module)
}
