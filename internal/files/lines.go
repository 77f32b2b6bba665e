package files

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/transform"
)

// Lines visits the lines of a text file of any length, as UTF-8, trimmed, and
// without the blank ones. A line is valid only during its visit, and may have at
// most limit bytes. A visit stops the reading with io.EOF. Errors name the file.
func Lines(path string, limit int, visit func(number int, line []byte) error) error {
	file, err := open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	buffered := bufio.NewReaderSize(file, 1<<16)
	start, _ := buffered.Peek(2) // a fault comes again below
	scanner := bufio.NewScanner(transform.NewReader(buffered, decoder(start)))
	scanner.Buffer(make([]byte, 1<<16), limit)
	scanner.Split(splitLines)
	number := 1
	for ; scanner.Scan(); number++ {
		if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 {
			if err := visit(number, line); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return Explain(path, err)
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%s: line %d: the line is longer than the limit of %s", path, number, Size(int64(limit)))
	}
	return Explain(path, scanner.Err())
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
