package cli

import (
	"bufio"
	"cmp"
	"context"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/replay/dataset"
)

// datasetFile is the file of --dataset. Nil is none, and does nothing.
type datasetFile struct {
	path   string
	draft  *files.Draft
	buffer *bufio.Writer
	games  int
	err    error
}

func newDatasetFile(path string, read []string) (*datasetFile, error) {
	if path == "" {
		return nil, nil
	}
	draft, err := createOutput("--dataset", path, read)
	if err != nil {
		return nil, err
	}
	return &datasetFile{path: path, draft: draft, buffer: bufio.NewWriterSize(draft, 1<<16)}, nil
}

func (d *datasetFile) add(ctx context.Context, recording *replay.Recording) error {
	if d == nil {
		return nil
	}
	d.games++
	d.err = cmp.Or(d.err, files.Explain(d.path, dataset.Write(ctx, d.buffer, recording)))
	return d.err
}

// finish keeps the file, if it has any game and each is whole.
func (d *datasetFile) finish() error {
	if d == nil || d.games == 0 || d.err != nil {
		return nil
	}
	if err := d.buffer.Flush(); err != nil {
		return files.Explain(d.path, err)
	}
	return d.draft.Commit()
}

func (d *datasetFile) discard() {
	if d != nil {
		d.draft.Discard()
	}
}
