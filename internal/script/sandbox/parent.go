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

// Together these keep a runaway script under two seconds.
const (
	patience      = vm.TimeLimit + 150*time.Millisecond
	trailPatience = 450 * time.Millisecond
)

// The children are shared by all games, and last until the program ends.
var (
	places = make(chan struct{}, max(runtime.NumCPU(), 2))
	mu     sync.Mutex
	idle   []*child
)

// Do has a child carry out a request, whose Code must be set. Whatever goes
// wrong is the response's Fault. It is safe for concurrent use.
func Do(request vm.Request) *vm.Response {
	places <- struct{}{}
	defer func() { <-places }()
	outcome, cause := attempt(job{Request: &request}, patience)
	done, response := outcome.Ticks, outcome.Response
	if cause != nil {
		response = locate(request, done, cause)
	}
	response.Ticks = append(done, response.Ticks...)
	return response
}

// locate finds the line on which a child died, after the ticks that it had done,
// through a second child that names each line as it goes.
func locate(request vm.Request, done []vm.Tick, cause *fault.Fault) *vm.Response {
	if n := len(done); n > 0 {
		request.State, request.Inputs = done[n-1].State, request.Inputs[n:]
	}
	request.Inputs = request.Inputs[:min(len(request.Inputs), 1)]
	outcome, again := attempt(job{Request: &request, Trail: true}, trailPatience)
	if again == nil { // it was the machine's doing, not the script's
		return outcome.Response
	}
	file := cmp.Or(outcome.File, request.Code.Main)
	return &vm.Response{Fault: cause.At(file, request.Code.Scripts[file], outcome.Line, 0)}
}

// attempt returns a child's last reply with all its ticks, and why it died if it did.
func attempt(j job, limit time.Duration) (reply, *fault.Fault) {
	c, err := take()
	if err != nil {
		return reply{}, fault.New(fmt.Sprintf("Playfield could not start the process that runs scripts (%v).", err),
			"Start Playfield again. If that does not help, allow it in your antivirus program.")
	}
	killer := time.AfterFunc(limit, c.kill)
	last, err := c.exchange(j)
	late := !killer.Stop()
	if err == nil && !late {
		mu.Lock()
		defer mu.Unlock()
		idle = append(idle, c)
		return last, nil
	}
	c.kill()
	_ = c.command.Wait() // its status is read below
	switch said := c.stderr.Bytes(); {
	case err == nil:
		return last, nil
	case late:
		return last, fault.Overlong
	case bytes.Contains(said, []byte("stack overflow")):
		return last, fault.Nested // the script's own calls are limited long before
	case c.command.ProcessState.ExitCode() == exitMemory || outOfMemory.Match(said):
		return last, fault.Memory
	default:
		first, _, _ := bytes.Cut(said, []byte("\n"))
		return last, fault.New(fmt.Sprintf("The process that runs the script ended here (%v). %.200s", c.command.ProcessState, first),
			"Look for a huge list, text or number.")
	}
}

// outOfMemory includes the crashes of Go's own runtime, which does not check every refusal.
var outOfMemory = regexp.MustCompile(`out of memory|cannot allocate|makeslice|too large|^SIGSEGV|unexpected signal|pthread_create`)

type child struct {
	command *exec.Cmd
	in      *gob.Encoder
	out     *gob.Decoder
	stderr  bytes.Buffer
}

func take() (*child, error) {
	mu.Lock()
	if n := len(idle); n > 0 {
		defer mu.Unlock()
		c := idle[n-1] // the warmest
		idle = idle[:n-1]
		return c, nil
	}
	mu.Unlock()
	return start()
}

func start() (*child, error) {
	if os.Getenv(childVariable) != "" {
		return nil, errors.New("this program does not call sandbox.ServeIfChild")
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{command: exec.Command(program)}
	// glibc would otherwise reserve 64 MB of the capped address space for each thread.
	c.command.Env, c.command.Stderr = append(os.Environ(), childVariable+"=1", "GOTRACEBACK=none", "MALLOC_ARENA_MAX=1"), &c.stderr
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
	c.in, c.out = gob.NewEncoder(in), gob.NewDecoder(bufio.NewReaderSize(out, 1<<16))
	// Starting is not the script's time, and can be slow under a virus scanner.
	defer time.AfterFunc(30*time.Second, c.kill).Stop()
	if err := c.out.Decode(new(reply)); err != nil {
		c.kill()
		return nil, errors.Join(err, c.command.Wait())
	}
	return c, nil
}

func (c *child) kill() { _ = c.command.Process.Kill() } // it may be dead already

// exchange sends the code only if the child turns out to lack it.
func (c *child) exchange(j job) (reply, error) {
	bare := *j.Request
	bare.Code = nil
	last, err := c.ask(job{Request: &bare, Trail: j.Trail})
	if err == nil && last.Response.NeedsCode {
		return c.ask(j)
	}
	return last, err
}

func (c *child) ask(j job) (last reply, err error) {
	for err = c.in.Encode(j); err == nil && last.Response == nil; {
		var next reply
		if err = c.out.Decode(&next); err == nil {
			next.Ticks = append(last.Ticks, next.Ticks...)
			last = next
		}
	}
	return last, err
}
