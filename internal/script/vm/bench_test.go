package vm_test

import (
	"os"
	"testing"

	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/script/vmtest"
)

// BenchmarkSwarm times each request on 500 moving, colliding objects.
func BenchmarkSwarm(b *testing.B) {
	text, err := os.ReadFile("../../../examples/swarm.star")
	if err != nil {
		b.Fatal(err)
	}
	p := vmtest.Play(b, string(text), vmtest.Idle(2)...)
	for _, job := range []struct {
		name    string
		request vm.Request
	}{
		{"Step", vm.Request{Op: vm.Step, Inputs: []vm.Input{{}}}},
		{"Draw", vm.Request{Op: vm.Draw}},
		{"Trace", vm.Request{Op: vm.Step, Inputs: []vm.Input{{}}, Trace: true}},
	} {
		b.Run(job.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				p.Do(job.request)
			}
		})
	}
}
