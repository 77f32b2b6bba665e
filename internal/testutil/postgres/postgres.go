// Package postgres runs a real PostgreSQL for a test. It listens only on a socket in a temporary folder.
package postgres

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// Server is one with a database of its own.
type Server struct {
	Address string
	// Disk is the folder that holds its data, as the test can reach it.
	Disk string

	t testing.TB
}

// script makes the database, and then starts the server again whenever it stops, as systemd would.
const script = `initdb --no-sync --wal-segsize=1 --locale=C --encoding=UTF8 --auth=trust --username=class "$1/disk/data" >/dev/null || exit
while :; do postgres -D "$1/disk/data" -k "$1" -c listen_addresses= -c shared_buffers=16MB -c max_wal_size=8MB -c min_wal_size=2MB $2; sleep 0.2; done`

// Start starts a server, which ends with the test. With a size, its disk is a file system of that many bytes.
// The settings are further arguments of postgres. It skips the test if PostgreSQL or bubblewrap is missing.
func Start(t testing.TB, size int, settings ...string) *Server {
	t.Helper()
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	initdb, err := exec.LookPath("initdb")
	if len(debian) > 0 {
		initdb, err = debian[len(debian)-1], nil
	}
	if _, missing := exec.LookPath("bwrap"); err != nil || missing != nil {
		t.Skip("this test needs PostgreSQL and bubblewrap")
	}
	folder, err := os.MkdirTemp("", "pg") // a socket's path must be short
	if err != nil {
		t.Fatal(err)
	}
	// PostgreSQL refuses to run as root, so in its namespace it is someone else.
	args := []string{"--dev-bind", "/", "/", "--unshare-user", "--uid", "1000", "--unshare-pid", "--unshare-ipc", "--tmpfs", "/dev/shm", "--die-with-parent"}
	disk := []string{"--dir", filepath.Join(folder, "disk")}
	if size > 0 {
		disk = []string{"--size", strconv.Itoa(size), "--tmpfs", disk[1]}
	}
	var log strings.Builder
	command := exec.CommandContext(context.Background(), "bwrap", slices.Concat(args, disk, []string{"sh", "-c", script, "sh", folder, strings.Join(settings, " ")})...)
	command.Env = append(os.Environ(), "PATH="+filepath.Dir(initdb)+":"+os.Getenv("PATH"))
	command.Stderr = &log
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait() // it was killed
		_ = os.RemoveAll(folder)
		if t.Failed() {
			t.Logf("the end of PostgreSQL's log:\n%s", log.String()[max(log.Len()-2000, 0):])
		}
	})
	s := &Server{Address: "postgres://class@/postgres?host=" + url.QueryEscape(folder), t: t}
	s.Exec("SELECT 1")
	s.Disk = FolderInside(t, command.Process.Pid, filepath.Join(folder, "disk"))
	return s
}

// FolderInside returns the path by which a test reaches a folder that a process of bubblewrap has mounted.
func FolderInside(t testing.TB, bwrap int, folder string) string {
	t.Helper()
	return filepath.Join("/proc", Children(t, bwrap)[0], "root", folder)
}

// Children returns the IDs of a process's children.
func Children(t testing.TB, pid int) []string {
	t.Helper()
	children, err := os.ReadFile(filepath.Join("/proc", strconv.Itoa(pid), "task", strconv.Itoa(pid), "children"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(children))
}

// connect waits for the server to take a connection.
func (s *Server) connect() *pgx.Conn {
	s.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		conn, err := pgx.Connect(context.Background(), s.Address)
		if err == nil {
			return conn
		} else if time.Now().After(deadline) {
			s.t.Fatal(err)
		}
	}
}

// Exec runs a statement, and scans its one row into the values, if there are any.
func (s *Server) Exec(statement string, values ...any) {
	s.t.Helper()
	conn := s.connect()
	defer func() { _ = conn.Close(context.Background()) }()
	rows, err := conn.Query(context.Background(), statement)
	if err == nil && len(values) > 0 && rows.Next() {
		err = rows.Scan(values...)
	}
	if rows.Close(); err != nil || rows.Err() != nil {
		s.t.Fatal(err, rows.Err())
	}
}

// Crash ends the server with no warning and no checkpoint, and returns once it has recovered.
func (s *Server) Crash() {
	s.t.Helper()
	var before, after time.Time
	s.Exec("SELECT pg_postmaster_start_time()", &before)
	conn := s.connect()
	_, _ = conn.Exec(context.Background(), `COPY (SELECT 1) TO PROGRAM 'kill -QUIT $(head -1 postmaster.pid); sleep 60'`) // it cuts the connection
	_ = conn.Close(context.Background())
	if s.Exec("SELECT pg_postmaster_start_time()", &after); !after.After(before) {
		s.t.Fatal("PostgreSQL did not start again")
	}
}
