//go:build linux && (amd64 || arm64)

package isolate

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"github.com/playfield/playfield/internal/process"
	"github.com/playfield/playfield/internal/process/python"
)

//go:embed confine.py
var confine string

// nobody is the user and group of a bot that root starts. The kernel exempts root from
// RLIMIT_NPROC, and root owns the device files that the sandbox shares with the machine.
const nobody = 65534

// Sandbox starts isolated bots. It is safe for concurrent use.
type Sandbox struct {
	bwrap  string
	python installation
	limits Limits
	asRoot bool
}

// settings are what confine.py is told.
type settings struct {
	Copies    []folderCopy `json:"copies"`
	Dir       string       `json:"dir"`
	User      int          `json:"user"` // to become; 0 to stay the same
	Memory    int64        `json:"memory"`
	Processes int          `json:"processes"`
}

func (s *Sandbox) start(ctx context.Context, module string, command process.Command, folders Folders) (*process.Process, error) {
	layout, err := s.layOut(folders)
	if err != nil {
		return nil, err
	}
	inside := settings{Copies: layout.copies, Dir: cmp.Or(command.Dir, folders.Home), Memory: s.limits.Memory, Processes: s.limits.Processes}
	// There is no --new-session, so that the sandbox's init stays in the process group that is
	// killed when Playfield ends, which ends the whole namespace. confine.py leaves the session.
	args := []string{
		s.bwrap, "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
		"--hostname", "sandbox", "--seccomp", "3", "--info-fd", "4", "--cap-drop", "ALL",
	}
	attributes := &syscall.SysProcAttr{}
	if s.asRoot {
		// A user namespace gives each bot its own count of processes. bubblewrap's would map only root.
		ids := []syscall.SysProcIDMap{{Size: 1}, {ContainerID: nobody, HostID: nobody, Size: 1}}
		attributes = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER, UidMappings: ids, GidMappings: ids, GidMappingsEnableSetgroups: true}
		args = append(args, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_CHOWN")
		inside.User = nobody
	} else {
		args = append(args, "--unshare-user")
		inside.Processes++ // the sandbox's init is the same user's
	}

	filter, err := pipeWith(seccompFilter())
	if err != nil {
		return nil, err
	}
	defer filter.Close()
	info, infoWriter, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer info.Close()

	encoded, _ := json.Marshal(inside) // it is plain data
	command = python.Command(s.python.executable, command)
	command.Args = slices.Concat(args, layout.args(s.limits.Disk), command.Args)
	command.Dir = "/"
	command.Prepare = func(c *exec.Cmd) {
		c.Env = slices.Concat(s.python.env, command.Env, []string{"PLAYFIELD_SANDBOX=" + string(encoded)})
		c.ExtraFiles = []*os.File{filter, infoWriter}
		c.SysProcAttr = attributes
	}
	started, err := process.Start(ctx, command)
	_ = infoWriter.Close()
	if err != nil {
		return nil, err
	}
	if err := python.Load(started, module, confine); err != nil {
		return nil, err
	}
	if err := s.watch(started, info); err != nil {
		started.Close(0)
		return nil, err
	}
	return started, nil
}

// pipeWith returns a file from which the data can be read. It must fit in a pipe's buffer.
func pipeWith(data []byte) (*os.File, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	_, err = writer.Write(data)
	if err = errors.Join(err, writer.Close()); err != nil {
		_ = reader.Close()
		return nil, err
	}
	return reader, nil
}

// watch starts the watchdog of a sandbox. The info is what bubblewrap has written about it.
func (s *Sandbox) watch(started *process.Process, info *os.File) error {
	var sandbox struct {
		Init int `json:"child-pid"`
	}
	if err := json.NewDecoder(info).Decode(&sandbox); err != nil {
		return fmt.Errorf("bubblewrap did not name its process: %w", err)
	}
	w, err := newWatchdog(sandbox.Init, s.limits)
	if err != nil {
		return err
	}
	go w.run(started)
	return nil
}
