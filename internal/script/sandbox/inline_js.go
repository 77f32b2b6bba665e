package sandbox

import (
	"sync"

	"github.com/playfield/playfield/internal/script/vm"
)

var (
	mu      sync.Mutex
	machine vm.Machine
)

// SetBusy is called with true as each request begins, and with false as it ends.
var SetBusy = func(bool) {}

// ServeIfChild does nothing, since WebAssembly has no processes.
func ServeIfChild() {}

// Do runs the request in this process. The WebAssembly module's host limits its memory, and
// can terminate it.
func Do(request vm.Request) *vm.Response {
	mu.Lock()
	defer mu.Unlock()
	SetBusy(true)
	defer SetBusy(false)
	return machine.Do(&request)
}
