// Package usage marks the errors that are mistakes in a command's arguments, as
// opposed to failures of the work. The command line exits with status 2 for them.
package usage

import (
	"errors"
	"fmt"
)

type usageError struct{ error }

// Errorf returns a usage error, formatted as by fmt.Errorf.
func Errorf(format string, args ...any) error { return Mark(fmt.Errorf(format, args...)) }

// Mark returns a usage error with the text of err, or nil for nil.
func Mark(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// Is reports whether err is a usage error, or wraps one.
func Is(err error) bool {
	_, is := errors.AsType[usageError](err)
	return is
}
