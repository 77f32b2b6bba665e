package games_test

import (
	"bytes"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/scene"
)

// The recordings reach bosses, endings and scoreboards, which the random play of a batch's test does not.
func TestARecycledFrameGetsTheSamePictureWithoutAllocating(t *testing.T) {
	const every = 83
	entries, _ := stored.ReadDir("testdata")
	for _, entry := range entries {
		data, _ := stored.ReadFile("testdata/" + entry.Name())
		recording, err := replay.Library{Games: games.All()}.Decode(string(data))
		if err != nil {
			t.Fatal(err)
		}
		timeline, err := recording.Play(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		var plain, recycled scene.Frame
		var got, want []byte
		for tick := (timeline.Len() - 1) % every; tick < timeline.Len(); tick += every {
			if err := timeline.Seek(tick); err != nil {
				t.Fatal(err)
			}
			view := playfield.View{ReducedMotion: true, Portrait: tick%2 == 0}
			draw := func() {
				recycled.Recycle()
				timeline.Game().Draw(&recycled, view)
			}
			// The runtime allocates now and then, so a second count must agree.
			if testing.AllocsPerRun(1, draw) > 0 && testing.AllocsPerRun(10, draw) > 0 {
				t.Errorf("%s allocates at tick %d", entry.Name(), tick)
				break
			}
			plain.Reset()
			timeline.Game().Draw(&plain, view)
			if got, want = recycled.AppendJSON(got[:0]), plain.AppendJSON(want[:0]); !bytes.Equal(got, want) {
				t.Errorf("%s differs at tick %d", entry.Name(), tick)
				break
			}
		}
	}
}
