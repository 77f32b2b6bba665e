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
	"time"

	"github.com/playfield/playfield/internal/script/vm"
)

const (
	childVariable = "PLAYFIELD_SANDBOX"

	// A child ends itself at heapLimit. The system refuses it memory at hardLimit,
	// which catches one huge request before it is used.
	heapLimit  = 256 << 20
	hardLimit  = 640 << 20
	exitMemory = 86
)

// job goes to a child, and reply comes back: any number with a tick, or with
// a place if the job asks for a trail, and then one with a response.
type (
	job struct {
		Request *vm.Request
		Trail   bool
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
	signal.Ignore(os.Interrupt) // Ctrl-C is the parent's to handle; its end closes the pipe
	runtime.GOMAXPROCS(2)
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(heapLimit * 3 / 4)
	debug.SetMaxStack(heapLimit / 4)
	capMemory(hardLimit)
	var busyFor atomic.Int32 // in beats; 0 while idle
	go guard(&busyFor)

	in, out := gob.NewDecoder(bufio.NewReaderSize(os.Stdin, 1<<16)), gob.NewEncoder(os.Stdout)
	send := func(r reply) {
		if out.Encode(r) != nil {
			os.Exit(0)
		}
	}
	trail := func(file string, line int) { send(reply{File: file, Line: line}) }
	machine := vm.Machine{Early: func(tick vm.Tick) { send(reply{Ticks: []vm.Tick{tick}}) }}
	send(reply{}) // it is ready
	for {
		var j job
		if in.Decode(&j) != nil {
			os.Exit(0)
		}
		if machine.Breadcrumb = nil; j.Trail {
			machine.Breadcrumb = trail
		}
		busyFor.Store(1)
		response := machine.Do(j.Request)
		busyFor.Store(0)
		send(reply{Response: response})
	}
}

// guard ends a busy child that is past its memory, or whose parent has gone. Windows
// never changes the parent's ID, so there it goes by how long the parent would wait.
func guard(busyFor *atomic.Int32) {
	const beat = 10 * time.Millisecond
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	parent := os.Getppid()
	for range time.Tick(beat) {
		beats := busyFor.Load()
		if beats == 0 || !busyFor.CompareAndSwap(beats, beats+1) {
			continue
		}
		if metrics.Read(heap); heap[0].Value.Uint64() > heapLimit {
			os.Exit(exitMemory)
		}
		if os.Getppid() != parent || time.Duration(beats)*beat > 2*patience {
			os.Exit(1)
		}
	}
}
