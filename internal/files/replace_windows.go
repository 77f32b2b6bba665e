package files

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// checkReplaceable fails for a file that is read-only, or that a program holds open
// without letting others delete it. Windows replaces neither.
func checkReplaceable(path string) error {
	info := Stat(path)
	if info == nil || !info.Mode().IsRegular() {
		return nil
	}
	if info.Mode()&0o200 == 0 {
		return errors.New("the file is read-only; choose another name")
	}
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.DELETE, shareAll, nil, windows.OPEN_EXISTING, 0, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return errors.New("the file is open in another program; close it there, or choose another name")
	} else if err == nil {
		_ = windows.CloseHandle(handle)
	}
	return nil // Commit deals with any other failure
}

// CopyPermissions does nothing: on Windows a file inherits its folder's permissions.
func CopyPermissions(*os.File, fs.FileInfo) {}
