package gym

import (
	"sync"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/scene"
)

// liveView keeps the latest frames for the render mode "human".
type liveView struct {
	title   string
	rate    int
	stage   scene.Stage
	address string

	mu     sync.Mutex
	frames [600]*scene.Frame // a ring buffer; a stored frame never changes
	count  int
}

// show adds the game's current frame to the live view. The first call also opens a page that
// shows it.
func (s *server) show(game playfield.Game) (response any, err error) {
	if s.live == nil {
		opened := &liveView{title: s.spec.Title, rate: s.spec.TickRate, stage: game.Stage(playfield.View{})}
		opened.address, err = s.host.Show(func() render.Stream { return &liveStream{liveView: opened} })
		if err != nil {
			return nil, err
		}
		s.live = opened
	}
	frame := new(scene.Frame)
	game.Draw(frame, playfield.View{})
	if sounder, ok := game.(playfield.Sounder); ok {
		frame.Sounds = sounder.AppendSounds(nil)
	}
	live := s.live
	live.mu.Lock()
	defer live.mu.Unlock()
	frame.Number = live.count
	live.frames[live.count%len(live.frames)] = frame
	live.count++
	return map[string]string{"address": live.address}, nil
}

// liveStream is one page's position in a liveView. Seeking to a frame that has been dropped shows
// the oldest one left.
type liveStream struct {
	*liveView
	length int
	frame  scene.Frame
}

func (f *liveStream) Title() string                      { return f.title }
func (f *liveStream) Rate() int                          { return f.rate }
func (f *liveStream) Len() int                           { return f.length }
func (f *liveStream) Stage(playfield.View) scene.Stage   { return f.stage }
func (f *liveStream) AppendSounds(ids []string) []string { return append(ids, f.frame.Sounds...) }

func (f *liveStream) Poll() render.Status {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.length = f.count
	return render.Status{Live: true}
}

func (f *liveStream) Seek(n int) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if kept := f.frames[max(n, f.count-len(f.frames))%len(f.frames)]; kept != nil {
		f.frame = *kept
	}
	return nil
}

func (f *liveStream) Draw(frame *scene.Frame, _ playfield.View) {
	for i, layer := range f.frame.Layers() {
		frame.Layers()[i].Add(*layer...)
	}
	frame.Number = f.frame.Number
	frame.Bias = f.frame.Bias
	frame.HasBias = f.frame.HasBias
	frame.Music = f.frame.Music
	frame.Voices = append(frame.Voices, f.frame.Voices...)
	frame.Bitmaps = f.frame.Bitmaps
}
