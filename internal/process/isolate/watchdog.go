//go:build linux && (amd64 || arm64)

package isolate

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/playfield/playfield/internal/process"
)

const (
	watchInterval = 50 * time.Millisecond
	bytesPerFile  = 4 << 10 // the disk cap allows one file for each
)

// watchdog enforces the caps for which the kernel offers no limit outside a cgroup, which
// few users may create: the memory of all of a sandbox's processes, and its number of files.
type watchdog struct {
	limits   Limits
	disk     *os.File // the sandbox's root
	proc     *os.Root // its /proc, which lists only its own processes
	maxFiles uint64
}

func newWatchdog(initPID int, limits Limits) (*watchdog, error) {
	// Both are opened before the bot runs, so that it cannot put them out of reach.
	root := fmt.Sprintf("/proc/%d/root", initPID)
	disk, err := os.Open(root)
	if err != nil {
		return nil, err
	}
	proc, err := os.OpenRoot(root + "/proc")
	if err != nil {
		_ = disk.Close()
		return nil, err
	}
	w := &watchdog{limits: limits, disk: disk, proc: proc}
	w.maxFiles = w.files() + uint64(limits.Disk/bytesPerFile)
	return w, nil
}

// run stops the process if it passes a cap, and returns once it has ended.
func (w *watchdog) run(watched *process.Process) {
	defer w.disk.Close()
	defer func() { _ = w.proc.Close() }()
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case <-watched.Exited():
			return
		case <-ticker.C:
			if err := w.check(); err != nil {
				watched.Stop(err)
				return
			}
		}
	}
}

func (w *watchdog) check() error {
	if w.files() > w.maxFiles {
		return fmt.Errorf("%w, which allows %d files", w.limits.diskReached(), w.limits.Disk/bytesPerFile)
	}
	// Resident sizes are quick to read, but count a page once for each process that shares it.
	if w.memory(w.resident) > w.limits.Memory && w.memory(w.proportional) > w.limits.Memory {
		return w.limits.memoryReached()
	}
	return nil
}

func (w *watchdog) files() uint64 {
	var stat unix.Statfs_t
	_ = unix.Fstatfs(int(w.disk.Fd()), &stat) // it cannot fail on an open tmpfs
	return stat.Files - stat.Ffree
}

// memory adds up a measure of each process, given its folder in /proc. One that has just ended counts as 0.
func (w *watchdog) memory(measure func(folder string) (int64, bool)) (total int64) {
	for _, pid := range w.numbered(".") {
		size, ok := measure(pid)
		if !ok { // its first thread has ended, and others may not have
			for _, thread := range w.numbered(pid + "/task") {
				threadSize, _ := measure(pid + "/task/" + thread)
				size = max(size, threadSize)
			}
		}
		total += size
	}
	return total
}

func (w *watchdog) numbered(folder string) []string {
	listing, err := w.proc.Open(folder)
	if err != nil {
		return nil
	}
	defer listing.Close()
	names, _ := listing.Readdirnames(0)
	return slices.DeleteFunc(names, func(name string) bool { return name[0] < '0' || name[0] > '9' })
}

func (w *watchdog) resident(folder string) (int64, bool) {
	return w.sum(folder+"/status", "RssAnon", "RssShmem", "VmSwap", "VmPTE")
}

func (w *watchdog) proportional(folder string) (int64, bool) {
	size, ok := w.sum(folder+"/smaps_rollup", "Pss_Anon", "Pss_Shmem", "SwapPss")
	if !ok { // a process can make that file unreadable
		return w.resident(folder)
	}
	pageTables, _ := w.sum(folder+"/status", "VmPTE")
	return size + pageTables, true
}

// sum adds up lines such as "VmSwap: 12 kB" in a file, and reports whether it has any.
func (w *watchdog) sum(file string, names ...string) (bytes int64, found bool) {
	text, _ := w.proc.ReadFile(file)
	for line := range strings.Lines(string(text)) {
		if name, value, _ := strings.Cut(line, ":"); slices.Contains(names, name) {
			kilobytes, _ := strconv.ParseInt(strings.Trim(value, " \t\nkB"), 10, 64)
			bytes, found = bytes+kilobytes<<10, true
		}
	}
	return bytes, found
}
