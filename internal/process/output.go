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

// A program may print burst bytes at once, and perAnswer for each answer in the long run.
const (
	burst     = 2 << 20
	perAnswer = 32 << 10

	longestLine = 8 << 10 // longer ones come in pieces
	mostKept    = 20      // lines, to say why a program exited
)

var errFlood = errors.New("it flooded its output: it may print 2 MB at once, and 32 KB a move in the long run")

// output follows a program's standard error.
type output struct {
	pipe      *os.File
	pass      func(line string)
	allowance atomic.Int64
	last      []string
	done      chan struct{}
}

func newOutput(pipe *os.File, pass func(string)) *output {
	o := &output{pipe: pipe, pass: pass, done: make(chan struct{})}
	o.allowance.Store(burst)
	return o
}

func (o *output) allowMore() {
	if o.allowance.Load() < burst {
		o.allowance.Add(perAnswer)
	}
}

func (o *output) follow(stop func(error)) {
	defer close(o.done)
	defer o.pipe.Close()
	reader := bufio.NewReaderSize(o.pipe, longestLine)
	for {
		piece, err := reader.ReadSlice('\n')
		const leastCost = 32 // so that empty lines run out too
		if o.allowance.Add(-int64(max(len(piece), leastCost))) < 0 {
			stop(errFlood)
			return
		}
		if len(piece) > 0 {
			line := strings.ToValidUTF8(string(bytes.TrimRight(piece, "\r\n")), "\uFFFD")
			if o.last = append(o.last[max(len(o.last)-mostKept+1, 0):], line); o.pass != nil {
				o.pass(line)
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

// lastWords returns the end of the output as a clause, after finish.
func (o *output) lastWords() string {
	const longest = 2000
	text := strings.TrimSpace(strings.Join(o.last, "\n"))
	if text == "" {
		return ""
	}
	return " after printing:\n" + strings.ToValidUTF8(text[max(len(text)-longest, 0):], "")
}
