//go:build !unix && !windows

package process

import (
	"errors"
	"os/exec"
)

type group struct{ kill func() }

func startInGroup(*exec.Cmd) (group, error) { return group{}, errors.ErrUnsupported }
