package cli

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"
)

func alive(pid int) bool {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(process) }()
	event, _ := windows.WaitForSingleObject(process, 0)
	return event == uint32(windows.WAIT_TIMEOUT)
}

// holdWindow lets an error be read in a console that would close with the program,
// as the one that Explorer opens does.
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
