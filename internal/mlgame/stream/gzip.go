package stream

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/playfield/playfield/internal/files"
)

// maxUnpacked is the most that a gzipped file may hold.
const maxUnpacked = 4 << 30

// lines is files.Lines for a file that may be gzipped, whatever its name. One that
// was cut short gives the lines that it has.
func lines(path string, limit int, visit func(number int, line []byte) error) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return files.Lines(path, limit, visit)
	}
	file, err := os.Open(path)
	if err != nil {
		return files.Explain(path, err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return files.Lines(path, limit, visit)
	}
	return files.Explain(path, unpackedLines(unpacked, maxUnpacked, limit, visit))
}

func unpackedLines(unpacked io.Reader, total int64, limit int, visit func(number int, line []byte) error) error {
	limited := &io.LimitedReader{R: unpacked, N: total + 1}
	scanner := bufio.NewScanner(limited)
	scanner.Buffer(nil, limit)
	number := 1
	for ; scanner.Scan() && limited.N > 0; number++ {
		if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 {
			if err := visit(number, line); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	}
	switch err := scanner.Err(); {
	case limited.N == 0:
		return fmt.Errorf("unpacked, it is larger than the limit of %s", files.Size(total))
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("line %d: the line is longer than the limit of %s", number, files.Size(int64(limit)))
	case err != nil && !errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the compressed data is damaged: %w", err)
	}
	return nil
}
