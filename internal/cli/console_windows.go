package cli

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"
)

// holdWindow waits for Enter if the console would close with the program, as the one
// that Explorer opens does, so that an error can be read.
func (a *App) holdWindow() {
	var mode uint32
	if windows.GetConsoleMode(windows.Stdin, &mode) != nil || windows.GetConsoleMode(windows.Stderr, &mode) != nil {
		return
	}
	var sharing [2]uint32
	list := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")
	if count, _, _ := list.Call(uintptr(unsafe.Pointer(&sharing[0])), uintptr(len(sharing))); count == 1 {
		fmt.Fprintln(a.Stderr, "Press Enter to close this window.")
		_, _ = fmt.Scanln()
	}
}
