package process

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"
)

// A program's output is limited by a token bucket: it holds outputBurst bytes, and gains
// outputPerReply for each reply that is asked for.
const (
	outputBurst    = 2 << 20
	outputPerReply = 32 << 10

	maxOutputLine = 8 << 10 // longer ones come in pieces
	maxTailLines  = 20      // lines, to say why a program exited

	// unfinishedLineDelay is far longer than the gaps between the writes of one print.
	unfinishedLineDelay = 300 * time.Millisecond
)

var errFlood = errors.New("it flooded its output: it may print 2 MB at once, and 32 KB a move in the long run")

// output reads a program's standard error.
type output struct {
	pipe   *os.File
	onLine func(line string)
	live   bool
	budget atomic.Int64
	done   chan struct{}

	mu       sync.Mutex  // guards the rest, and the calls of onLine
	line     []byte      // the unfinished line
	shown    int         // how much of it onLine has had
	timer    *time.Timer // set while the rest of it waits to be shown
	tail     []string    // of whole lines, so that it does not depend on timing
	warnings []string    // that wait for the end of the output
}

func newOutput(pipe *os.File, c Command) *output {
	o := &output{pipe: pipe, onLine: c.Output, live: c.Live, done: make(chan struct{})}
	if o.onLine == nil {
		o.onLine = func(string) {}
	}
	o.budget.Store(outputBurst)
	return o
}

func (o *output) refill() {
	if o.budget.Load() < outputBurst {
		o.budget.Add(outputPerReply)
	}
}

func (o *output) read(stop func(error)) {
	defer close(o.done)
	defer o.pipe.Close()
	if _, err := io.Copy(o, o.pipe); errors.Is(err, errFlood) {
		stop(err)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.line) > 0 && o.endLine() != nil {
		stop(errFlood)
	}
}

// Write takes what the program has printed, and fails if that is too much.
func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for rest := data; len(rest) > 0; {
		piece := rest[:min(len(rest), maxOutputLine-len(o.line))]
		end := bytes.IndexByte(piece, '\n')
		if end >= 0 {
			piece = piece[:end+1]
		}
		o.line = append(o.line, piece...)
		rest = rest[len(piece):]
		if end < 0 && len(o.line) < maxOutputLine {
			break
		}
		if err := o.endLine(); err != nil {
			return 0, err
		}
	}
	if o.live && o.timer == nil && len(o.line) > o.shown {
		o.showLater()
	}
	return len(data), nil
}

func (o *output) endLine() error {
	line, shown := o.line, o.shown
	o.line, o.shown = o.line[:0], 0
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	const minLineCost = 32 // so that a flood of empty lines is limited too
	if o.budget.Add(-int64(max(len(line), minLineCost))) < 0 {
		return errFlood
	}
	o.tail = append(o.tail[max(len(o.tail)-maxTailLines+1, 0):], lineText(line))
	if rest := lineText(line[shown:]); rest != "" || shown == 0 {
		o.onLine(rest)
	}
	return nil
}

// showLater passes on the unfinished line after a delay, unless it has ended by then.
func (o *output) showLater() {
	var timer *time.Timer
	timer = time.AfterFunc(unfinishedLineDelay, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.timer != timer {
			return
		}
		o.timer = nil
		end := o.shown
		for utf8.FullRune(o.line[end:]) {
			_, size := utf8.DecodeRune(o.line[end:])
			end += size
		}
		if text := lineText(o.line[o.shown:end]); text != "" {
			o.shown = end
			o.onLine(text)
		}
	})
	o.timer = timer
}

func lineText(line []byte) string {
	return strings.ToValidUTF8(string(bytes.TrimRight(line, "\r\n")), "\uFFFD")
}

func (o *output) warn(line string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.live {
		o.onLine(line)
	} else {
		o.warnings = append(o.warnings, line)
	}
}

// finish waits for the output of a program that has ended. A process that has left
// its group may hold the pipe open for ever.
func (o *output) finish() {
	select {
	case <-o.done:
	case <-time.After(time.Second):
		_ = o.pipe.Close()
		<-o.done
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, line := range o.warnings {
		o.onLine(line)
	}
	o.warnings = nil
}

// tailClause returns the end of the output as a clause for an error message. Call it after finish.
func (o *output) tailClause() string {
	const maxLength = 2000
	text := strings.TrimSpace(strings.Join(o.tail, "\n"))
	if text == "" {
		return ""
	}
	return " after printing:\n" + strings.ToValidUTF8(text[max(len(text)-maxLength, 0):], "")
}
