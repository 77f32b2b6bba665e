// Package instance lets a program find the arcade that the same build is serving already.
// The serving process leaves its PID and address in a file in the user's cache folder.
package instance

import (
	"crypto/sha256"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"

	"github.com/playfield/playfield/internal/files"
)

// Find returns the address at which this build is serving, or "".
func Find() string { return readAddress(addressFile()) }

// Register records that this process serves at an address, until unregister is called.
// A failure is ignored, since its only effect is that a second start takes another port.
func Register(address string) (unregister func()) {
	path := addressFile()
	if path == "" {
		return func() {}
	}
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = files.Write(path, fmt.Appendln(nil, os.Getpid(), address))
	}
	if err != nil {
		return func() {}
	}
	return func() { _ = os.Remove(path) }
}

// addressFile returns the path of the file for this build, or "" if there can be none.
func addressFile() string {
	cache, err := os.UserCacheDir()
	program, _ := os.Executable()
	info := files.Stat(program)
	if err != nil || info == nil {
		return ""
	}
	build := sha256.Sum256(fmt.Append(nil, program, info.ModTime().UnixNano()))
	return filepath.Join(cache, "playfield", fmt.Sprintf("arcade-%x", build[:8]))
}

// readAddress returns the address in a file, if the process that wrote it is alive and
// the port is still in use.
func readAddress(path string) (address string) {
	var pid int
	text, _ := os.ReadFile(path)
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
