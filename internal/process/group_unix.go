//go:build unix

package process

import (
	"cmp"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// group is a process group. Its leader is a shell that kills the group when a pipe
// from this process closes, which it does even if this process is killed.
type group struct{ kill func() }

func startInGroup(command *exec.Cmd) (group, error) {
	leaderInput, keepAlive, err := os.Pipe()
	if err != nil {
		return group{}, err
	}
	defer leaderInput.Close()
	leader := exec.Command("/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -9 0")
	leader.Stdin = leaderInput
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := leader.Start(); err != nil {
		_ = keepAlive.Close()
		return group{}, err
	}
	g := group{kill: sync.OnceFunc(func() {
		// The group's number cannot be reused until its leader has been waited for.
		_ = syscall.Kill(-leader.Process.Pid, syscall.SIGKILL)
		_ = keepAlive.Close()
		_ = leader.Wait()
	})}
	command.SysProcAttr = cmp.Or(command.SysProcAttr, &syscall.SysProcAttr{})
	command.SysProcAttr.Setpgid, command.SysProcAttr.Pgid = true, leader.Process.Pid
	if err := command.Start(); err != nil {
		g.kill()
		return group{}, err
	}
	return group{kill: func() {
		_ = command.Process.Kill() // it may have moved to a group of its own
		g.kill()
	}}, nil
}
