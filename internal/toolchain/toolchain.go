// Package toolchain runs the user's Go, and finds the source that this program
// was built from.
package toolchain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// ErrMissing is the error where there is no Go. Callers say what they needed it for.
var ErrMissing = errors.New("there is no go command on PATH; install Go from https://go.dev/dl/")

// Go is a way to run the go command. The zero value runs it in the current folder.
type Go struct {
	Dir string
	Env []string // on top of the user's
	// Progress, if set, also gets the command's standard error as it is written.
	Progress io.Writer
}

// Run returns a command's standard output, trimmed. Its error holds the command's standard error.
func (g Go) Run(ctx context.Context, args ...string) (string, error) {
	program, err := exec.LookPath("go")
	if err != nil {
		return "", ErrMissing
	}
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = g.Dir
	command.Stderr = &stderr
	command.Env = append(command.Environ(), g.Env...)
	if g.Progress != nil {
		command.Stderr = io.MultiWriter(&stderr, g.Progress)
	}
	output, err := command.Output()
	if ctx.Err() != nil {
		err = ctx.Err()
	} else if err != nil {
		err = fmt.Errorf("go %s failed (%w):\n%s", args[0], err, errorLines(stderr.String()))
	}
	return strings.TrimSpace(string(output)), err
}

// errorLines leaves out the lines that only name a package or a download.
func errorLines(stderr string) string {
	var kept strings.Builder
	for line := range strings.Lines(stderr) {
		if strings.Contains(line, " ") && !strings.HasPrefix(line, "go: downloading") {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
