//go:build !race

package sandbox

import (
	"testing"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/script/vmtest"
)

func TestAHugeAllocationIsRefused(t *testing.T) {
	f := Do(vm.Request{ID: 1, Code: vmtest.Open("x = 1\nx = 'x' * 1000000000").Code}).Fault
	if f == nil || f.Cause != fault.OutOfMemory.Cause || f.Line != 2 {
		t.Errorf("got %v", f)
	}
}
