package cli

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/web/session"
)

// usualPorts begin with the default. They are fixed because a browser keeps best scores by address.
var usualPorts = []int{8420, 8421, 8422, 8423, 8424}

// launch is the program with no arguments, as a double click starts it. Nobody can add
// a flag then, and there may be no terminal, so a port that is taken must not stop it.
// It serves on the first free one, unless it finds itself serving already.
func (f serveFlags) launch(ctx context.Context, app *App, ports []int) error {
	note := launchNote()
	if address := servedAt(note); address != "" {
		fmt.Fprintln(app.Stdout, address)
		fmt.Fprintln(app.Stderr, "The arcade is running there already.")
		f.openBrowser(app, address)
		return nil
	}
	for i := 0; ; i++ {
		port := 0
		if i < len(ports) {
			port = ports[i]
		}
		f.Addr = "127.0.0.1:" + strconv.Itoa(port)
		s, err := f.listen(app, &session.Config{Games: app.Games})
		if err != nil && port != 0 {
			continue
		} else if err != nil {
			return err
		}
		if i > 0 {
			fmt.Fprintf(app.Stderr, "Port %d is taken. The browser keeps best scores and settings apart for each port.\n", ports[0])
		}
		// Without the note, a second start only takes another port.
		if note != "" && os.MkdirAll(filepath.Dir(note), 0o700) == nil && files.Write(note, fmt.Appendln(nil, os.Getpid(), s.URL())) == nil {
			defer func() { _ = os.Remove(note) }()
		}
		return s.Serve(ctx)
	}
}

// launchNote returns the file in which this very build says where it is serving, if it can have one.
func launchNote() string {
	cache, err := os.UserCacheDir()
	program, _ := os.Executable()
	info := files.Stat(program)
	if err != nil || info == nil {
		return ""
	}
	build := sha256.Sum256(fmt.Append(nil, program, info.ModTime().UnixNano()))
	return filepath.Join(cache, "playfield", fmt.Sprintf("arcade-%x", build[:8]))
}

// servedAt returns a note's address, if its writer is alive and its port still taken.
func servedAt(note string) (address string) {
	var pid int
	text, _ := os.ReadFile(note)
	if _, err := fmt.Sscan(string(text), &pid, &address); err != nil || !alive(pid) {
		return ""
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" || parsed.Hostname() != "127.0.0.1" {
		return ""
	}
	if free, err := net.Listen("tcp", parsed.Host); err == nil {
		_ = free.Close()
		return ""
	}
	return address
}
