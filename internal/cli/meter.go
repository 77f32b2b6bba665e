package cli

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// meter shows progress: in place on a terminal, and otherwise a line now and then.
type meter struct {
	app      *App
	terminal bool

	mu    sync.Mutex
	next  time.Time // before which nothing is shown
	width int       // of the text now on the terminal
}

func (a *App) meter() *meter {
	m := &meter{app: a, next: time.Now().Add(300 * time.Millisecond)}
	if file, ok := a.Stderr.(*os.File); ok {
		m.terminal = term.IsTerminal(int(file.Fd()))
	}
	return m
}

func (m *meter) show(format string, args ...any) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Now().Before(m.next) {
		return
	}
	text := fmt.Sprintf(format, args...)
	m.next = time.Now().Add(2 * time.Second)
	if !m.terminal {
		fmt.Fprintln(m.app.Stderr, text)
		return
	}
	m.next = time.Now().Add(100 * time.Millisecond)
	m.width = max(m.width, len(text))
	fmt.Fprintf(m.app.Stderr, "%-*s\r", m.width, text)
}

func (m *meter) clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.width > 0 {
		fmt.Fprint(m.app.Stderr, strings.Repeat(" ", m.width), "\r")
		m.width = 0
	}
}
