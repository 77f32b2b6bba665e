package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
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

// doubleClick starts the program with no arguments, and returns the address that it prints.
// The server runs until the test ends.
func doubleClick(t *testing.T, ports ...int) string {
	app, _ := pond()
	printed, stdout := io.Pipe()
	app.Stdout = stdout
	app.Stderr = io.Discard
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan struct{})
	go func() {
		stdout.CloseWithError(serveFlags{NoOpen: true}.launch(ctx, app, ports))
		close(ended)
	}()
	t.Cleanup(func() { stop(); <-ended })
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	page, err := http.Get(strings.TrimSpace(address))
	if err != nil || page.StatusCode != http.StatusOK {
		t.Fatalf("got %v, %v", page, err)
	}
	_ = page.Body.Close()
	return strings.TrimSpace(address)
}

func useTempCache(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
}

func TestADoubleClickSkipsATakenPortAndThenFindsItself(t *testing.T) {
	useTempCache(t)
	_, taken := takePort(t)
	listener, free := takePort(t)
	_ = listener.Close()
	for range 2 {
		if got := doubleClick(t, taken, free); got != addressOf(free) {
			t.Errorf("got %s, want port %d", got, free)
		}
	}
}

func TestADoubleClickTakesAnyPortAsALastResort(t *testing.T) {
	useTempCache(t)
	if _, taken := takePort(t); doubleClick(t, taken) == addressOf(taken) {
		t.Error("got the taken port")
	}
}
