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
	name := fmt.Sprintf("%s-%d.replay.json", recording.Spec.Name, recording.Setup.Seed)
	e.Conn.Send(protocol.Download{Name: name, Text: string(data)})
	return nil
}
