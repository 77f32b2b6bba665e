// Package isolate runs Python bots under bubblewrap, with caps on what they use.
// docs/isolation.md says what that protects against.
package isolate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/process"
)

// Limits are the caps on one bot's processes together. A zero field takes a default that
// suits NumPy and scikit-learn.
type Limits struct {
	Memory    int64 // in bytes
	Disk      int64 // in bytes, beyond the files that it starts with
	Processes int   // threads count too
}

// WithDefaults returns the limits that apply.
func (l Limits) WithDefaults() Limits {
	return Limits{Memory: cmp.Or(l.Memory, 2<<30), Disk: cmp.Or(l.Disk, 256<<20), Processes: cmp.Or(l.Processes, 64)}
}

func (l Limits) memoryReached() error {
	return fmt.Errorf("it reached its memory cap of %s", files.Size(l.Memory))
}

func (l Limits) diskReached() error {
	return fmt.Errorf("it reached its disk cap of %s", files.Size(l.Disk))
}

func (l Limits) processesReached() error {
	return fmt.Errorf("it reached its cap of %d processes and threads", l.Processes)
}

// Folders are what a bot sees of the machine besides Python, each at its usual path.
type Folders struct {
	// Home is copied into the sandbox, so what the bot writes never reaches the original.
	Home     string
	Readable []string
}

// New checks that bubblewrap works here with this Python. Its error says what to do.
func New(ctx context.Context, python string, limits Limits) (*Sandbox, error) {
	if limits.Memory < 0 || limits.Disk < 0 || limits.Processes < 0 {
		return nil, errors.New("a cap on a bot cannot be negative")
	}
	sandbox, err := newSandbox(ctx, python, limits.WithDefaults())
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return sandbox, err
}

// ErrUnavailable is wrapped by New's error on a system that lacks what isolation needs.
var ErrUnavailable = errors.New("bots cannot be isolated here")

// Start is python.Start inside the sandbox. The command's Dir lies in Home, and is Home if
// empty. Nothing in the folders has run by the time Start returns, so an error is never the bot's doing.
func (s *Sandbox) Start(ctx context.Context, module string, command process.Command, folders Folders) (*process.Process, error) {
	started, err := s.start(ctx, module, command, folders)
	if err != nil {
		return nil, fmt.Errorf("cannot set up its sandbox: %w", err)
	}
	return started, nil
}

// The kernel enforces most caps by refusing a call. These match what Python and native libraries then say.
var (
	outOfMemory    = regexp.MustCompile(`MemoryError|bad_alloc|(?i:can(no|')t allocate memory|memory allocation (still )?failed)|failed to map segment`)
	outOfDisk      = regexp.MustCompile(`No space left on device|Not enough free space|OSError: .*\d+ requested and \d+ written|database or disk is full`)
	outOfProcesses = regexp.MustCompile(`Resource temporarily unavailable|can't start new thread|pthread_create failed`)
)

// Explain names the cap that lies behind a bot's failure, if there is one.
func (s *Sandbox) Explain(failure error) error {
	var reached error
	switch text := failure.Error(); {
	case outOfMemory.MatchString(text):
		reached = s.limits.memoryReached()
	case outOfDisk.MatchString(text):
		reached = s.limits.diskReached()
	case outOfProcesses.MatchString(text):
		reached = s.limits.processesReached()
	default:
		return failure
	}
	return fmt.Errorf("%w after printing:\n%w", reached, failure) // the form that textfmt.ErrorSummary reads
}
