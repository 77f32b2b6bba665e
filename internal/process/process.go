// Package process runs users' programs, and talks to them in lines of JSON. When a
// program is closed, or this process ends in any way, the program and all its descendants are killed.
package process

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/playfield/playfield/internal/files"
)

// ErrTimeout is wrapped by the error for a program that did not answer in time.
var ErrTimeout = errors.New("timed out")

// Command says what to run.
type Command struct {
	Args []string
	Dir  string   // empty for the present one
	Env  []string // added to this process's
	// MaxLine is the longest line that the program may answer with.
	MaxLine int
	// Output, if set, gets each line of its standard error, from another goroutine.
	Output func(line string)
	// Live says that someone is reading Output as it comes. Text that has waited a moment for
	// the end of its line is then passed on as a line. Otherwise the lines do not depend on timing.
	Live bool
	// Prepare, if set, may change how the program is started.
	Prepare func(*exec.Cmd)
}

// Process is a running program. Only Close, Stop and Exited may be called concurrently.
type Process struct {
	command *exec.Cmd
	group   group
	in, out *os.File
	lines   *bufio.Scanner
	maxLine int
	output  *output
	exited  chan struct{}
	buffer  bytes.Buffer

	once           sync.Once
	mu             sync.Mutex
	reason         error // why it was stopped from this side
	unwatchContext func() bool
}

// Start starts a program, which is stopped when ctx is done. Defer Close.
func Start(ctx context.Context, c Command) (*Process, error) {
	var parentEnds, childEnds [3]*os.File
	defer func() { closeAll(childEnds[:]) }()
	for i := range parentEnds {
		var err error
		if parentEnds[i], childEnds[i], err = os.Pipe(); err != nil {
			closeAll(parentEnds[:])
			return nil, err
		}
	}
	parentEnds[0], childEnds[0] = childEnds[0], parentEnds[0] // for standard input, the child has the read end
	command := exec.Command(c.Args[0], c.Args[1:]...)
	command.Dir = c.Dir
	command.Stdin = childEnds[0]
	command.Stdout = childEnds[1]
	command.Stderr = childEnds[2]
	command.Env = append(command.Environ(), c.Env...)
	if c.Prepare != nil {
		c.Prepare(command)
	}
	group, err := startInGroup(command)
	if err != nil {
		closeAll(parentEnds[:])
		return nil, fmt.Errorf("cannot start %w", files.Explain(c.Args[0], err))
	}
	p := &Process{command: command, group: group, in: parentEnds[0], out: parentEnds[1], maxLine: c.MaxLine, exited: make(chan struct{})}
	p.lines = bufio.NewScanner(p.out)
	p.lines.Split(files.SearchOnce(bufio.ScanLines, '\n'))
	p.lines.Buffer(make([]byte, min(1<<16, c.MaxLine)), c.MaxLine)
	p.output = newOutput(parentEnds[2], c)
	go p.output.read(p.Stop)
	go func() {
		_ = command.Wait() // the exit status is read from ProcessState
		close(p.exited)
		p.group.kill() // its surviving children would keep its pipes open
	}()
	p.unwatchContext = context.AfterFunc(ctx, func() { p.Stop(ctx.Err()) })
	return p, nil
}

func closeAll(all []*os.File) {
	for _, file := range all {
		_ = file.Close() // nil is allowed
	}
}

// Stop ends the program, and makes the first reason the error of all later calls.
func (p *Process) Stop(reason error) {
	p.mu.Lock()
	if p.reason == nil {
		p.reason = reason
	}
	p.mu.Unlock()
	p.group.kill()
	closeAll([]*os.File{p.in, p.out})
}

// Within stops the program unless the returned function is called within the
// limit; 0 means no limit. The work, such as "its move", goes into the error message.
func (p *Process) Within(limit time.Duration, work string) (done func() bool) {
	p.output.refill()
	if limit <= 0 {
		return func() bool { return true }
	}
	return time.AfterFunc(limit, func() { p.Stop(fmt.Errorf("%w: it took more than %v for %s", ErrTimeout, limit, work)) }).Stop
}

// Send writes a value as a line of JSON. If the program has ended, Receive says why.
func (p *Process) Send(message any) error {
	p.buffer.Reset()
	encoder := json.NewEncoder(&p.buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(message); err != nil {
		return err
	}
	_, _ = p.in.Write(p.buffer.Bytes()) // if it has exited, its last lines may still be unread, and Receive reports the exit
	return nil
}

// Receive returns the next line that is not blank, valid until the next call.
// An error says why there is none, as a phrase about "it".
func (p *Process) Receive() ([]byte, error) {
	for p.lines.Scan() {
		if line := bytes.TrimSpace(bytes.TrimPrefix(p.lines.Bytes(), []byte("\ufeff"))); len(line) > 0 {
			return line, nil
		}
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		p.Stop(fmt.Errorf("it flooded its output with a line of more than %s", files.Size(int64(p.maxLine))))
	}
	if !p.wait(200 * time.Millisecond) {
		p.Stop(errors.New("it closed its standard output"))
	}
	p.output.finish()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.reason == nil {
		p.reason = fmt.Errorf("it exited (%v)%s", p.command.ProcessState, p.output.tailClause())
	}
	return nil, p.reason
}

// Warn adds a line to the program's output: at once if that is live, and otherwise at its end.
func (p *Process) Warn(line string) { p.output.warn(line) }

// Exited returns a channel that is closed once the program has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Sleep waits for that long, or until the program has ended.
func (p *Process) Sleep(duration time.Duration) { p.wait(duration) }

func (p *Process) wait(limit time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(limit):
		return false
	}
}

// Close ends the program's input, waits up to grace for it to exit, and then stops it and
// all that it started. Its output has been passed on by the time Close returns.
func (p *Process) Close(grace time.Duration) {
	p.once.Do(func() {
		_ = p.in.Close()
		p.wait(grace)
		p.Stop(errors.New("it has been closed"))
		p.wait(5 * time.Second) // only a process stuck in the kernel takes any time
		p.unwatchContext()
		p.output.finish()
	})
}
