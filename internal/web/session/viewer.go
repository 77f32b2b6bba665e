package session

import (
	"time"

	"github.com/playfield/playfield/internal/render"
)

// pollEvery is how often a live feed is asked for news.
const pollEvery = time.Second / 120

// viewer is a reel being watched.
type viewer struct {
	reel     render.Source
	position int
	speed    float64

	news render.News
	// following keeps a live feed at its newest frame, whatever its pace.
	following bool
	polling   bool
}

// view starts playing a reel from its first frame.
func (s *Session) view(source render.Source) error {
	s.viewer = &viewer{reel: source, speed: 1}
	s.setPaused(false)
	if _, isFeed := source.(render.Feed); isFeed {
		return s.poll()
	}
	return s.seek(0)
}

func (v *viewer) last() int   { return max(v.reel.Len()-1, 0) }
func (v *viewer) ended() bool { return v.position >= v.last() && !v.news.Live }

func (v *viewer) seek(frame int) error {
	v.position = min(max(frame, 0), v.last())
	v.following = v.news.Live && v.position == v.last()
	return v.reel.Seek(v.position)
}

// advance plays up to the given number of frames, with their sounds.
func (s *Session) advance(frames int) error {
	for v := s.viewer; frames > 0 && v.position < v.last(); frames-- {
		if err := v.seek(v.position + 1); err != nil {
			s.setPaused(true)
			return err
		}
		s.out.ticked(v.reel)
	}
	return nil
}

// poll takes in a feed's news.
func (s *Session) poll() error {
	v := s.viewer
	if v == nil {
		return nil
	}
	feed, isFeed := v.reel.(render.Feed)
	if !isFeed {
		return nil
	}
	before, wasEmpty := v.news.Run, feed.Len() == 0
	v.news, v.polling = feed.News(), false
	if v.news.Run != before {
		s.out.restage()
		s.setPaused(false)
	}
	if v.news.Run != before || wasEmpty && feed.Len() > 0 {
		if err := s.seek(0); err != nil {
			return err
		}
		v.following = v.news.Live
	}
	if v.following = v.following && !s.clock.stopped(); !v.following {
		return nil
	}
	const mostHeard = 30 // frames; sounds older than that are stale
	if v.last()-v.position > mostHeard {
		if err := s.seek(v.last() - mostHeard); err != nil {
			return err
		}
	}
	return s.advance(mostHeard)
}

// schedulePoll keeps a live feed polled while a page is watching.
func (s *Session) schedulePoll() {
	if v := s.viewer; v != nil && v.news.Live && !v.polling && s.out.conn != nil {
		v.polling = true
		time.AfterFunc(pollEvery, func() { s.do(s.poll) })
	}
}
