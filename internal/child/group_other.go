//go:build !unix && !windows

package child

import (
	"errors"
	"os/exec"
)

type group struct{ kill func() }

func startInGroup(*exec.Cmd) (group, error) { return group{}, errors.ErrUnsupported }
