package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/textfmt"
)

// request is any message from the page. Each type uses a few of the fields.
type request struct {
	Type string

	View      playfield.View // hello, view
	Match     string         // hello: the match that the page was showing
	Tick      int            // hello: the last tick that it got; seek
	Count     int            // ack
	Direction int            // press: 1 for the next, -1 for the one before
	Replays   bool           // follow: how the studio follows a save

	Game     string           // open
	Settings playfield.Values // start
	Seed     *string          // start: empty for a random one
	Practice bool             // start
	Again    bool             // start: as the last match was set up, under these settings

	Held, Presses []int              // input
	Pointer       *playfield.Pointer // input: once the page knows where it is
	Keys          []int              // keys: those held while a bot plays

	Paused bool    // pause
	Speed  float64 // speed
	File   []byte  // watch: a recording; without one, the match just played
}

func (s *Session) handle(r *request) error {
	switch r.Type {
	case "hello":
		return s.hello(r)
	case "view":
		s.out.setView(r.View)
	case "ack":
		s.out.acknowledge(r.Count)
	case "input":
		if s.play != nil && !s.clock.stopped() {
			s.play.person.receive(s.spec, r)
		}
	case "keys":
		s.setKeys(r.Keys)
	case "open":
		return s.open(r.Game)
	case "start":
		return s.start(r)
	case "pause":
		return s.pause(r.Paused)
	case "quit":
		if s.play != nil {
			s.play.stopped = true
		}
	case "undo":
		return s.undo()
	case "watch":
		return s.watch(r.File)
	case "unwatch":
		if s.config.Reel == nil {
			s.viewer = nil
			s.setPaused(true)
		}
	case "seek":
		return s.seek(r.Tick)
	case "speed":
		if s.viewer != nil {
			s.viewer.speed = min(max(r.Speed, 0.1), 16)
			s.setPaused(s.clock.stopped())
		}
	case "save":
		return s.save()
	case "press", "step", "follow":
		return s.handleInStudio(r)
	default:
		return fmt.Errorf("the page sent the unknown message %s; reload it", textfmt.Quote(r.Type))
	}
	return nil
}

func (s *Session) hello(r *request) error {
	s.out.setView(r.View)
	s.out.greet(s.config)
	switch {
	case s.config.Reel != nil && s.viewer == nil:
		source, err := s.config.Reel()
		if err != nil {
			return err
		}
		return s.view(source)
	case s.viewer != nil && s.viewer.news.Live: // a stream goes on being watched
		s.setPaused(false)
		return s.seek(s.viewer.last())
	case s.studio != nil:
		return s.helloInStudio()
	case s.config.Game != nil && s.spec == nil:
		return s.open(s.config.Game.Name)
	case s.play != nil && s.viewer == nil && r.Match == s.play.id && r.Tick < s.play.match.Tick && s.play.bot == "":
		// A silent drop takes seconds to notice. Undo what the player never saw.
		return s.play.rewind(max(r.Tick, 0))
	}
	return nil
}

// open goes to a game's start screen, or with no name to the front page.
func (s *Session) open(name string) error {
	if s.config.Reel != nil {
		return nil
	}
	spec := s.config.Game
	if spec == nil && name != "" {
		var err error
		if spec, err = match.FindGame(s.config.Games, name); err != nil {
			return err
		}
	}
	s.spec, s.cover, s.play, s.viewer = spec, nil, nil, nil
	s.studio.dropReplay()
	if spec != nil {
		s.cover = coverOf(spec)
	}
	return nil
}

func (s *Session) start(r *request) error {
	if s.spec == nil {
		return errors.New("open a game first")
	}
	if r.Again && s.play != nil {
		settings := r.Settings
		r = s.play.request
		r.Settings = merged(r.Settings, settings)
	}
	play, err := s.newPlay(cmp.Or(s.config.Game, s.spec), r)
	if err != nil {
		return err
	}
	s.spec, s.play, s.viewer = play.match.Spec, play, nil
	if s.setPaused(false); s.studio != nil {
		s.startedInStudio()
	}
	return nil
}

func (s *Session) pause(paused bool) error {
	if !paused && s.viewer != nil && s.viewer.ended() {
		if err := s.seek(0); err != nil {
			return err
		}
	}
	if s.inStudio() {
		if done, err := s.pauseInStudio(paused); done || err != nil {
			return err
		}
	}
	if paused != s.clock.stopped() {
		s.setPaused(paused)
	}
	return nil
}

func (s *Session) undo() error {
	if s.play == nil || s.viewer != nil || !s.play.canUndo() {
		return nil
	}
	if err := s.play.undo(); err != nil {
		return err
	}
	s.out.jumped()
	if s.clock.stopped() {
		s.setPaused(false)
	}
	return nil
}

func (s *Session) seek(frame int) error {
	if s.inStudio() {
		s.scrub(frame)
	}
	if s.viewer == nil {
		return nil
	}
	s.out.jumped()
	return s.viewer.seek(frame)
}

func (s *Session) watch(file []byte) error {
	if s.config.Reel != nil {
		return errors.New(`this page shows one source; open another with "playfield view"`)
	}
	recording := s.recording()
	if file != nil {
		text, err := files.Text(file)
		if err != nil {
			return replay.ErrNotRecording
		}
		if recording, err = (replay.Library{Games: s.config.Games, NewSource: s.config.NewSource}).Decode(text); err != nil {
			return err
		}
	}
	if recording == nil {
		return errors.New("there is no game to watch")
	}
	patience := 5 * time.Second
	if inWorker { // it is slower, and keeps nobody else waiting
		patience = time.Minute
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	timeline, err := recording.Play(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New(`this recording is too long to open here; use "playfield view FILE"`)
	} else if err != nil {
		return err
	}
	return s.view(timeline)
}

func (s *Session) save() error {
	recording := s.recording()
	if recording == nil {
		return errors.New("there is no game to save")
	}
	data, err := recording.Encode()
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%d.replay.json", recording.Spec.Name, recording.Setup.Seed)
	s.out.send(map[string]string{"type": "file", "name": name, "text": string(data)})
	return nil
}

// recording returns the recording of what is on the screen, or nil.
func (s *Session) recording() *replay.Recording {
	if timeline, ok := s.picture().(*replay.Timeline); ok {
		return timeline.Recording()
	}
	if s.play == nil || s.play.match.Tick == 0 && s.play.match.Err() != nil {
		return nil
	}
	return s.play.recorder.Recording()
}
