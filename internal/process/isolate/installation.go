//go:build linux && (amd64 || arm64)

package isolate

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// systemPaths are the system's programs and libraries, and what the loader needs to find them.
var systemPaths = []string{
	"/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share", "/usr/local/lib", "/usr/local/lib64",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime",
}

// installation is what the sandbox needs of a Python.
type installation struct {
	executable, prefix string
	mounts             mounts
	env                []string
}

// describePython prints the fields that findInstallation reads. sys.path is not among them,
// since PYTHONPATH or a .pth file may put any folder there.
const describePython = `import os, site, sys
user = [site.getuserbase(), site.getusersitepackages()] if site.ENABLE_USER_SITE else ["", ""]
fields = ["", sys.executable, *user, sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix, ""]
sys.stdout.buffer.write(os.fsencode("\0".join(fields)))`

func findInstallation(ctx context.Context, interpreter string) (installation, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	output, err := exec.CommandContext(ctx, interpreter, "-c", describePython).Output()
	if err != nil {
		return installation{}, fmt.Errorf("cannot run %s: %w", interpreter, err)
	}
	fields := strings.Split(string(output), "\x00") // the first and the last hold whatever start-up code prints
	if len(fields) != 9 {
		return installation{}, fmt.Errorf("%s did not say where it is installed", interpreter)
	}
	executable, userBase, userPackages, prefixes := fields[1], fields[2], fields[3], fields[4:8]
	found := installation{executable: executable, prefix: prefixes[0], env: []string{
		"PATH=" + filepath.Dir(executable) + ":/usr/bin:/bin", "HOME=/tmp", "USER=bot", "LANG=C.UTF-8",
	}}
	paths := append([]string{executable}, systemPaths...)
	for _, prefix := range prefixes { // not the whole of it, since it may be a project's folder or ~/.local
		paths = append(paths, filepath.Join(prefix, "lib"), filepath.Join(prefix, "lib64"), filepath.Join(prefix, "pyvenv.cfg"))
	}
	if userBase == "" {
		found.env = append(found.env, "PYTHONNOUSERSITE=1")
	} else {
		found.env = append(found.env, "PYTHONUSERBASE="+userBase)
		paths = append(paths, userPackages)
	}
	found.mounts = found.mounts.with(paths...)
	return found, nil
}
