package gym

import (
	"sync"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/scene"
)

// screen keeps the latest pictures for the render mode "human".
type screen struct {
	title   string
	rate    int
	stage   scene.Stage
	address string

	mu     sync.Mutex
	frames [600]*scene.Frame // a ring; each never changes
	count  int
}

// show adds the game's picture, and the first time opens a page on them.
func (s *server) show(game playfield.Game) (answer any, err error) {
	if s.screen == nil {
		opened := &screen{title: s.spec.Title, rate: s.spec.TickRate, stage: game.Stage(playfield.View{})}
		if opened.address, err = s.host.Show(func() render.Feed { return &feed{screen: opened} }); err != nil {
			return nil, err
		}
		s.screen = opened
	}
	frame := new(scene.Frame)
	game.Draw(frame, playfield.View{})
	if sounder, ok := game.(playfield.Sounder); ok {
		frame.Sounds = sounder.AppendSounds(nil)
	}
	sc := s.screen
	sc.mu.Lock()
	defer sc.mu.Unlock()
	frame.Number, sc.frames[sc.count%len(sc.frames)] = sc.count, frame
	sc.count++
	return map[string]string{"address": sc.address}, nil
}

// feed is one page's place on a screen. A picture too old to be kept shows as the oldest that is.
type feed struct {
	*screen
	length int
	frame  scene.Frame
}

func (f *feed) Title() string                      { return f.title }
func (f *feed) Rate() int                          { return f.rate }
func (f *feed) Len() int                           { return f.length }
func (f *feed) Stage(playfield.View) scene.Stage   { return f.stage }
func (f *feed) AppendSounds(ids []string) []string { return append(ids, f.frame.Sounds...) }

func (f *feed) News() render.News {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.length = f.count
	return render.News{Live: true}
}

func (f *feed) Seek(n int) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if kept := f.frames[max(n, f.count-len(f.frames))%len(f.frames)]; kept != nil {
		f.frame = *kept
	}
	return nil
}

func (f *feed) Draw(frame *scene.Frame, _ playfield.View) {
	for i, layer := range f.frame.Layers() {
		frame.Layers()[i].Add(*layer...)
	}
	frame.Number, frame.Bias, frame.HasBias, frame.Music = f.frame.Number, f.frame.Bias, f.frame.HasBias, f.frame.Music
}
