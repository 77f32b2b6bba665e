//go:build !js

package sandbox

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"sync"
	"time"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/vm"
)

// Together these timeouts stop a runaway script within two seconds.
const (
	replyTimeout  = vm.TimeLimit + 150*time.Millisecond
	locateTimeout = 450 * time.Millisecond
)

// The children are shared by all games, and last until the program ends.
var (
	childSemaphore = make(chan struct{}, max(runtime.NumCPU(), 2))
	mu             sync.Mutex
	idle           []*child
)

// Do runs a request in a child process. The request's Code must be set. Any failure is
// returned as the response's Fault. It is safe for concurrent use.
func Do(request vm.Request) *vm.Response {
	childSemaphore <- struct{}{}
	defer func() { <-childSemaphore }()
	outcome, cause := attempt(job{Request: &request}, replyTimeout)
	done := outcome.Ticks
	response := outcome.Response
	if cause != nil {
		response = locate(request, done, cause)
	}
	response.Ticks = append(done, response.Ticks...)
	return response
}

// locate finds the line on which a child died. It reruns the first unfinished tick in a second
// child, which reports each line before running it.
func locate(request vm.Request, done []vm.Tick, cause *fault.Fault) *vm.Response {
	if n := len(done); n > 0 {
		request.State = done[n-1].State
		request.Inputs = request.Inputs[n:]
	}
	request.Inputs = request.Inputs[:min(len(request.Inputs), 1)]
	outcome, retryCause := attempt(job{Request: &request, ReportLines: true}, locateTimeout)
	if retryCause == nil { // the rerun survived, so the script did not cause the first failure
		return outcome.Response
	}
	file := cmp.Or(outcome.File, request.Code.Main)
	return &vm.Response{Fault: cause.At(file, request.Code.Scripts[file], outcome.Line, 0)}
}

// attempt runs a job in a child. It returns the last reply, with the ticks of all the replies,
// and the cause if the child died.
func attempt(j job, limit time.Duration) (reply, *fault.Fault) {
	c, err := acquireChild()
	if err != nil {
		return reply{}, fault.New(fmt.Sprintf("Playfield could not start the process that runs scripts (%v).", err),
			"Start Playfield again. If that does not help, allow it in your antivirus program.")
	}
	killTimer := time.AfterFunc(limit, c.kill)
	last, err := c.exchange(j)
	timedOut := !killTimer.Stop()
	if err == nil && !timedOut {
		mu.Lock()
		defer mu.Unlock()
		idle = append(idle, c)
		return last, nil
	}
	c.kill()
	_ = c.command.Wait() // its status is read below
	switch stderr := c.stderr.Bytes(); {
	case err == nil:
		return last, nil
	case timedOut:
		return last, fault.Timeout
	case bytes.Contains(stderr, []byte("stack overflow")):
		return last, fault.NestingTooDeep // not recursion in the script, whose depth limit is reached long before
	case c.command.ProcessState.ExitCode() == exitMemory || outOfMemory.Match(stderr):
		return last, fault.OutOfMemory
	default:
		first, _, _ := bytes.Cut(stderr, []byte("\n"))
		return last, fault.New(fmt.Sprintf("The process that runs the script ended here (%v). %.200s", c.command.ProcessState, first),
			"Look for a huge list, text or number.")
	}
}

// outOfMemory matches what a child prints when it is refused memory. That includes crashes in
// Go's runtime, which does not check every failed allocation.
var outOfMemory = regexp.MustCompile(`out of memory|cannot allocate|makeslice|too large|^SIGSEGV|unexpected signal|pthread_create`)

type child struct {
	command *exec.Cmd
	in      *gob.Encoder
	out     *gob.Decoder
	stderr  bytes.Buffer
}

func acquireChild() (*child, error) {
	mu.Lock()
	if n := len(idle); n > 0 {
		defer mu.Unlock()
		c := idle[n-1] // the most recently used, which is likeliest to have the code cached
		idle = idle[:n-1]
		return c, nil
	}
	mu.Unlock()
	return startChild()
}

func startChild() (*child, error) {
	if os.Getenv(childVariable) != "" {
		return nil, errors.New("this program does not call sandbox.ServeIfChild")
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{command: exec.Command(program)}
	// glibc would otherwise reserve 64 MB of the capped address space for each thread.
	c.command.Env = append(os.Environ(), childVariable+"=1", "GOTRACEBACK=none", "MALLOC_ARENA_MAX=1")
	c.command.Stderr = &c.stderr
	in, err := c.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := c.command.StdoutPipe()
	if err == nil {
		err = c.command.Start()
	}
	if err != nil {
		return nil, err
	}
	c.in = gob.NewEncoder(in)
	c.out = gob.NewDecoder(bufio.NewReaderSize(out, 1<<16))
	// Startup does not count against the script's time limit, and can be slow under a virus
	// scanner.
	defer time.AfterFunc(30*time.Second, c.kill).Stop()
	if err := c.out.Decode(new(reply)); err != nil {
		c.kill()
		return nil, errors.Join(err, c.command.Wait())
	}
	return c, nil
}

func (c *child) kill() { _ = c.command.Process.Kill() } // it may be dead already

// exchange sends a job without its code, and again with the code if the child has not cached
// it.
func (c *child) exchange(j job) (reply, error) {
	withoutCode := *j.Request
	withoutCode.Code = nil
	last, err := c.roundTrip(job{Request: &withoutCode, ReportLines: j.ReportLines})
	if err == nil && last.Response.NeedsCode {
		return c.roundTrip(j)
	}
	return last, err
}

func (c *child) roundTrip(j job) (last reply, err error) {
	err = c.in.Encode(j)
	for err == nil && last.Response == nil {
		var next reply
		if err = c.out.Decode(&next); err == nil {
			next.Ticks = append(last.Ticks, next.Ticks...)
			last = next
		}
	}
	return last, err
}
