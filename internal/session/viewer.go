package session

import "github.com/playfield/playfield/internal/reel"

// viewer is a reel being watched.
type viewer struct {
	reel     reel.Reel
	position int
	speed    float64
}

// view starts playing a reel from its first frame.
func (s *Session) view(source reel.Reel) error {
	s.viewer = &viewer{reel: source, speed: 1}
	s.setPaused(false)
	return s.seek(0)
}

func (v *viewer) ended() bool { return v.position >= v.reel.Len()-1 }

func (v *viewer) seek(frame int) error {
	v.position = max(min(frame, v.reel.Len()-1), 0)
	return v.reel.Seek(v.position)
}
