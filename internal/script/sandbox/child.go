//go:build !js

package sandbox

import (
	"bufio"
	"encoding/gob"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/playfield/playfield/internal/script/vm"
)

const (
	childVariable = "PLAYFIELD_SANDBOX"

	// A child exits when its heap exceeds heapLimit. The operating system refuses it memory
	// beyond hardLimit, which stops one huge allocation before the memory is used.
	heapLimit  = 256 << 20
	hardLimit  = 640 << 20
	exitMemory = 86
)

// The parent sends a job, and the child sends replies. Any number of them carry a completed
// tick, or the line about to run if the job sets ReportLines. The last carries the response.
type (
	job struct {
		Request     *vm.Request
		ReportLines bool
	}
	reply struct {
		File     string
		Line     int
		Ticks    []vm.Tick
		Response *vm.Response
	}
)

// ServeIfChild never returns in a process that was started as a sandbox. Every
// program that runs scripts, tests included, calls it before anything else.
func ServeIfChild() {
	if os.Getenv(childVariable) == "" {
		return
	}
	// These reach the whole process group. The parent handles them, and its exit closes the pipe.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	runtime.GOMAXPROCS(2)
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(heapLimit * 3 / 4)
	debug.SetMaxStack(heapLimit / 4)
	capMemory(hardLimit)
	var busyPolls atomic.Int32 // 1 + the watchdog's polls during this job; 0 while idle
	go watchdog(&busyPolls)

	in := gob.NewDecoder(bufio.NewReaderSize(os.Stdin, 1<<16))
	out := gob.NewEncoder(os.Stdout)
	send := func(r reply) {
		if out.Encode(r) != nil {
			os.Exit(0)
		}
	}
	reportLine := func(file string, line int) { send(reply{File: file, Line: line}) }
	machine := vm.Machine{OnTick: func(tick vm.Tick) { send(reply{Ticks: []vm.Tick{tick}}) }}
	send(reply{}) // tell the parent that the child is ready
	for {
		var j job
		if in.Decode(&j) != nil {
			os.Exit(0)
		}
		machine.OnLine = nil
		if j.ReportLines {
			machine.OnLine = reportLine
		}
		busyPolls.Store(1)
		response := machine.Do(j.Request)
		busyPolls.Store(0)
		send(reply{Response: response})
	}
}

// watchdog exits a busy child that exceeds heapLimit, or whose parent has exited. On Windows
// an orphan's parent ID never changes, so it also exits once a job has run for twice as long
// as the parent would wait.
func watchdog(busyPolls *atomic.Int32) {
	const pollInterval = 10 * time.Millisecond
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	parent := os.Getppid()
	for range time.Tick(pollInterval) {
		polls := busyPolls.Load()
		if polls == 0 || !busyPolls.CompareAndSwap(polls, polls+1) {
			continue
		}
		metrics.Read(heap)
		if heap[0].Value.Uint64() > heapLimit {
			os.Exit(exitMemory)
		}
		if os.Getppid() != parent || time.Duration(polls)*pollInterval > 2*replyTimeout {
			os.Exit(1)
		}
	}
}
