//go:build !windows

package cli

import (
	"os"
	"syscall"
)

func alive(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Signal(syscall.Signal(0)) == nil
}

// holdWindow is needed only on Windows. The Terminal of macOS stays open by itself.
func (*App) holdWindow() {}
