package stream

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestUnpackingHasALimit(t *testing.T) {
	for total, want := range map[int64]bool{4096: false, 4095: true} {
		err := decompressedLines(strings.NewReader(strings.Repeat("123\n", 1024)), total, 100, func(int, []byte) error { return nil })
		if refused := err != nil && strings.Contains(err.Error(), "larger than the limit"); refused != want {
			t.Errorf("with a limit of %d, got %v", total, err)
		}
	}
}

func TestAGzippedFileThatIsCutShortGivesItsLinesAndADamagedOneFails(t *testing.T) {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, _ = writer.Write([]byte("one\n\ntwo\n"))
	_ = writer.Flush()
	cut := bytes.Clone(compressed.Bytes())
	_ = writer.Close()
	compressed.Bytes()[compressed.Len()-6]++ // in the checksum
	for name, data := range map[string][]byte{"cut": cut, "damaged": compressed.Bytes()} {
		path, got := filepath.Join(t.TempDir(), "stream.gz"), ""
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		err := lines(path, 100, func(_ int, line []byte) error { got += string(line); return nil })
		if got != "onetwo" || (err != nil) != (name == "damaged") {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
	}
}
