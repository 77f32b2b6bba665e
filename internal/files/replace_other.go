//go:build !windows

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// checkReplaceable has nothing to check, since a file that is open can be replaced.
func checkReplaceable(string) error { return nil }

// CopyPermissions gives a file the old one's group, owner and mode, as far as the user's
// rights and the file system allow.
func CopyPermissions(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
	_ = file.Chmod(old.Mode().Perm())
}
