package interp_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// timer calls a program's function run each time that it reads a line, and prints the nanoseconds that took.
const timer = `
import runpy, sys, time
run = runpy.run_path(sys.argv[1])["run"]
for _ in sys.stdin:
    began = time.perf_counter_ns()
    run()
    print(time.perf_counter_ns() - began, flush=True)
`

// BenchmarkPrograms runs each program here and in python3, interleaved. It reports the median of our speed as a multiple of CPython's.
func BenchmarkPrograms(b *testing.B) {
	paths, _ := filepath.Glob("testdata/bench/*.py")
	for _, path := range paths {
		b.Run(strings.TrimSuffix(filepath.Base(path), ".py"), func(b *testing.B) {
			source, err := os.ReadFile(path)
			if err != nil {
				b.Fatal(err)
			}
			p, timeCPython := start(b, string(source)), startTimer(b, path)
			var ratios []float64
			for b.Loop() {
				began := time.Now()
				p.call("run")
				ours := time.Since(began)
				b.StopTimer()
				ratios = append(ratios, float64(timeCPython())/float64(ours))
				b.StartTimer()
			}
			slices.Sort(ratios)
			b.ReportMetric(ratios[len(ratios)/2], "x-CPython")
		})
	}
}

func startTimer(b *testing.B, path string) func() time.Duration {
	command := exec.CommandContext(b.Context(), "python3", "-B", "-c", timer, path)
	command.Stderr = os.Stderr
	requests, _ := command.StdinPipe()
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = command.Wait() }) // the context has killed it
	answers := bufio.NewReader(output)
	return func() (took time.Duration) {
		fmt.Fprintln(requests)
		if _, err := fmt.Fscanln(answers, &took); err != nil {
			b.Fatal(err)
		}
		return took
	}
}
