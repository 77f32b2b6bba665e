package process

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"strings"
	"sync/atomic"
	"time"
)

// A program's output is limited by a token bucket: it holds outputBurst bytes, and gains
// outputPerReply for each reply that is asked for.
const (
	outputBurst    = 2 << 20
	outputPerReply = 32 << 10

	maxOutputLine = 8 << 10 // longer ones come in pieces
	maxTailLines  = 20      // lines, to say why a program exited
)

var errFlood = errors.New("it flooded its output: it may print 2 MB at once, and 32 KB a move in the long run")

// output reads a program's standard error.
type output struct {
	pipe   *os.File
	onLine func(line string)
	budget atomic.Int64
	tail   []string
	done   chan struct{}
}

func newOutput(pipe *os.File, onLine func(string)) *output {
	o := &output{pipe: pipe, onLine: onLine, done: make(chan struct{})}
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
	reader := bufio.NewReaderSize(o.pipe, maxOutputLine)
	for {
		piece, err := reader.ReadSlice('\n')
		const minLineCost = 32 // so that a flood of empty lines is limited too
		if o.budget.Add(-int64(max(len(piece), minLineCost))) < 0 {
			stop(errFlood)
			return
		}
		if len(piece) > 0 {
			line := strings.ToValidUTF8(string(bytes.TrimRight(piece, "\r\n")), "\uFFFD")
			o.tail = append(o.tail[max(len(o.tail)-maxTailLines+1, 0):], line)
			if o.onLine != nil {
				o.onLine(line)
			}
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return
		}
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
