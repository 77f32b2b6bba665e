package bots_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
)

// host plays a Python bot in the background, as a page's session does.
type host struct {
	sync.Mutex
	t        *testing.T
	match    *match.Match
	recorder *replay.Recorder
	ready    chan struct{}
	printed  chan string
}

func (h *host) Notify()                         { h.ready <- struct{}{} }
func (h *host) ProcessContext() context.Context { return h.t.Context() }

func newHost(t *testing.T, code string) *host {
	return newHostWith(t, code, func(*bots.Bot, *bots.Options) {})
}

func newHostWith(t *testing.T, code string, adjust func(*bots.Bot, *bots.Options)) *host {
	interpreter, err := findPython()
	if err != nil {
		t.Skip(err)
	}
	file := filepath.Join(t.TempDir(), "bot.py")
	if err := os.WriteFile(file, []byte(code), 0o666); err != nil {
		t.Fatal(err)
	}
	bot, err := bots.PythonFile(file)
	if err != nil {
		t.Fatal(err)
	}
	h := &host{t: t, ready: make(chan struct{}, 10), printed: make(chan string, 100)}
	spec := blocks.Spec()
	setup, _ := spec.Setup(0, nil)
	options := bots.Options{Python: interpreter, Background: h, Output: func(line string) { h.printed <- line }}
	adjust(&bot, &options)
	h.match = match.New(spec, setup, []match.Seat{bot.Seat(t.Context(), spec, setup, 0, options)})
	h.recorder = replay.Record(h.match)
	return h
}

// try returns why the next tick has to wait, or nil.
func (h *host) try() error {
	h.Lock()
	defer h.Unlock()
	h.match.Step()
	return h.match.Seats[0].NotReady
}

func (h *host) step() {
	for h.try() != nil {
		<-h.ready
	}
}

func (h *host) close() {
	h.Lock()
	defer h.Unlock()
	h.match.Close()
}

func (h *host) expectPrinted(lines ...string) {
	h.t.Helper()
	for _, want := range lines {
		if got := <-h.printed; got != want {
			h.t.Fatalf("it printed %q, want %q", got, want)
		}
	}
}

const chatty = `
class MLPlay:
  def __init__(self): print("start")
  def update(self, info):
    print(info["frame"])
    return info["placements"][0]
  def reset(self): print("reset")
`

func TestABackgroundBotPlaysEndsAndStartsAgain(t *testing.T) {
	h := newHost(t, chatty)
	if err := h.try(); !errors.Is(err, match.ErrStarting) {
		t.Fatalf("the first answer is %v", err)
	}
	h.step()
	h.step()
	h.close()
	h.expectPrinted("start", "0", "1", "reset")
	h.step()
	h.expectPrinted("start", "2")
	if h.match.Tick != 3 || h.match.Seats[0].Err != nil {
		t.Errorf("it is at tick %d, with the error %v", h.match.Tick, h.match.Seats[0].Err)
	}
}

func TestAMoveFromBeforeARewindIsNotPlayed(t *testing.T) {
	h := newHost(t, chatty)
	h.step()
	h.step()
	if err := h.try(); !errors.Is(err, match.ErrNotReady) || errors.Is(err, match.ErrStarting) {
		t.Fatalf("the third answer is %v", err)
	}
	h.Lock()
	err := h.recorder.Rewind(1)
	h.Unlock()
	h.step()
	h.expectPrinted("start", "0", "1")
	<-h.printed // the tick that it was asked about before the rewind, or after
	h.expectPrinted("1")
	if err != nil || h.match.Tick != 2 || h.match.Seats[0].Err != nil {
		t.Errorf("it is at tick %d, with the errors %v and %v", h.match.Tick, err, h.match.Seats[0].Err)
	}
}

func TestAStuckBackgroundBotDoesNotHoldTheLock(t *testing.T) {
	for _, code := range []string{
		"import time\nprint('stuck')\ntime.sleep(999)",
		"import time\nclass MLPlay:\n  def update(self, info):\n    print('stuck')\n    time.sleep(999)",
	} {
		h := newHost(t, code)
		_ = h.try()
		h.expectPrinted("stuck")
		if h.try() == nil {
			t.Error("the tick was played")
		}
		h.close()
	}
}

func TestABackgroundBotForfeitsWithItsTraceback(t *testing.T) {
	h := newHost(t, "class MLPlay:\n  def update(self, info): 1 / 0")
	h.step()
	if err := h.match.Seats[0].Err; err == nil || !strings.Contains(err.Error(), "ZeroDivisionError") {
		t.Errorf("it failed with %v", err)
	}
}

func TestAPrintWithoutANewlineShowsWhileTheBotThinks(t *testing.T) {
	h := newHost(t, "import time\nclass MLPlay:\n  def update(self, info):\n    print('thinking', end='')\n    time.sleep(600)")
	_ = h.try()
	h.expectPrinted("thinking")
}

func TestABackgroundBotThatIsStuckInResetIsEnded(t *testing.T) {
	usual := *bots.BackgroundEndLimit
	*bots.BackgroundEndLimit = time.Millisecond
	defer func() { *bots.BackgroundEndLimit = usual }()
	h := newHost(t, "import time\nclass MLPlay:\n  def update(self, info): pass\n  def reset(self): time.sleep(999)")
	h.step()
	h.close()
	h.expectPrinted("After the game: timed out: it took more than 1ms for ending; --bot-timeout allows more")
}
