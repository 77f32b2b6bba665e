package dataset

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/replay"
)

// File is a dataset being written. The methods of a nil File do nothing.
type File struct {
	path   string
	draft  *files.Draft
	buffer *bufio.Writer
	games  int
	err    error
}

// Create starts a dataset. Whatever is at the path stays until Commit. Defer Discard.
func Create(path string) (*File, error) {
	draft, err := files.Create(path)
	if err != nil {
		return nil, err
	}
	return &File{path: path, draft: draft, buffer: bufio.NewWriterSize(draft, 1<<16)}, nil
}

// Add appends the rows of a game, and calls onRow for each.
func (f *File) Add(ctx context.Context, recording *replay.Recording, onRow func()) error {
	if f == nil {
		return nil
	}
	f.games++
	f.err = cmp.Or(f.err, files.Explain(f.path, Write(ctx, notifyingWriter{f.buffer, onRow}, recording)))
	return f.err
}

// notifyingWriter calls a function before each write. A json.Encoder makes one for each value.
type notifyingWriter struct {
	w      io.Writer
	notify func()
}

func (n notifyingWriter) Write(data []byte) (int, error) {
	n.notify()
	return n.w.Write(data)
}

// Commit keeps the file, unless it has no game or an Add has failed.
func (f *File) Commit() error {
	if f == nil || f.games == 0 || f.err != nil {
		return nil
	}
	if err := f.buffer.Flush(); err != nil {
		return files.Explain(f.path, err)
	}
	return f.draft.Commit()
}

// Discard removes the file, unless it has been committed.
func (f *File) Discard() {
	if f != nil {
		f.draft.Discard()
	}
}
