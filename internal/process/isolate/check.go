//go:build linux && (amd64 || arm64)

package isolate

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/process"
)

const installAdvice = `install version 0.7 or newer, as with "sudo apt install bubblewrap" or "conda install -c conda-forge bubblewrap"`

func newSandbox(ctx context.Context, interpreter string, limits Limits) (*Sandbox, error) {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, fmt.Errorf("%w: bubblewrap is not installed; %s", ErrUnavailable, installAdvice)
	}
	s := &Sandbox{bwrap: bwrap, limits: limits, asRoot: os.Getuid() == 0}
	if s.python, err = findInstallation(ctx, interpreter); err != nil {
		return nil, err
	}
	if err := s.check(ctx); err != nil {
		return nil, withRemedy(err, s.asRoot)
	}
	return s, nil
}

// selfCheck answers with the environment that Python has found, or fails if it cannot read its library.
const selfCheck = `import os, sys
from playfield_host import Channel
def main():
    channel = Channel()
    channel.receive()
    for folder in filter(os.path.isdir, sys.path):
        os.listdir(folder)
    import threading
    threading.Thread().start()
    channel.send(sys.prefix)`

// check runs Python in the sandbox once.
func (s *Sandbox) check(ctx context.Context) error {
	home, err := os.MkdirTemp("", "playfield-check-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(home) }()
	started, err := s.start(ctx, selfCheck, process.Command{MaxLine: 1 << 16}, Folders{Home: home})
	if err != nil {
		return err
	}
	defer started.Close(time.Second)
	defer started.Within(time.Minute, "starting")()
	if err := started.Send("begin"); err != nil {
		return err
	}
	answer, err := started.Receive()
	if err != nil {
		return s.Explain(err)
	}
	var prefix string
	if json.Unmarshal(answer, &prefix) != nil || prefix != s.python.prefix {
		return fmt.Errorf("in the sandbox, Python uses the environment %s and not %s", answer, s.python.prefix)
	}
	return nil
}

// namespacesRefused matches bubblewrap's errors, and Go's, for a namespace that the system does not allow.
var namespacesRefused = regexp.MustCompile(`(?i)bwrap: .*(namespace|uid map|RTM_NEW|not permitted|make / slave)|^cannot start [^\n]*(not permitted|permission|no space)`)

// withRemedy adds what to do to the error of a failed check.
func withRemedy(err error, asRoot bool) error {
	switch text := err.Error(); {
	case strings.Contains(text, "bwrap: Unknown option"):
		return fmt.Errorf("%w: this bubblewrap is too old; %s", ErrUnavailable, installAdvice)
	case namespacesRefused.MatchString(text):
		return fmt.Errorf("%w: the system does not let bubblewrap use namespaces: %w\n"+
			"On Ubuntu 24.04 or newer, AppArmor forbids them; allow them until the next restart with: "+
			"sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\n"+
			"Elsewhere, check that the sysctl user.max_user_namespaces is not 0. In a container, run the contest outside it", ErrUnavailable, err)
	case asRoot && strings.Contains(text, "PermissionError"):
		return fmt.Errorf("root's bots run as the user nobody, who cannot read this Python; use another, or an ordinary account: %w", err)
	}
	return fmt.Errorf("this Python does not work in the sandbox: %w", err)
}
