package stream

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/jpeg"
	"os"
	"path/filepath"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/scene"
)

// Sink is one of the outputs to which MLGame can send a run.
type Sink interface {
	// Write receives a message of the stream, valid only for the call.
	Write(ctx context.Context, kind string, message []byte) error
	// Close saves what has been written so far.
	Close() error
}

// NewRunFolder makes a folder in parent that is named after the time, and the suffix.
func NewRunFolder(parent, suffix string) (string, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", files.Explain(parent, err)
	}
	first := filepath.Join(parent, time.Now().Format("20060102-150405")+suffix)
	for folder, number := first, 2; ; number++ {
		if err := os.Mkdir(folder, 0o777); !errors.Is(err, os.ErrExist) {
			return folder, files.Explain(parent, err)
		}
		folder = fmt.Sprint(first, "-", number)
	}
}

type progressWriter struct {
	folder  string
	perFile int
	written int    // files
	frames  int    // in list
	list    []byte // the frames for the next file, each after a comma
}

// WriteProgress returns a sink that fills a progress folder.
func WriteProgress(folder string, framesPerFile int) Sink {
	return &progressWriter{folder: folder, perFile: framesPerFile}
}

func (w *progressWriter) Write(_ context.Context, kind string, message []byte) (err error) {
	if kind != "game_progress" {
		return nil
	}
	if w.frames == w.perFile {
		err = w.flush("")
	}
	_, frame := unwrap(message)
	w.list = append(append(w.list, ','), frame.Raw...)
	w.frames++
	return err
}

func (w *progressWriter) Close() error { return w.flush("-end") }

func (w *progressWriter) flush(suffix string) error {
	path := filepath.Join(w.folder, fmt.Sprintf("%d%s.json", w.written, suffix))
	list := fmt.Appendf(nil, "[%s]", bytes.TrimPrefix(w.list, []byte(",")))
	w.list = w.list[:0]
	w.frames = 0
	w.written++
	return files.Write(path, list)
}

type pictureWriter struct {
	folder  string
	run     *Run
	source  render.Stream
	painter *raster.Painter
	written int
}

// WritePictures returns a sink that draws each frame to 00001.jpg and so on, and writes result.json.
func WritePictures(folder string, options Options) (Sink, error) {
	run, err := newRun("", options)
	if err != nil {
		return nil, err
	}
	return &pictureWriter{folder: folder, run: run, source: run.NewSource()}, nil
}

func (w *pictureWriter) Write(ctx context.Context, kind string, message []byte) error {
	if kind == "game_result" {
		_, result := unwrap(message)
		return files.Write(filepath.Join(w.folder, resultFile), []byte(result.Raw+"\n"))
	}
	if err := w.run.receiveLive(kind, message); err != nil {
		return err
	}
	w.source.Poll()
	if w.source.Len() == w.written {
		return nil
	}
	if w.painter == nil {
		w.painter = raster.New(w.source.Stage(playfield.View{}))
	}
	if err := w.source.Seek(w.written); err != nil {
		return err
	}
	w.written++
	var frame scene.Frame
	w.source.Draw(&frame, playfield.View{})
	drawn, err := w.painter.DrawContext(ctx, &frame, raster.Options{})
	if err != nil {
		return err
	}
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, drawn, &jpeg.Options{Quality: 85}); err != nil {
		return err
	}
	return files.Write(filepath.Join(w.folder, fmt.Sprintf("%05d.jpg", w.written)), picture.Bytes())
}

func (w *pictureWriter) Close() error {
	w.run.Close()
	return nil
}

// serverTimeout is how long a server may take to accept a message, or to answer the result.
const serverTimeout = 15 * time.Second

type sender struct {
	conn         *websocket.Conn
	finished     bool          // the result has been sent
	acknowledged chan struct{} // closed once the server has acknowledged the result, or gone
}

// Dial returns a sink that sends the stream to a WebSocket server.
func Dial(ctx context.Context, url string) (Sink, error) {
	dialing, cancel := context.WithTimeout(ctx, serverTimeout)
	defer cancel()
	conn, _, err := websocket.Dial(dialing, url, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to the stream's server; start it first: %w", err)
	}
	conn.SetReadLimit(maxFrameSize)
	s := &sender{conn: conn, acknowledged: make(chan struct{})}
	go func() {
		defer close(s.acknowledged)
		for {
			if _, text, err := conn.Read(ctx); err != nil || string(text) == "game_result" {
				return
			}
		}
	}()
	return s, nil
}

func (s *sender) Write(ctx context.Context, kind string, message []byte) error {
	ctx, cancel := context.WithTimeout(ctx, serverTimeout)
	defer cancel()
	err := s.conn.Write(ctx, websocket.MessageText, message)
	if s.finished {
		return nil // the server may hang up once it has the result
	} else if err != nil {
		return fmt.Errorf("the stream's server has stopped taking it: %w", err)
	}
	s.finished = kind == "game_result"
	return nil
}

func (s *sender) Close() error {
	if s.finished {
		select {
		case <-s.acknowledged:
		case <-time.After(serverTimeout):
		}
	}
	_ = s.conn.Close(websocket.StatusNormalClosure, "") // all has been sent
	return nil
}
