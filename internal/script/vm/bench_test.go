package vm_test

import (
	"os"
	"testing"

	"github.com/playfield/playfield/internal/script/vmtest"
)

// BenchmarkSwarm times each operation on 500 moving, colliding objects.
func BenchmarkSwarm(b *testing.B) {
	text, err := os.ReadFile("../../../examples/swarm.star")
	if err != nil {
		b.Fatal(err)
	}
	p := vmtest.Play(b, string(text), vmtest.Idle(2)...)
	m, idle := p.Machine, p.Read(vmtest.Input{})
	snapshot := m.Snapshot()
	for _, job := range []struct {
		name string
		run  func()
	}{
		{"Step", func() { _ = m.Step(idle) }},
		{"Draw", func() { m.Paint() }},
		{"Trace", func() { m.TraceStep(idle) }},
		{"Snapshot", func() { m.Snapshot() }},
		{"Restore", func() { snapshot.Restore() }},
		{"Observe", func() { _, _ = m.Observe(0) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				job.run()
			}
		})
	}
}
