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
		for _, candidate := range append(within(chosen), chosen) {
			var path string
			if path, err = try(ctx, candidate); err == nil {
				return path, nil
			}
		}
		return "", fmt.Errorf("--python %s: %w", chosen, err)
	}
	names := []string{"python3", "python"}
	if runtime.GOOS == "windows" {
		names = []string{"python", "py", "python3"}
	}
	for _, candidate := range append(append(within(os.Getenv("VIRTUAL_ENV")), within(os.Getenv("CONDA_PREFIX"))...), names...) {
		if path, err := try(ctx, candidate); err == nil {
			return path, nil
		}
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return "", errors.New("no Python 3.8 or newer was found; install it from python.org, or name yours with --python")
}

func within(environment string) []string {
	if environment == "" {
		return nil
	}
	return []string{filepath.Join(environment, "bin", "python"), filepath.Join(environment, "Scripts", "python.exe"), filepath.Join(environment, "python.exe")}
}

// try asks a program where it is. That passes over Windows' stub, which only
// points to the Store, and spares each later start the time of a launcher.
func try(ctx context.Context, name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", errors.New("there is no such program")
	}
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	const mark = "playfield:"
	said, err := exec.CommandContext(ctx, path, "-c",
		"import sys; assert sys.version_info >= (3, 8); sys.stdout.buffer.write(('"+mark+"' + sys.executable).encode())").Output()
	if _, own, found := strings.Cut(string(said), mark); err == nil && found && own != "" {
		return own, nil
	}
	return "", errors.New("this is not Python 3.8 or newer")
}

// boot makes modules of the first line of input, and calls the last one's main.
// The working directory leaves the path first, where a random.py would hide Python's.
const boot = `import sys
sys.path[:] = [p for p in sys.path if p]
import json, types
for name, text in json.loads(sys.stdin.buffer.readline()):
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(text, "<playfield>", "exec"), vars(module))
module.main()`

// Start runs the main function of a module's text, which opens a Channel from
// playfield_host before anything else. The command's Args are replaced.
func Start(ctx context.Context, interpreter, module string, command process.Command) (*process.Process, error) {
	command.Args = []string{interpreter, "-u", "-c", boot}
	command.Env = append(command.Env,
		"PYTHONUTF8=1", "PYTHONIOENCODING=utf-8:backslashreplace", "PYTHONDONTWRITEBYTECODE=1",
		"PYTHONHASHSEED=0", // else a set of strings has another order on each run
		"PYGAME_HIDE_SUPPORT_PROMPT=1", "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy")
	process, err := process.Start(ctx, command)
	if err != nil {
		return nil, err
	}
	defer process.Within(time.Minute, "starting Python")()
	err = process.Send([][2]string{{"playfield_host", host}, {"playfield_main", module}})
	// A site's start-up code may print before the channel is open.
	for line := []byte(nil); err == nil && !bytes.HasSuffix(line, []byte(`"listening"`)); {
		line, err = process.Receive()
	}
	if err != nil {
		process.Close(0)
		return nil, fmt.Errorf("cannot start Python: %w", err)
	}
	return process, nil
}
