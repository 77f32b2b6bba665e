package stream

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/playfield/playfield/internal/files"
)

// maxDecompressed is the most that a gzipped file may hold.
const maxDecompressed = 4 << 30

// lines is files.ReadLines for a file that may be gzipped, whatever its name. One that
// was cut short gives the lines that it has.
func lines(path string, limit int, visit func(number int, line []byte) error) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return files.ReadLines(path, limit, visit)
	}
	file, err := os.Open(path)
	if err != nil {
		return files.Explain(path, err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return files.ReadLines(path, limit, visit)
	}
	return files.Explain(path, decompressedLines(unpacked, maxDecompressed, limit, visit))
}

func decompressedLines(unpacked io.Reader, total int64, limit int, visit func(number int, line []byte) error) error {
	limited := &io.LimitedReader{R: truncationAsEOF{unpacked}, N: total + 1}
	err := files.Lines(limited, limit, visit)
	if limited.N == 0 {
		return fmt.Errorf("unpacked, it is larger than the limit of %s", files.Size(total))
	}
	return err
}

// truncationAsEOF reads decompressed data, and treats an unexpected end as the end.
type truncationAsEOF struct{ io.Reader }

func (r truncationAsEOF) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return n, io.EOF
	} else if err != nil {
		return n, fmt.Errorf("the compressed data is damaged: %w", err)
	}
	return n, nil
}
