package cli

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/playfield/playfield/internal/web/session"
)

// watched is a watch on the fake clock of a synctest bubble.
type watched struct {
	t       *testing.T
	reloads chan session.Reload
}

// withWatch starts a test with a.txt holding a board.
func withWatch(t *testing.T, arguments []string, test func(*testing.T, watched)) {
	t.Chdir(t.TempDir())
	write(t, "a.txt", gap)
	synctest.Test(t, func(t *testing.T) {
		_, settingFiles, err := readSettings(importing(), arguments)
		if err != nil {
			t.Fatal(err)
		}
		w := watched{t, make(chan session.Reload, 100)}
		go watch(t.Context(), watchSettings(settingFiles), func(r session.Reload) { w.reloads <- r })
		time.Sleep(pollEvery / 2)
		test(t, w)
	})
}

// after lets some polls pass, and expects one report that holds want, or for ""
// none.
func (w watched) after(polls int, want string) {
	w.t.Helper()
	time.Sleep(time.Duration(polls) * pollEvery)
	var got []string
	for len(w.reloads) > 0 {
		if r := <-w.reloads; r.Err != nil {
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
	withWatch(t, boardFile, func(t *testing.T, w watched) {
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
	withWatch(t, boardFile, func(t *testing.T, w watched) {
		if err := os.Remove("a.txt"); err != nil {
			t.Fatal(err)
		}
		w.after(patience, "")
		for _, text := range []string{"", "GGG"} {
			write(t, "a.txt", text)
			w.after(patience, "")
		}
		for rows := 1; rows < 10; rows++ {
			write(t, "a.txt", strings.Repeat(well+"\n", rows))
			w.after(1, "")
		}
		w.after(1, "board="+strings.Repeat(well+"\n", 8)+well)
	})
}

func TestFaultsAreReportedAndWatchingGoesOn(t *testing.T) {
	withWatch(t, boardFile, func(t *testing.T, w watched) {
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
	withWatch(t, []string{"board=a.txt", "board=" + well}, func(t *testing.T, w watched) {
		write(t, "a.txt", gap+"\n")
		w.after(20, "")
	})
}
