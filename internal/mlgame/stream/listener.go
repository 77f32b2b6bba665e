package stream

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/render"
)

// Listener receives MLGame's streams, one at a time. Viewers see the newest.
type Listener struct {
	options Options
	save    string
	result  func(data []byte)

	busy chan struct{} // full while a stream is open

	mu            sync.Mutex
	run           *Run
	started, open bool // any stream so far; one now
}

// Listen returns a listener that passes on each result as a line of JSON. With a
// path to save to, each stream is kept there, or with a number if that name is taken.
func Listen(options Options, save string, result func(data []byte)) (*Listener, error) {
	if save != "" {
		draft, err := files.Create(save)
		if err != nil {
			return nil, err
		}
		draft.Discard()
	}
	run, err := newRun("MLGame", options)
	return &Listener{options: options, save: save, result: result, run: run, busy: make(chan struct{}, 1)}, err
}

// NewSource returns a viewer that follows the newest stream.
func (l *Listener) NewSource() render.Stream { return listenerSource{newPlayer(l.newest), l} }

type listenerSource struct {
	*player
	listener *Listener
}

func (s listenerSource) Poll() render.Status {
	status, l := s.player.Poll(), s.listener
	l.mu.Lock()
	defer l.mu.Unlock()
	status.Waiting = !l.started
	status.Closed = l.started && !l.open
	return status
}

func (l *Listener) setOpen(open bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.started = true
	l.open = open
}

func (l *Listener) newest() (run *Run, live bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.run, true
}

// Close waits for an open stream to end and be saved, and accepts no more.
func (l *Listener) Close() {
	l.busy <- struct{}{}
	l.run.Close()
}

// ServeHTTP receives a stream until it or the request's context ends. The server
// decides who may connect.
func (l *Listener) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	select {
	case l.busy <- struct{}{}:
		defer func() { <-l.busy }()
	case <-time.After(time.Second): // time for a stream that has just ended to be saved
		run, _ := l.newest()
		run.note(render.Note{Text: "a second MLGame was turned away; stop the one that is streaming first"})
		http.Error(w, "Another MLGame is streaming here.", http.StatusConflict)
		return
	}
	conn, err := websocket.Accept(w, request, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(maxFrameSize)
	l.setOpen(true)
	defer l.setOpen(false)

	run, err := newRun("MLGame", l.options)
	if err == nil {
		l.mu.Lock()
		l.run.Close()
		l.run = run
		l.mu.Unlock()
		err = l.readStream(request.Context(), conn, run)
	}
	if err != nil {
		l.run.note(render.Note{Error: true, Text: "the stream was ended: " + err.Error()})
	}
}

func (l *Listener) readStream(ctx context.Context, conn *websocket.Conn, run *Run) (err error) {
	var saved *capture
	if l.save != "" {
		if saved, err = newCapture(l.save); err != nil {
			return err
		}
		defer func() { saved.finish(run) }()
	}
	// MLGame does not answer pings while it plays, so none are sent.
	for number := 1; ; number++ {
		_, message, err := conn.Read(ctx)
		if errors.Is(err, websocket.ErrMessageTooBig) {
			return errFrameTooLarge
		} else if err != nil {
			return nil // MLGame often just drops the connection
		}
		kind := ""
		if message, err = validJSON(message, 1); err == nil {
			kind, err = run.receive(message, ".")
		}
		switch {
		case err != nil && kind == "game_info":
			return err
		case err != nil: // a bad message does not end the stream
			run.warn(fmt.Sprintf("message %d is skipped: %v", number, err))
			continue
		case saved != nil:
			saved.add(message)
		}
		if kind == "game_result" {
			_, data := unwrap(message)
			l.result(oneLine([]byte(data.Raw)))
			_ = conn.Write(ctx, websocket.MessageText, []byte("game_result")) // without it MLGame waits a minute
		}
	}
}

// oneLine returns valid JSON without its white space, and a line end.
func oneLine(data []byte) []byte {
	var line bytes.Buffer
	_ = json.Compact(&line, data)
	return append(line.Bytes(), '\n')
}

// capture is a stream being saved.
type capture struct {
	draft *files.Draft
	path  string
	err   error
}

func newCapture(wanted string) (*capture, error) {
	path := wanted
	for number := 2; ; number++ {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			break
		}
		path = files.Numbered(wanted, fmt.Sprint(number))
	}
	draft, err := files.Create(path)
	return &capture{draft: draft, path: path}, err
}

func (c *capture) add(message []byte) {
	if c.err == nil {
		_, c.err = c.draft.Write(oneLine(message))
	}
}

// finish keeps the file, unless the stream never got as far as its init data.
func (c *capture) finish(run *Run) {
	defer c.draft.Discard()
	err := files.Explain(c.path, c.err)
	if err == nil && run.stage != nil {
		err = c.draft.Commit()
	}
	if err != nil {
		run.note(render.Note{Error: true, Text: "the stream was not saved: " + err.Error()})
	}
}
