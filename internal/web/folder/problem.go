package folder

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// cause is a reason why a file cannot be read or saved, which the page words in its language.
type cause string

func (c cause) Error() string { return string(c) }

const (
	errChanged   cause = "changed"   // the file is not the version that the page last saw
	errOtherGame cause = "otherGame" // the page is that of a game that was served here earlier
	errName      cause = "name"
	errMain      cause = "main" // the main script cannot be deleted
	errLink      cause = "link"
	errNotFile   cause = "notFile"
	errTooLarge  cause = "tooLarge"
	errTooMany   cause = "tooMany" // the game's files are past their limits, taken together
	errEncoding  cause = "encoding"
	errReadOnly  cause = "readOnly"
	errDiskFull  cause = "diskFull"
)

// problem has a Cause, or else the system's own words as its Detail.
type problem struct {
	File   string `json:"file"`
	Cause  cause  `json:"cause,omitempty"`
	Detail string `json:"detail,omitempty"`
}

func problemOf(name string, err error) *problem {
	const windowsDiskFull = syscall.Errno(112)
	if known, ok := errors.AsType[cause](err); ok {
		return &problem{File: name, Cause: known}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, windowsDiskFull):
		return &problem{File: name, Cause: errDiskFull}
	case errors.Is(err, syscall.EROFS):
		return &problem{File: name, Cause: errReadOnly}
	}
	return &problem{File: name, Detail: err.Error()}
}
