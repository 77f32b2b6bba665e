package files

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/transform"
)

// Lines visits the lines of a text of any length, as UTF-8, trimmed, and without the
// blank ones. A line is valid only during its visit, and may have at most limit bytes.
// A visit stops the reading, with no error, by returning io.EOF.
func Lines(r io.Reader, limit int, visit func(number int, line []byte) error) error {
	scanner := bufio.NewScanner(transform.NewReader(r, toUTF8()))
	scanner.Buffer(nil, limit)
	scanner.Split(SearchOnce(splitLines, '\n', '\r'))
	number := 1
	for ; scanner.Scan(); number++ {
		if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 {
			if err := visit(number, line); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: the line is longer than the limit of %s", number, Size(int64(limit)))
	}
	return scanner.Err()
}

// ReadLines is Lines for a file. Errors name the file.
func ReadLines(path string, limit int, visit func(number int, line []byte) error) error {
	file, err := open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return Explain(path, Lines(bufio.NewReaderSize(file, 1<<16), limit, visit))
}

// SearchOnce wraps a split function whose lines end at one of some bytes. It remembers how
// far it has searched, so that a long line is not searched anew after each read.
func SearchOnce(split bufio.SplitFunc, ends ...byte) bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && !slices.ContainsFunc(ends, func(end byte) bool { return bytes.IndexByte(data[searched:], end) >= 0 }) {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return split(data, atEOF)
	}
}

// splitLines is bufio.ScanLines that also ends a line at a lone "\r".
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	advance, line, err = bufio.ScanLines(data, atEOF)
	if advance == 0 {
		data = data[:max(len(data)-1, 0)] // a last "\r" may have its "\n" still to come
	} else {
		data = bytes.TrimRight(line, "\r")
	}
	if at := bytes.IndexByte(data, '\r'); at >= 0 {
		return at + 1, data[:at], nil
	}
	return advance, line, err
}
