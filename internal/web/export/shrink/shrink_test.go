package shrink

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestJoiningSegmentsKeepsTheMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		memory, count := make([]byte, 1<<16), 0
		var segments [][]byte
		for at := random.IntN(200); at < len(memory)-8; at += 8 + random.IntN(1<<random.IntN(15)) {
			binary.BigEndian.PutUint64(memory[at:], random.Uint64())
			padded := []byte{0, opConst32, byte(at) | 0x80, byte(at>>7) | 0x80, byte(at >> 14), opEnd, 8}
			segments = append(segments, append(padded, memory[at:at+8]...))
			count++
		}
		random.Shuffle(count, func(i, j int) { segments[i], segments[j] = segments[j], segments[i] })
		body := append(binary.AppendUvarint(nil, uint64(count)), bytes.Join(segments, nil)...)
		const before = "\x00asm\x01\x00\x00\x00\x01\x02ab\x0b"
		module := append(binary.AppendUvarint([]byte(before), uint64(len(body))), body...)

		in := &cursor{rest: Module(module)}
		if string(in.take(len(before))) != before || in.number() != len(in.rest) {
			t.Fatal("the sections are damaged")
		}
		got, left := make([]byte, len(memory)), in.number()
		for range left {
			in.take(2)
			start := in.rest
			address := in.number()
			if start[len(start)-len(in.rest)-1]&0x40 != 0 {
				t.Fatalf("the address %d reads as negative", address)
			}
			in.take(1)
			copy(got[address:], in.take(in.number()))
		}
		if !bytes.Equal(got, memory) || left > 1+len(memory)/maxGap {
			t.Fatalf("%d segments became %d, or the memory differs", count, left)
		}
		if cut := module[:len(module)-1]; !bytes.Equal(Module(cut), cut) {
			t.Fatal("a damaged module was changed")
		}
	}
}

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, printed)
	}
	return string(printed)
}

func gzippedSize(data []byte) int {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return packed.Len()
}

func TestAProgramDoesTheSameAndCompressesBetter(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("running WebAssembly needs Node.js")
	}
	path := filepath.Join(t.TempDir(), "program.wasm")
	build := exec.Command("go", "build", "-trimpath", "-gcflags=all=-l", "-ldflags=-s -w", "-o", path, "./testdata/program")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output(t, build)
	run := func() string {
		root := strings.TrimSpace(output(t, exec.Command("go", "env", "GOROOT")))
		node := exec.Command("node", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js"), path)
		node.Env = []string{} // the loader has room for only a small environment
		return output(t, node)
	}
	before := run()
	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	smaller := Module(module)
	if err := os.WriteFile(path, smaller, 0o666); err != nil {
		t.Fatal(err)
	}
	want, _, hadLine := strings.Cut(before, "main.main:")
	if after := run(); !hadLine || before == after || after != want+"main.main:0\n" {
		t.Errorf("it printed\n%s\nand now prints\n%s", before, after)
	}
	if from, to := gzippedSize(module), gzippedSize(smaller); to > from*85/100 {
		t.Errorf("gzipped, %d bytes became %d", from, to)
	}
}

func FuzzModule(f *testing.F) {
	const header = "\x00asm\x01\x00\x00\x00"
	function := "\x01\x01\x7f\x23\x00\x21\x01\x02\x40\x03\x40\x02\x40\x02\x40\x20\x00\x0e\x01\x01\x00\x0b\x41\x00\x21\x00\x0c\x01\x0b\x0d\x01\x0b\x0b\x41\x01\x0b"
	f.Add(appendSized([]byte(header+"\x0a"), appendSized([]byte{1}, []byte(function))))
	f.Add(appendSized([]byte(header+"\x0b"), appendSized([]byte("\x01\x00\x41\x08\x0b"), []byte(tableMagic+strings.Repeat("\x00", 100)))))
	f.Fuzz(func(t *testing.T, module []byte) {
		if got := Module(module); len(module) >= headerSize && !bytes.Equal(got[:headerSize], module[:headerSize]) {
			t.Error("the header changed")
		}
	})
}
