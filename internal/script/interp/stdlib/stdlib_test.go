package stdlib_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/interptest"
	"github.com/playfield/playfield/internal/script/interp/stdlib"
)

// files are what the test programs can open, here and in CPython.
var files = fstest.MapFS{
	"words.txt":         {Data: []byte("apple\nbanana split\n\nçà 中文 😀\nlast")},
	"endings.txt":       {Data: []byte("one\r\ntwo\rthree\nfour\r\r\nfive\r")},
	"empty.txt":         {},
	"marked.txt":        {Data: []byte("\xef\xbb\xbfname\n")},
	"windows.txt":       {Data: []byte("ok\ncaf\xe9 \x80\x93\n")},
	"broken.txt":        {Data: []byte("a\xe2\x82b\x81c\xf0\x9f")},
	"wide.txt":          {Data: []byte("\xff\xfeh\x00i\x00\r\x00\n\x00\x2d\x4e\x3d\xd8\x00\xde")},
	"wide_be.txt":       {Data: []byte("\xfe\xff\x00h\x00i")},
	"scores.csv":        {Data: []byte("name,score\r\nAda,10\r\n\"Lee, Jo\",\"two\r\nlines\"\r\n\r\nMax\r\nZoe,1,2\r\n")},
	"levels/1.json":     {Data: []byte(`{"name": "Cave", "tiles": [[1, 0], [0, 1]], "gravity": 9.8}`)},
	"levels/2.json":     {Data: []byte(`{"name": "Sky",}`)},
	"levels/old/a.text": {Data: []byte("a")},
	"long.txt":          {Data: []byte(strings.Repeat("a long line\n", 10_000))},
}

type host struct {
	seed   uint64
	now    time.Duration
	denied []string
}

func (h *host) Seed() uint64            { return h.seed }
func (h *host) Now() time.Duration      { return h.now }
func (h *host) Sleep(d time.Duration)   { h.now += d }
func (h *host) WriteDenied(name string) { h.denied = append(h.denied, name) }
func (*host) FileNames() []string       { return slices.Sorted(maps.Keys(files)) }

func (*host) FileMissed(interp.Position, string)           {}
func (*host) FolderListed(interp.Position, string, string) {}

func (*host) ReadFile(name string) ([]byte, bool) {
	if files[name] == nil {
		return nil, false
	}
	return files[name].Data, true
}

func (h *host) options() interp.Options { return interp.Options{Import: stdlib.Import, Host: h} }

var runner = interptest.Runner{Options: func() interp.Options { return new(host).options() }}

func (h *host) run(t *testing.T, source string) string {
	t.Helper()
	output, err := interptest.Runner{Options: h.options}.Run(t, source)
	if err != nil {
		t.Fatalf("%v at %v", err, err.Stack)
	}
	return output
}

func TestProgramsPrintWhatCPythonDoes(t *testing.T) {
	pattern, err := filepath.Abs("testdata/*.py")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	runner.Compare(t, pattern)
}

func TestEveryNameIsThereOrRefused(t *testing.T) {
	modules := stdlib.Names()
	source := fmt.Sprintf(`
import importlib, json, sys
names = [f"import {name}" for name in sys.stdlib_module_names if name[0] != "_"]
for name in %q.split():
    module = importlib.import_module(name)
    names += [f"from {name} import {attr}" for attr in getattr(module, "__all__", dir(module)) if attr[0] != "_"]
print(json.dumps([name for name in names if not name.startswith("from platform")]))
`, strings.Join(modules, " "))
	var statements []string
	if err := json.Unmarshal([]byte(interptest.CPython(t, []string{source})[0]), &statements); err != nil {
		t.Fatal(err)
	}
	for _, statement := range statements {
		if _, err := runner.Run(t, statement); err != nil && (err.Kind != interp.Refused || err.Remedy == "") {
			t.Errorf("%s: %v", statement, err)
		}
	}
	for _, name := range modules {
		new(host).run(t, "from "+name+" import *")
	}
}
