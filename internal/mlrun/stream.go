package mlrun

import (
	"encoding/json"
	"io"

	"github.com/playfield/playfield/internal/mlgame"
)

// The system messages of MLGame's stream, which its servers match on.
const (
	preparing = "AI準備中"
	started   = "遊戲啟動"
	ended     = "遊戲結束"
	closing   = "關閉遊戲"
)

// stream tells a run as MLGame does over its WebSocket. After an error it tells no more.
type stream struct {
	capture io.Writer
	watch   func(kind string, message []byte) error
	err     error
}

func (s *stream) start(init json.RawMessage) {
	if s.capture != nil {
		s.err = mlgame.Enclose(s.capture, init)
	}
	s.announce(preparing)
	s.tell("game_info", init)
}

func (s *stream) finish(result json.RawMessage) {
	s.announce(ended)
	s.tell("game_result", result)
	s.announce(closing)
}

func (s *stream) announce(text string) { s.tell("system_message", map[string]string{"message": text}) }

func (s *stream) fault(kind string, frame int, text string) {
	s.tell("game_error", map[string]any{"message": text, "error_type": kind, "frame": frame})
}

func (s *stream) tell(kind string, data any) {
	message, _ := json.Marshal(struct { // all of it has been JSON before
		Type string `json:"type"`
		Data any    `json:"data"`
	}{kind, data})
	s.pass(kind, message)
}

func (s *stream) pass(kind string, message []byte) {
	if s.err == nil && s.capture != nil {
		_, s.err = s.capture.Write(append(message, '\n'))
	}
	if s.err == nil && s.watch != nil {
		s.err = s.watch(kind, message)
	}
}
