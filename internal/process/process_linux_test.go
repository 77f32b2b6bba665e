package process_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/process"
)

// startWithChild starts a program with a child of its own, which ignores SIGTERM, SIGINT and SIGHUP.
func startWithChild(ctx context.Context) (*process.Process, string) {
	p, err := process.Start(ctx, process.Command{Args: []string{"sh", "-c", "trap '' TERM INT HUP; sleep 99 & echo $$ $!; wait"}, MaxLine: 100})
	if err != nil {
		panic(err)
	}
	pids, _ := p.Receive()
	return p, string(pids)
}

func TestMain(m *testing.M) {
	if os.Getenv("BE_THE_PARENT") != "" {
		p, pids := startWithChild(context.Background())
		fmt.Println(pids)
		_, _ = p.Receive()
	}
	os.Exit(m.Run())
}

func expectGone(t *testing.T, pids string) {
	t.Helper()
	if len(strings.Fields(pids)) != 2 {
		t.Fatalf("the PIDs are %q", pids)
	}
	for pid := range strings.FieldsSeq(pids) {
		for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
			if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err != nil || strings.Contains(string(stat), ") Z ") {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("process %s is still running", pid)
			}
		}
	}
}

func TestClosingOrCancellingEndsAllDescendants(t *testing.T) {
	p, pids := startWithChild(t.Context())
	p.Close(time.Millisecond)
	expectGone(t, pids)

	ctx, cancel := context.WithCancel(t.Context())
	p, pids = startWithChild(ctx)
	defer p.Close(0)
	cancel()
	expectGone(t, pids)
}

func TestKillingTheParentEndsAllDescendants(t *testing.T) {
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "BE_THE_PARENT=1")
	out, _ := parent.StdoutPipe()
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	pids, _ := bufio.NewReader(out).ReadString('\n')
	_ = parent.Process.Kill()
	_ = parent.Wait()
	expectGone(t, pids)
}
