//go:build !unix && !windows

package gym

import "errors"

func share(string, int) ([]byte, error) { return nil, errors.ErrUnsupported }
