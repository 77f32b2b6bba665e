//go:build !linux

package gym

import "io"

func readiness(io.Reader) func() bool { return nil }
