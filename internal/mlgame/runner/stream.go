package runner

import (
	"encoding/json"
	"io"

	"github.com/playfield/playfield/internal/mlgame/stream"
)

// The system messages of MLGame's stream, which its servers match on.
const (
	preparing = "AI準備中"
	started   = "遊戲啟動"
	ended     = "遊戲結束"
	closing   = "關閉遊戲"
)

// streamWriter tells a run as MLGame does over its WebSocket. After an error it tells no more.
type streamWriter struct {
	capture io.Writer
	watch   func(kind string, message []byte) error
	err     error
}

func (s *streamWriter) start(init json.RawMessage) {
	if s.capture != nil {
		s.err = stream.Enclose(s.capture, init)
	}
	s.announce(preparing)
	s.tell("game_info", init)
}

func (s *streamWriter) finish(result json.RawMessage) {
	s.announce(ended)
	s.tell("game_result", result)
	s.announce(closing)
}

func (s *streamWriter) announce(text string) {
	s.tell("system_message", map[string]string{"message": text})
}

func (s *streamWriter) fault(kind string, frame int, text string) {
	s.tell("game_error", map[string]any{"message": text, "error_type": kind, "frame": frame})
}

func (s *streamWriter) tell(kind string, data any) {
	message, _ := json.Marshal(struct { // all of it has been JSON before
		Type string `json:"type"`
		Data any    `json:"data"`
	}{kind, data})
	s.pass(kind, message)
}

func (s *streamWriter) pass(kind string, message []byte) {
	if s.err == nil && s.capture != nil {
		_, s.err = s.capture.Write(append(message, '\n'))
	}
	if s.err == nil && s.watch != nil {
		s.err = s.watch(kind, message)
	}
}
