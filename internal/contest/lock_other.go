//go:build !unix && !windows

package contest

import (
	"errors"
	"os"
)

func lock(*os.File) error { return errors.ErrUnsupported }
