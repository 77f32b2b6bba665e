// Package files reads the files that people bring, however their editor saved
// them, and writes files whole or not at all.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the content of a file of at most limit bytes. Errors name the
// file.
func Read(path string, limit int64) ([]byte, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("%s: the file is larger than the limit of %s", path, Size(limit))
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1)) // a pipe has no size
	if err != nil {
		return nil, Explain(path, err)
	}
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, nil
}

// open opens a file for reading, and refuses a folder.
func open(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: this is a folder; name a file", path)
	}
	file, err := os.Open(path)
	return file, Explain(path, err)
}

// ReadText is Read and then Text.
func ReadText(path string, limit int64) (string, error) {
	data, err := Read(path, limit)
	if err != nil {
		return "", err
	}
	text, err := Text(data)
	return text, Explain(path, err)
}

// Text decodes UTF-8, or UTF-16 with a byte-order mark, and makes every line end "\n".
func Text(data []byte) (string, error) {
	data, _, err := transform.Bytes(toUTF8(), data)
	if err != nil {
		return "", fmt.Errorf("cannot decode the text (%w); save it as UTF-8", err)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		at := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 })
		return "", notTextError(1 + strings.Count(text[:at], "\n"))
	}
	return text, nil
}

// toUTF8 decodes a text by its byte-order mark, which it drops. Other text passes unchanged.
func toUTF8() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

func notTextError(line int) error {
	return fmt.Errorf("line %d: this is not UTF-8 text, or UTF-16 with a byte-order mark; if it is meant as text, save it as UTF-8", line)
}

// Explain puts the path in front of an error, once, and leaves out the name of
// the system call. It returns nil for nil.
func Explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Size formats a limit in KB or MB.
func Size(bytes int64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%d KB", bytes>>10)
	}
	return fmt.Sprintf("%d MB", bytes>>20)
}

// Stat returns a file's metadata, or nil if it cannot be found.
func Stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}

// Exists reports whether anything is at a path, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsDir reports whether a path leads to a folder.
func IsDir(path string) bool {
	info := Stat(path)
	return info != nil && info.IsDir()
}
