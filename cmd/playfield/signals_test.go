//go:build unix

package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// endlessScript prints on every tick, and never ends.
const endlessScript = "def update():\n    print('tick')\n"

// startEndless runs a script in a process group of its own, as a shell would, and returns
// once it has played some ticks. The pipe is its standard output and standard error.
func startEndless(t *testing.T, flags ...string) (*exec.Cmd, io.ReadCloser) {
	t.Helper()
	// A child inherits the signals that its parent ignores, as under nohup, but not those it catches.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP, syscall.SIGINT)
	defer signal.Stop(caught)
	command := exec.CommandContext(t.Context(), "playfield", append([]string{"run", "endless.star"}, flags...)...)
	command.Dir = t.TempDir()
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := os.WriteFile(filepath.Join(command.Dir, "endless.star"), []byte(endlessScript), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := command.StdoutPipe()
	command.Stderr = command.Stdout
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	awaitLine(t, output, "tick\ntick\ntick")
	return command, output
}

func awaitLine(t *testing.T, output io.Reader, want string) {
	t.Helper()
	var seen strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		seen.WriteString(lines.Text() + "\n")
		if strings.Contains(seen.String()[max(seen.Len()-200, 0):], want) {
			return
		}
	}
	t.Fatalf("the output ended without %q", want)
}

// finish waits for the command, and returns the names of the files in its folder.
func finish(t *testing.T, command *exec.Cmd, output io.Reader) string {
	t.Helper()
	_, _ = io.Copy(io.Discard, output) // it may be closed
	if err := command.Wait(); command.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v, want exit status 1", err)
	}
	var names []string
	entries, _ := os.ReadDir(command.Dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

func TestAnInterruptedRunKeepsItsFiles(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{
		"Ctrl-C": syscall.SIGINT, "a closed terminal": syscall.SIGHUP, "a shutdown": syscall.SIGTERM, "a closed pipe": 0,
	} {
		t.Run(name, func(t *testing.T) {
			command, output := startEndless(t, "--record", "r.json", "--dataset", "d.jsonl")
			if signal == 0 {
				_ = output.Close()
			} else if err := syscall.Kill(-command.Process.Pid, signal); err != nil {
				t.Fatal(err)
			}
			if signal == syscall.SIGINT {
				awaitLine(t, output, "finishing d.jsonl")
			}
			if got := finish(t, command, output); got != "d.jsonl endless.star r.json" {
				t.Fatalf("the folder holds %s", got)
			}
			again := filepath.Join(t.TempDir(), "again.jsonl")
			if text, err := exec.CommandContext(t.Context(), "playfield", "replay", filepath.Join(command.Dir, "r.json"), "--dataset", again).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, text)
			}
			got, _ := os.ReadFile(filepath.Join(command.Dir, "d.jsonl"))
			want, _ := os.ReadFile(again)
			if len(want) == 0 || !bytes.Equal(got, want) {
				t.Errorf("the dataset has %d bytes, and the recording's has %d", len(got), len(want))
			}
		})
	}
}

func TestASecondInterruptLeavesNoDraft(t *testing.T) {
	// The recording goes to a pipe with no reader, so the first interrupt cannot finish.
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	full, err := syscall.Open(pipe, syscall.O_RDWR|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = syscall.Close(full) }()
	for err == nil {
		_, err = syscall.Write(full, make([]byte, 512))
	}
	command, output := startEndless(t, "--record", pipe, "--dataset", "d.jsonl")
	for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} { // two of one kind might merge
		if err := command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
	}
	if got := finish(t, command, output); got != "endless.star" {
		t.Errorf("the folder holds %s", got)
	}
}
