//go:build !race

package script

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

const (
	cappedVariable = "PLAYFIELD_TEST_RUNAWAY"
	memoryCap      = 512 << 20
)

// Each script runs in a process of its own, which the system refuses more memory than the cap.
func TestRunawayScriptsAreStoppedAtTheirLineUnderAMemoryCap(t *testing.T) {
	for _, r := range runaways {
		switch os.Getenv(cappedVariable) {
		case r.name:
			if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}); err != nil {
				t.Fatal(err)
			}
			r.check(t)
		case "":
			child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
			child.Env = append(os.Environ(), cappedVariable+"="+r.name)
			if output, err := child.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%.1000s", r.name, err, output)
			} else if peak := child.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10; peak > memoryCap {
				t.Errorf("%s takes %d MB", r.name, peak>>20)
			} else {
				t.Logf("%s takes %d MB", r.name, peak>>20)
			}
		}
	}
}
