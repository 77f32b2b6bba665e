//go:build !race

package script

import (
	"cmp"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

const (
	cappedVariable = "PLAYFIELD_TEST_RUNAWAY"
	memoryCap      = 512 << 20
	timeCap        = 2 * time.Second // of the processor's time
	// slowdownCap is for a slow or busy computer: a script may take this many times as long as a plain endless loop.
	slowdownCap = 6
)

// Each script runs in a process of its own, which the system refuses more memory than the cap.
func TestRunawayScriptsAreStoppedAtTheirLineUnderAMemoryCap(t *testing.T) {
	var plainLoop time.Duration // what the first script takes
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
				continue
			}
			took, peak := child.ProcessState.UserTime(), child.ProcessState.SysUsage().(*syscall.Rusage).Maxrss<<10
			plainLoop = cmp.Or(plainLoop, took)
			report := t.Logf
			if peak > memoryCap || took > max(timeCap, slowdownCap*plainLoop) {
				report = t.Errorf
			}
			report("%s takes %v and %d MB", r.name, took, peak>>20)
		}
	}
}
