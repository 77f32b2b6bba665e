package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/script/vmtest"
)

const parentVariable = "PLAYFIELD_TEST_PARENT"

func TestMain(m *testing.M) {
	ServeIfChild()
	if os.Getenv(parentVariable) != "" {
		runAsParent()
	}
	os.Exit(m.Run())
}

// runAsParent prints the process IDs of a stuck child and an idle one, and waits to be killed.
func runAsParent() {
	stuck, _ := startChild()
	waiting, _ := startChild()
	_ = stuck.in.Encode(job{Request: &vm.Request{Code: vmtest.Open("all(range(1, 1000000000000))").Code}, ReportLines: true})
	_ = stuck.out.Decode(new(reply)) // it has reached its line
	fmt.Println(stuck.command.Process.Pid, waiting.command.Process.Pid)
	time.Sleep(time.Minute)
	os.Exit(1)
}

func TestNoChildOutlivesAKilledParent(t *testing.T) {
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), parentVariable+"=1")
	out, err := parent.StdoutPipe()
	if err == nil {
		err = parent.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	var children [2]int
	_, err = fmt.Fscan(out, &children[0], &children[1])
	_ = parent.Process.Kill()
	_ = parent.Wait()
	if err != nil {
		t.Fatal(err)
	}
	deadline := time.Now().Add(20 * time.Second)
	for _, id := range children {
		for ; ; time.Sleep(5 * time.Millisecond) {
			if stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", id)); err != nil || strings.Contains(string(stat), ") Z ") {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("a child lives on: %s", stat)
			}
		}
	}
}

func TestADeadChildIsReplaced(t *testing.T) {
	request := vm.Request{ID: 2, Code: vmtest.Open("WIDTH = 7").Code}
	Do(request)
	idle[len(idle)-1].kill()
	if response := Do(request); response.Fault != nil || response.Info.Width != 7 {
		t.Errorf("got %+v", response)
	}
}
