// Package python finds the user's Python, and runs Playfield's own modules in it
// with nothing installed and nothing written to the disk.
package python

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/process"
)

//go:embed playfield_host.py
var host string

// Find returns the path of the chosen interpreter, which may be an environment's
// folder. With none chosen it is the active environment's, or else the first on PATH.
func Find(ctx context.Context, chosen string) (string, error) {
	if chosen != "" {
		var err error
		for _, candidate := range append(interpretersIn(chosen), chosen) {
			var path string
			if path, err = probe(ctx, candidate); err == nil {
				return path, nil
			}
		}
		return "", fmt.Errorf("--python %s: %w", chosen, err)
	}
	names := []string{"python3", "python"}
	if runtime.GOOS == "windows" {
		names = []string{"python", "py", "python3"}
	}
	for _, candidate := range append(append(interpretersIn(os.Getenv("VIRTUAL_ENV")), interpretersIn(os.Getenv("CONDA_PREFIX"))...), names...) {
		if path, err := probe(ctx, candidate); err == nil {
			return path, nil
		}
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return "", errors.New("no Python 3.8 or newer was found; install it from python.org, or name yours with --python")
}

// interpretersIn returns the paths at which an environment may have its interpreter.
func interpretersIn(environment string) []string {
	if environment == "" {
		return nil
	}
	return []string{filepath.Join(environment, "bin", "python"), filepath.Join(environment, "Scripts", "python.exe"), filepath.Join(environment, "python.exe")}
}

// probe runs a candidate and returns its sys.executable. That rejects Windows' stub, which only
// opens the Store, and lets later starts bypass a launcher such as py or a pyenv shim.
func probe(ctx context.Context, name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", errors.New("there is no such program")
	}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	const marker = "playfield:"
	output, err := exec.CommandContext(ctx, path, "-c",
		"import sys; assert sys.version_info >= (3, 8); sys.stdout.buffer.write(('"+marker+"' + sys.executable).encode())").Output()
	if _, executable, found := strings.Cut(string(output), marker); err == nil && found && executable != "" {
		return executable, nil
	}
	return "", errors.New("this is not Python 3.8 or newer")
}

// bootstrap reads the source of some modules from the first line of input, and calls the last
// one's main. It first removes the working directory from sys.path, since a user's
// random.py there would shadow the standard module.
const bootstrap = `import sys
sys.path[:] = [p for p in sys.path if p]
import json, types
for name, text in json.loads(sys.stdin.buffer.readline()):
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(text, "<playfield>", "exec"), vars(module))
module.main()`

// Start runs the main function of a module's text, which opens a Channel from
// playfield_host before anything else. The command's Args are replaced.
func Start(ctx context.Context, interpreter, module string, command process.Command) (*process.Process, error) {
	started, err := process.Start(ctx, Command(interpreter, command))
	if err == nil {
		err = Load(started, module)
	}
	if err != nil {
		return nil, err
	}
	return started, nil
}

// Command returns the command for a Python that waits for Load.
func Command(interpreter string, command process.Command) process.Command {
	command.Args = []string{interpreter, "-u", "-c", bootstrap}
	command.Env = append(command.Env,
		"PYTHONUTF8=1", "PYTHONIOENCODING=utf-8:backslashreplace", "PYTHONDONTWRITEBYTECODE=1",
		"PYTHONHASHSEED=0", // else a set of strings has another order on each run
		"PYGAME_HIDE_SUPPORT_PROMPT=1", "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy")
	return command
}

// Load runs a module's main function in a Python that Command started, and waits until its
// channel is open. A prelude is a module that runs first. If Load fails, it closes the process.
func Load(started *process.Process, module string, preludes ...string) error {
	defer started.Within(time.Minute, "starting Python")()
	var modules [][2]string
	for _, prelude := range preludes {
		modules = append(modules, [2]string{"playfield_prelude", prelude})
	}
	err := started.Send(append(modules, [2]string{"playfield_host", host}, [2]string{"playfield_main", module}))
	// Start-up code, such as sitecustomize.py, may print before the channel is open.
	for line := []byte(nil); err == nil && !bytes.HasSuffix(line, []byte(`"listening"`)); {
		line, err = started.Receive()
	}
	if err != nil {
		started.Close(0)
		return fmt.Errorf("cannot start Python: %w", err)
	}
	return nil
}
