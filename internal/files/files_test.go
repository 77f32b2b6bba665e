package files_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/files"
)

func TestTextReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, data := range map[string]string{
		"plain":     "a\n中\n",
		"CRLF":      "a\r\n中\r\n",
		"CR":        "a\r中\r",
		"BOM":       "\xef\xbb\xbfa\n中\n",
		"UTF-16":    "\xff\xfea\x00\r\x00\n\x00\x2d\x4e\n\x00",
		"UTF-16 BE": "\xfe\xff\x00a\x00\n\x4e\x2d\x00\n",
	} {
		if got, err := files.Text([]byte(data)); got != "a\n中\n" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
		got := ""
		err := files.Lines(iotest.OneByteReader(strings.NewReader(data)), 100, func(number int, line []byte) error {
			got += fmt.Sprintf("%d:%s ", number, line)
			return nil
		})
		if got != "1:a 2:中 " || err != nil {
			t.Errorf("%s: got the lines %q, %v", name, got, err)
		}
	}
}

func TestReadErrorsNameTheFileAndCause(t *testing.T) {
	dir := t.TempDir()
	for name, c := range map[string]struct{ content, want string }{
		"舊 big5.txt": {"ok\n\xa4\xa4", "line 2: this is not UTF-8"},
		"utf16.txt":  {"a\x00\n\x00", "line 1: this is not UTF-8 text, or UTF-16 with a byte-order mark"},
		"large.txt":  {strings.Repeat("x", 1025), "larger than the limit of 1 KB"},
	} {
		path := filepath.Join(dir, name)
		if err := files.Write(path, []byte(c.content)); err != nil {
			t.Fatal(err)
		}
		if _, err := files.ReadText(path, 1024); err == nil || !strings.Contains(err.Error(), path+": ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if _, err := files.Read(dir, 1024); err == nil || !strings.Contains(err.Error(), "folder") {
		t.Errorf("a folder gave %v", err)
	}
}

func TestADraftReplacesNothingUntilCommitted(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	if err := files.Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	draft, err := files.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := draft.WriteString("half"); err != nil {
		t.Fatal(err)
	}
	draft.Discard()
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	if string(data) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %q, and the folder %v", data, entries)
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r"))
	f.Add([]byte("a\r\n\xff"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := files.Text(data); err == nil && (!utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00")) {
			t.Errorf("got %q", text)
		}
	})
}
