package gym

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/windows"
)

// mapShared maps the named file mapping that Python created, which lasts only while a process
// has it open.
func mapShared(name string, size int) ([]byte, error) {
	wide, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return nil, err
	}
	mapping, err := windows.CreateFileMapping(windows.InvalidHandle, nil, windows.PAGE_READWRITE, uint32(size>>32), uint32(size), wide)
	if !errors.Is(err, windows.ERROR_ALREADY_EXISTS) {
		return nil, errors.Join(errors.New("there is no such mapping"), err)
	}
	address, err := windows.MapViewOfFile(mapping, windows.FILE_MAP_WRITE, 0, 0, uintptr(size))
	if err != nil {
		return nil, err
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size), nil
}
