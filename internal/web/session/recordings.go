package session

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/web/protocol"
)

// watchFile opens the viewer on a recording that the page has sent.
func (e *Env) watchFile(file []byte) error {
	text, err := files.Text(file)
	if err != nil {
		return protocol.Text{ID: protocol.NotRecording}
	}
	recording, err := replay.Library{Games: e.Config.Games, NewSource: e.Config.NewSource}.Decode(text)
	if err != nil {
		return err
	}
	return e.watch(recording)
}

// watch checks a recording by playing it through, and opens the viewer on it.
func (e *Env) watch(recording *replay.Recording) error {
	timeout := 5 * time.Second
	if inWorker { // it is slower, and keeps nobody else waiting
		timeout = time.Minute
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	timeline, err := recording.Play(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return protocol.Text{ID: protocol.RecordingTooLong}
	} else if err != nil {
		return err
	}
	v := newViewer(e, timeline)
	if err := e.cover(v); err != nil {
		return err
	}
	return v.start()
}

// download sends a recording for the page to save.
func (e *Env) download(recording *replay.Recording) error {
	data, err := recording.Encode()
	if err != nil {
		return err
	}
	e.Conn.Send(protocol.Download{Name: fileName(recording), Text: string(data)})
	return nil
}

func fileName(recording *replay.Recording) string {
	return fmt.Sprintf("%s-%d.replay.json", recording.Spec.Name, recording.Setup.Seed)
}

// sendRecording gives a page the room's recording for its history.
func (r *Room) sendRecording(env *Env, request protocol.GetRecording) error {
	if request.Match != r.id || !r.Ended() {
		return nil
	}
	return r.withRecording(func(recording *replay.Recording) error {
		data, err := recording.Encode()
		if err != nil {
			return err
		}
		answer := protocol.Recording{Match: r.id, Name: fileName(recording)}
		if len(data) <= request.Limit {
			answer.Text = string(data)
		}
		env.Conn.Send(answer)
		return nil
	})
}
