//go:build linux && (amd64 || arm64)

package isolate

import (
	"encoding/binary"
	"runtime"

	"golang.org/x/sys/unix"
)

// refusedCalls fail as if the kernel lacked them, so that libraries fall back to other means.
var refusedCalls = []uint32{
	// A user namespace would let a bot mount a tmpfs with no cap. A filter cannot read clone3's flags.
	unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_CLONE3,
	// These hold memory that no process is charged for.
	unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET, unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_MQ_OPEN,
	// These would reach the sandbox's init.
	unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD,
	// The user's keyrings and the kernel's log belong to no namespace.
	unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_SYSLOG,
	// These are large parts of the kernel that no bot needs.
	unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD, unix.SYS_IO_URING_SETUP,
}

// seccompFilter returns the classic BPF program that bubblewrap installs.
func seccompFilter() []byte {
	const number, architecture, firstArgument = 0, 4, 16 // offsets in struct seccomp_data
	const x32Calls = 1 << 30
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	jump := func(test uint16, value uint32, skipIfTrue, skipIfFalse uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jt: skipIfTrue, Jf: skipIfFalse}
	}
	allow := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW}
	refuse := unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}
	native := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]

	program := []unix.SockFilter{
		load(architecture), jump(unix.BPF_JEQ, native, 1, 0), refuse, // other ABIs number their calls differently
		load(number), jump(unix.BPF_JGE, x32Calls, 0, 1), refuse,
	}
	for _, call := range refusedCalls {
		program = append(program, jump(unix.BPF_JEQ, call, 0, 1), refuse)
	}
	program = append(program,
		jump(unix.BPF_JEQ, unix.SYS_CLONE, 0, 4),
		load(firstArgument), jump(unix.BPF_JSET, unix.CLONE_NEWUSER, 0, 1), refuse, allow,
		// A network namespace does not confine every family of sockets; vsock is one that it leaves.
		jump(unix.BPF_JEQ, unix.SYS_SOCKET, 0, 5),
		load(firstArgument), jump(unix.BPF_JEQ, unix.AF_UNIX, 3, 0), jump(unix.BPF_JEQ, unix.AF_INET, 2, 0), jump(unix.BPF_JEQ, unix.AF_INET6, 1, 0), refuse,
		allow,
	)
	encoded, _ := binary.Append(nil, binary.NativeEndian, program) // its type has a fixed size
	return encoded
}
