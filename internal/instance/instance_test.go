package instance

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
)

func takePort(t *testing.T) (net.Listener, int) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener, listener.Addr().(*net.TCPAddr).Port
}

func addressOf(port int) string { return fmt.Sprintf("http://127.0.0.1:%d/", port) }

func TestAStaleAddressFileIsIgnored(t *testing.T) {
	_, taken := takePort(t)
	listener, free := takePort(t)
	_ = listener.Close()
	path := filepath.Join(t.TempDir(), "address")
	for text, want := range map[string]string{
		fmt.Sprintln(os.Getpid(), addressOf(taken)): addressOf(taken),
		fmt.Sprintln(os.Getpid(), addressOf(free)):  "",
		fmt.Sprintln(1<<30, addressOf(taken)):       "",
		fmt.Sprintln(os.Getpid(), "file:///notes"):  "",
		"": "",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := readAddress(path); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
