package load

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// watchTest is a call of Watch that runs on the fake clock of a synctest bubble.
type watchTest struct {
	t       *testing.T
	changes chan Change
}

// withWatch starts a test with a.txt holding a board.
func withWatch(t *testing.T, arguments []string, test func(*testing.T, watchTest)) {
	t.Chdir(t.TempDir())
	write(t, "a.txt", gap)
	synctest.Test(t, func(t *testing.T) {
		settings, err := ReadSettings(importingSpec(), arguments)
		if err != nil {
			t.Fatal(err)
		}
		w := watchTest{t, make(chan Change, 100)}
		go Watch(t.Context(), settings.Watchers(), nil, func(r Change) { w.changes <- r })
		time.Sleep(pollInterval / 2)
		test(t, w)
	})
}

// after lets some polls pass, and expects one report that holds want, or for ""
// none.
func (w watchTest) after(polls int, want string) {
	w.t.Helper()
	time.Sleep(time.Duration(polls) * pollInterval)
	var got []string
	for len(w.changes) > 0 {
		if r := <-w.changes; r.Err != nil {
			got = append(got, "fault "+r.Err.Error())
		} else {
			got = append(got, r.Setting+"="+r.Value)
		}
	}
	if len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
		w.t.Errorf("got %q, want %q", got, want)
	}
}

var boardFile = []string{"board=a.txt"}

func TestSavesAreReportedOnce(t *testing.T) {
	withWatch(t, boardFile, func(t *testing.T, w watchTest) {
		w.after(20, "")
		write(t, "a.txt", well+"\n")
		w.after(2, "board="+well)
		write(t, "a.new", gap+"\n")
		if err := os.Rename("a.new", "a.txt"); err != nil {
			t.Fatal(err)
		}
		w.after(2, "board="+gap)
		w.after(20, "")
	})
}

func TestAHalfWrittenFileIsLeftToSettle(t *testing.T) {
	withWatch(t, boardFile, func(t *testing.T, w watchTest) {
		if err := os.Remove("a.txt"); err != nil {
			t.Fatal(err)
		}
		w.after(settlePolls, "")
		for _, text := range []string{"", "GGG"} {
			write(t, "a.txt", text)
			w.after(settlePolls, "")
		}
		for rows := 1; rows < 10; rows++ {
			write(t, "a.txt", strings.Repeat(well+"\n", rows))
			w.after(1, "")
		}
		w.after(1, "board="+strings.Repeat(well+"\n", 8)+well)
	})
}

func TestFaultsAreReportedAndWatchingGoesOn(t *testing.T) {
	withWatch(t, boardFile, func(t *testing.T, w watchTest) {
		for _, step := range [][3]string{
			{"a.txt", "GGG", "fault a.txt: line 1: the row has 3 cells"},
			{"a.txt", "crash", "fault a.txt: the game crashed"},
			{"a.txt", "see b.txt", "fault a.txt: b.txt: "},
			{"b.txt", well, "board=" + well},
			{"b.txt", gap + "\n", "board=" + gap},
			{"a.txt", "", "board="},
			{"b.txt", well, ""},
		} {
			write(t, step[0], step[1])
			w.after(20, step[2])
		}
	})
}

func TestAnOverriddenFileIsNotWatched(t *testing.T) {
	withWatch(t, []string{"board=a.txt", "board=" + well}, func(t *testing.T, w watchTest) {
		write(t, "a.txt", gap+"\n")
		w.after(20, "")
	})
}

func TestAFileThatIsKnownToBeSavedIsReadWithoutWaiting(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.txt", gap)
	synctest.Test(t, func(t *testing.T) {
		settings, err := ReadSettings(importingSpec(), boardFile)
		if err != nil {
			t.Fatal(err)
		}
		w, watchers, saved := watchTest{t, make(chan Change, 100)}, settings.Watchers(), make(chan *Watcher)
		go Watch(t.Context(), watchers, saved, func(r Change) { w.changes <- r })
		write(t, "a.txt", well+"\n")
		saved <- watchers[0]
		synctest.Wait()
		w.after(0, "board="+well)
		w.after(20, "")
	})
}
