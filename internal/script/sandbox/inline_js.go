package sandbox

import (
	"sync"

	"github.com/playfield/playfield/internal/script/vm"
)

var (
	mu      sync.Mutex
	machine vm.Machine
)

// Mark is called as each request begins and ends.
var Mark = func(bool) {}

// ServeIfChild does nothing, since WebAssembly has no processes.
func ServeIfChild() {}

// Do runs the request here. The host of the module bounds its memory and can end it.
func Do(request vm.Request) *vm.Response {
	mu.Lock()
	defer mu.Unlock()
	Mark(true)
	defer Mark(false)
	return machine.Do(&request)
}
