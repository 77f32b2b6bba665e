package mixer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/scene"
)

// heard advances by some ticks, and lists each voice with its time and volume.
func heard(m *Mixer, ticks int) string {
	for range ticks {
		m.Advance(1.0 / 60)
	}
	var frame scene.Frame
	m.Draw(&frame)
	var list []string
	for _, v := range frame.Voices {
		list = append(list, fmt.Sprintf("%s %.2f %.2f", v.Sound, v.Time, v.Volume))
	}
	if m.TakeMusicEnd() {
		list = append(list, "ended")
	}
	return strings.Join(list, ", ")
}

func TestPlaybackFollowsGameTime(t *testing.T) {
	m := new(Mixer)
	want := func(ticks int, want string) {
		t.Helper()
		if got := heard(m, ticks); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	m.Play(m.FreeChannel(), Clip{Sound: "twice", Duration: 0.5}, 2)
	m.Play(m.FreeChannel(), Clip{Sound: "loop", Duration: 0.1}, Forever).Volume = 0.5
	m.PlayMusic(Clip{Sound: "a", Duration: 1}, 1)
	m.QueueMusic(Clip{Sound: "b", Duration: 9})
	want(59, "twice 0.98 1.00, loop 0.98 0.50, a 0.98 1.00")
	want(1, "loop 1.00 0.50, b 0.00 1.00, ended")

	in := interp.New(interp.Options{})
	in.SetRoot("m", interp.Of(m))
	in, err := interp.Restore(in.Snapshot(), nil, interp.Options{})
	if err != nil {
		t.Fatal(err)
	}
	m = in.Root("m").Object().(*Mixer)

	m.Music.SetPaused(m.Now, true)
	m.OnChannel(1).FadeOut(m.Now, 1)
	want(30, "loop 1.50 0.25")
	m.Music.SetPaused(m.Now, false)
	m.MusicCut = 0.25
	want(30, "b 0.50 0.75")
	m.StopMusic()
	want(0, "ended")
	want(0, "")
}
