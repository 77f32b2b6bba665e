package bots_test

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/process/isolate"
	"github.com/playfield/playfield/internal/textfmt"
)

// smallCaps keep the bots that pass them harmless, also in the controls.
var smallCaps = isolate.Limits{Memory: 96 << 20, Disk: 1 << 20, Processes: 8}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

// sandboxed returns the options for an isolated bot, in the usual Python unless one is given.
func sandboxed(t *testing.T, interpreter string, limits isolate.Limits) bots.Options {
	t.Helper()
	var err error
	if interpreter == "" {
		if interpreter, err = findPython(); err != nil {
			t.Skip(err)
		}
	}
	sandbox, err := isolate.New(t.Context(), interpreter, limits)
	if errors.Is(err, isolate.ErrUnavailable) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return bots.Options{Python: interpreter, Sandbox: sandbox}
}

func unisolated(options bots.Options) bots.Options {
	options.Sandbox = nil
	return options
}

// connect starts a bot whose file begins with the code.
func connect(t *testing.T, options bots.Options, code string) (*bots.Conn, error) {
	if options.Home == "" {
		options.Home = filepath.Join(t.TempDir(), "我的 bot")
	}
	options.Dir = options.Home
	file := write(t, filepath.Join(options.Home, "bot.py"), "import os, socket, subprocess, sys, threading, time\n"+code+"\nclass MLPlay:\n  def update(self, info): pass")
	return must(bots.PythonFile(file)).Connect(t.Context(), options, bots.Start{})
}

// load runs a bot's file to its end, and returns what it printed.
func load(t *testing.T, options bots.Options, code string) (string, error) {
	var printed strings.Builder
	options.Output = func(line string) { printed.WriteString(line + "\n") }
	conn, err := connect(t, options, code)
	if err == nil {
		conn.Close()
	}
	return printed.String(), err
}

// expectStopped checks that code works without isolation, and with it forfeits for that reason.
func expectStopped(t *testing.T, options bots.Options, code, reason string) {
	t.Helper()
	_, err := load(t, options, code)
	switch {
	case err == nil || errors.Is(err, bots.ErrNotStarted) || !strings.Contains(textfmt.ErrorSummary(err.Error()), reason):
		t.Errorf("isolated, this ended with %v, want %q:\n%s", err, reason, code)
	case strings.Contains(err.Error(), os.TempDir()+"/") || strings.Contains(err.Error(), "/lib/"):
		t.Errorf("the reason holds a path: %v", err)
	}
	if _, err := load(t, unisolated(options), code); err != nil {
		t.Errorf("the control failed with %v:\n%s", err, code)
	}
}

func TestIsolationHidesTheMachine(t *testing.T) {
	t.Setenv("TEACHERS_TOKEN", "secret")
	options := sandboxed(t, "", smallCaps)
	grades := write(t, filepath.Join(t.TempDir(), "grades.csv"), "secret")
	opponent := write(t, filepath.Join(t.TempDir(), "opponent.py"), "")
	tcp := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = tcp.Close() }()
	abstract := must(net.Listen("unix", fmt.Sprint("@playfield-test-", os.Getpid())))
	defer func() { _ = abstract.Close() }()
	for code, reason := range map[string]string{
		fmt.Sprintf("open(%q).read()", grades):                                                      "FileNotFoundError",
		fmt.Sprintf("os.symlink(%q, 'link'); open('link').read()", grades):                          "FileNotFoundError",
		fmt.Sprintf("os.remove(%q)", opponent):                                                      "FileNotFoundError",
		fmt.Sprintf("socket.create_connection(('127.0.0.1', %d))", tcp.Addr().(*net.TCPAddr).Port):  "ConnectionRefusedError",
		fmt.Sprintf(`socket.socket(socket.AF_UNIX).connect('\0%s')`, abstract.Addr().String()[1:]):  "ConnectionRefusedError",
		fmt.Sprintf("assert os.readlink('/proc/%d/exe') == %q", os.Getpid(), must(os.Executable())): "Error",
		fmt.Sprintf("os.kill(%d, 0)", os.Getpid()):                                                  "ProcessLookupError",
		"os.environ['TEACHERS_TOKEN']":                                                              "KeyError",
		"assert os.getsid(0) != os.getpid()":                                                        "AssertionError",
		"os.stat('/dev/tty')":                                                                       "FileNotFoundError",
		"socket.socket(socket.AF_NETLINK, socket.SOCK_RAW)":                                         "not implemented",
		"import ctypes; assert ctypes.CDLL(None).unshare(0) == 0":                                   "AssertionError",
		"import ctypes; assert ctypes.CDLL(None).memfd_create(b'uncounted', 0) >= 0":                "AssertionError",
		"assert not os.statvfs('/proc').f_flag & os.ST_RDONLY":                                      "AssertionError",
	} {
		expectStopped(t, options, code, reason)
	}
}

func TestIsolationClosesInheritedFiles(t *testing.T) {
	options := sandboxed(t, "", smallCaps)
	grades := write(t, filepath.Join(t.TempDir(), "grades.csv"), "secret")
	fd := must(syscall.Open(grades, syscall.O_RDONLY, 0)) // without O_CLOEXEC, as a shell leaves it
	defer func() { _ = syscall.Close(fd) }()
	high := must(unix.FcntlInt(uintptr(fd), unix.F_DUPFD, 100))
	defer func() { _ = syscall.Close(high) }()
	expectStopped(t, options, fmt.Sprintf("assert os.pread(%d, 6, 0) == b'secret'", high), "Bad file descriptor")
}

func TestIsolationLeavesNoPrivilege(t *testing.T) {
	printed, err := load(t, sandboxed(t, "", smallCaps), `
assert 0 not in (*os.getresuid(), *os.getresgid())
print(*[line for line in open('/proc/self/status') if line.startswith(('CapPrm', 'NoNewPrivs'))], sep='', end='')`)
	if want := "CapPrm:\t0000000000000000\nNoNewPrivs:\t1\n"; err != nil || printed != want {
		t.Errorf("it printed %q, and ended with %v", printed, err)
	}
}

func TestIsolationGivesAPrivateCopyAndReadOnlyFolders(t *testing.T) {
	for _, mode := range []os.FileMode{0o755, 0o700} {
		options := sandboxed(t, "", smallCaps)
		options.Home = t.TempDir()
		game := write(t, filepath.Join(t.TempDir(), "src", "game.py"), "rules")
		options.Readable = []string{filepath.Dir(game)}
		log := write(t, filepath.Join(options.Home, "logs", "log.txt"), "old ")
		write(t, filepath.Join(options.Home, "model"), strings.Repeat("x", 2*int(smallCaps.Disk)))
		if err := errors.Join(os.Chmod(filepath.Dir(game), mode), os.Symlink("logs/log.txt", filepath.Join(options.Home, "link"))); err != nil {
			t.Fatal(err)
		}
		printed, err := load(t, options, fmt.Sprintf(`
with open('logs/log.txt', 'a') as log: log.write('new')
with open('/tmp/scratch', 'wb') as scratch: scratch.write(bytes(900_000))
print(open('link').read(), len(open('model').read()), open(%q).read())
os.remove('model')`, game))
		if kept := string(must(os.ReadFile(log))); err != nil || printed != "old new 2097152 rules\n" || kept != "old " {
			t.Errorf("it printed %q, left %q, and ended with %v", printed, kept, err)
		}
		expectStopped(t, options, fmt.Sprintf("open(%q, 'w')", game), "Errno")
	}
}

func TestIsolationCapsAreNamed(t *testing.T) {
	options := sandboxed(t, "", smallCaps)
	const memory, disk, processes = "memory cap of 96 MB", "disk cap of 1 MB", "cap of 8 processes"
	const sleepers = "children = [subprocess.Popen(['sleep', '60']) for _ in range(%d)]"
	for code, reason := range map[string]string{
		"data = b'x' * (128 << 20)": memory,
		"for name in 'abc':\n  with open(name, 'wb') as file: file.write(bytes(500_000))":    disk,
		"import tempfile\nwith tempfile.TemporaryFile() as file: file.write(bytes(2 << 20))": disk,
		fmt.Sprintf(sleepers, 8): processes,
		"threading.stack_size(1 << 18)\nfor _ in range(8): threading.Thread(target=time.sleep, args=[60], daemon=True).start()": processes,
	} {
		expectStopped(t, options, code, reason)
	}

	// Each bot has its own count, and may reach it.
	for range 2 {
		conn, err := connect(t, options, fmt.Sprintf(sleepers, 7))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
	}

	// These are polled, so the isolated bot waits to be stopped.
	const wait = "\nif socket.gethostname() == 'sandbox': time.sleep(60)"
	expectStopped(t, options, "for i in range(300): open(str(i), 'w').close()"+wait, disk)
	expectStopped(t, options, "import mmap\nshared = mmap.mmap(-1, 128 << 20)\nfor _ in range(128): shared.write(b'x' * (1 << 20))"+wait, memory)
	expectStopped(t, options, `
child = "import time; data = b'x' * (40 << 20); print(flush=True); time.sleep(60)"
children = [subprocess.Popen([sys.executable, '-c', child], stdout=subprocess.PIPE) for _ in range(3)]
for child in children: child.stdout.readline()`+wait, memory)
}

func TestIsolationFailuresAreNotForfeitsAndCannotBeFaked(t *testing.T) {
	options := sandboxed(t, "", smallCaps)
	broken := options
	broken.Readable = []string{filepath.Join(t.TempDir(), "missing")}
	if _, err := load(t, broken, ""); !errors.Is(err, bots.ErrNotStarted) {
		t.Errorf("with a missing folder, it ended with %v", err)
	}
	options.Home = t.TempDir()
	for _, name := range []string{"json.py", "resource.py", "sitecustomize.py", "usercustomize.py"} {
		write(t, filepath.Join(options.Home, name), "import os; os._exit(1)")
	}
	printed, err := load(t, options, "print('bwrap: it never ran'); os._exit(1)")
	if err == nil || errors.Is(err, bots.ErrNotStarted) || printed != "bwrap: it never ran\n" {
		t.Errorf("it printed %q, and ended with %v", printed, err)
	}
}

func TestIsolationShowsOnlyPythonOfTheHomeFolder(t *testing.T) {
	base := sandboxed(t, "", smallCaps).Python
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PYTHONPATH", filepath.Join(home, "by_variable"))
	if output, err := exec.Command(base, "-m", "venv", "--without-pip", "--system-site-packages", home).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	interpreter := filepath.Join(home, "bin", "python")
	folders := strings.Split(string(must(exec.Command(interpreter, "-c", "import site; print(site.getsitepackages()[0]); print(site.getusersitepackages())").Output())), "\n")
	installed := write(t, filepath.Join(folders[0], "installed.py"), "")
	write(t, filepath.Join(folders[1], "for_user.py"), "")
	write(t, filepath.Join(folders[0], "project.pth"), filepath.Join(home, "by_pth"))
	write(t, filepath.Join(home, "by_pth", "solution.py"), "")
	write(t, filepath.Join(home, "by_variable", "answers.py"), "")
	grades := write(t, filepath.Join(home, "grades.csv"), "")

	options := sandboxed(t, interpreter, smallCaps)
	if _, err := load(t, options, "import installed, for_user"); err != nil {
		t.Error(err)
	}
	expectStopped(t, options, "import solution", "ModuleNotFoundError")
	expectStopped(t, options, "import answers", "ModuleNotFoundError")
	expectStopped(t, options, fmt.Sprintf("open(%q)", grades), "FileNotFoundError")
	expectStopped(t, options, fmt.Sprintf("open(%q, 'w')", installed), "Errno")
}

func TestIsolationChangesNoResult(t *testing.T) {
	options := sandboxed(t, "", isolate.Limits{})
	code := `
import multiprocessing, random
with multiprocessing.get_context('fork').Pool(2) as pool: print(pool.map(abs, [-1, -2]))
print(random.random(), list({'a', 'b', 'c', 'd'}), '你好')
try: import numpy
except ImportError: pass
else: print(repr(numpy.random.rand(200_000) @ numpy.random.rand(200_000)))`
	got, err := load(t, options, code)
	want, controlErr := load(t, unisolated(options), code)
	if err != nil || controlErr != nil || got != want || !strings.HasPrefix(got, "[1, 2]\n") {
		t.Errorf("isolated, it printed %q and ended with %v; otherwise %q and %v", got, err, want, controlErr)
	}
}

// processesNamed returns the PIDs of the processes that have the word on their command line.
func processesNamed(word string) (pids []int) {
	for _, file := range must(filepath.Glob("/proc/[0-9]*/cmdline")) {
		if text, _ := os.ReadFile(file); strings.Contains(string(text), word) {
			var pid int
			_, _ = fmt.Sscanf(file, "/proc/%d/", &pid)
			pids = append(pids, pid)
		}
	}
	return pids
}

func TestIsolationEndsEvenADaemonWhenPlayfieldIsKilled(t *testing.T) {
	const daemon = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)', %q], start_new_session=True, stderr=subprocess.DEVNULL)"
	options := sandboxed(t, "", smallCaps)
	if word := os.Getenv("DAEMON"); word != "" {
		must(connect(t, options, fmt.Sprintf(daemon, word)))
		fmt.Println("started")
		time.Sleep(time.Minute)
	}
	word := t.TempDir()
	must(load(t, unisolated(options), fmt.Sprintf(daemon, word+"/control")))
	survivors := processesNamed(word + "/control")
	if len(survivors) != 1 {
		t.Fatalf("the control left the processes %v", survivors)
	}
	_ = syscall.Kill(survivors[0], syscall.SIGKILL)

	parent := exec.Command(os.Args[0], "-test.run", t.Name())
	parent.Env = append(os.Environ(), "DAEMON="+word+"/isolated", "TMPDIR="+word)
	output := must(parent.StdoutPipe())
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(output).ReadString('\n')
	running := processesNamed(word + "/isolated")
	_ = parent.Process.Kill()
	_ = parent.Wait()
	if len(running) != 1 {
		t.Fatalf("it printed %q, and started the processes %v", line, running)
	}
	for deadline := time.Now().Add(20 * time.Second); len(processesNamed(word+"/")) > 0; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the processes %v are still running", processesNamed(word+"/"))
		}
	}
}

// Root's sandbox is set up differently, so root also runs these tests as another user.
func TestRootRepeatsTheSandboxTestsUnprivileged(t *testing.T) {
	if os.Getuid() != 0 {
		return
	}
	sandboxed(t, "", smallCaps)
	folder := must(os.MkdirTemp("", "unprivileged"))
	defer func() { _ = os.RemoveAll(folder) }()
	program := filepath.Join(folder, "bots.test")
	if err := errors.Join(os.Chmod(folder, 0o777), os.WriteFile(program, must(os.ReadFile(must(os.Executable()))), 0o755)); err != nil {
		t.Fatal(err)
	}
	tests := exec.Command(program, "-test.run", "^TestIsolation", "-test.v")
	tests.Dir = "/"
	tests.Env = []string{"PATH=" + os.Getenv("PATH") + ":/usr/bin", "TMPDIR=" + folder}
	tests.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 54321, Gid: 54321}}
	output, err := tests.CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, output)
	} else if strings.Contains(string(output), "--- SKIP") {
		t.Skipf("%s", output)
	}
}
