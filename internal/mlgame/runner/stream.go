package runner

import (
	"cmp"
	"encoding/json"
	"io"

	"github.com/playfield/playfield/internal/mlgame/stream"
)

// The system messages of MLGame's stream, which its servers match on.
const (
	botsPreparing = "AI準備中"
	gameStarted   = "遊戲啟動"
	gameEnded     = "遊戲結束"
	gameClosing   = "關閉遊戲"
)

// streamWriter writes a run's messages as MLGame sends them over its WebSocket. After an
// error it writes nothing more.
type streamWriter struct {
	capture io.Writer
	watch   func(kind string, message []byte) error
	// imagesFrom, if set, is the only folder whose images are embedded.
	imagesFrom string
	err        error
}

func (s *streamWriter) start(init json.RawMessage, seats []Seat) {
	if s.capture != nil {
		var names []string
		for _, seat := range seats {
			names = append(names, seat.Bot.Name)
		}
		s.err = cmp.Or(stream.EmbedImages(s.capture, init, s.imagesFrom), stream.WritePlayers(s.capture, names))
	}
	s.sendSystemMessage(botsPreparing)
	s.send("game_info", init)
}

func (s *streamWriter) finish(result json.RawMessage) {
	s.sendSystemMessage(gameEnded)
	s.send("game_result", result)
	s.sendSystemMessage(gameClosing)
}

func (s *streamWriter) sendSystemMessage(text string) {
	s.send("system_message", map[string]string{"message": text})
}

func (s *streamWriter) sendError(kind string, frame int, text string) {
	s.send("game_error", map[string]any{"message": text, "error_type": kind, "frame": frame})
}

func (s *streamWriter) send(kind string, data any) {
	message, _ := json.Marshal(struct { // the data is strings, or was decoded from JSON
		Type string `json:"type"`
		Data any    `json:"data"`
	}{kind, data})
	s.write(kind, message)
}

func (s *streamWriter) write(kind string, message []byte) {
	if s.err == nil && s.capture != nil {
		_, s.err = s.capture.Write(append(message, '\n'))
	}
	if s.err == nil && s.watch != nil {
		s.err = s.watch(kind, message)
	}
}
