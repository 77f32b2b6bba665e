//go:build !unix && !windows

package gym

import "errors"

func mapShared(string, int) ([]byte, error) { return nil, errors.ErrUnsupported }
