package stream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/files"
)

// The files of a scene-data folder.
const (
	initFile   = "init.json"
	framesFile = "frames.jsonl"
	resultFile = "result.json"
)

// Resembles reports whether path is meant as something that Open reads: any
// folder, a file of a scene-data or progress folder, a captured stream, or frames.
func Resembles(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return false
	}
	return info.IsDir() || folderOf(path) != "" || isStream(path) || firstLine(path).Get("frame").Exists()
}

// folderOf returns the folder that a file is part of, if it is a file of a scene-data or
// progress folder, or else "".
func folderOf(path string) string {
	name := filepath.Base(path)
	if name == initFile || name == framesFile || progressName.MatchString(name) && firstLine(path).IsArray() {
		return filepath.Dir(path)
	}
	return ""
}

func isStream(path string) bool {
	first := firstLine(path)
	return first.Get("sender").Exists() || first.Get("type").Exists() && first.Get("data").Exists()
}

func firstLine(path string) (first gjson.Result) {
	_ = lines(path, maxProgressFile, func(_ int, line []byte) error { // a file that cannot be read resembles nothing
		first = gjson.ParseBytes(line)
		return io.EOF
	})
	return first
}

// Open reads and checks a whole source. The caller closes the run.
func Open(ctx context.Context, path string, options Options) (*Run, error) {
	absolute, _ := filepath.Abs(path) // only for a title
	r, err := newRun(filepath.Base(absolute), options)
	if err != nil {
		return nil, err
	}
	err = r.read(ctx, path)
	hasResult := r.stage != nil && r.result != nil // a run whose bots all failed has a result and no frames
	if err == nil && len(r.index) == 0 && !hasResult {
		err = fmt.Errorf("%s: there are no frames in it", path)
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Run) read(ctx context.Context, path string) error {
	if info, err := os.Stat(path); err != nil {
		return files.Explain(path, err)
	} else if !info.IsDir() && folderOf(path) == "" {
		if isStream(path) {
			return r.readStream(ctx, path)
		}
		return r.readFrames(ctx, path)
	} else if !info.IsDir() {
		path = folderOf(path)
	}
	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(path, name))
		return err == nil
	}
	if r.options.Init != "" {
		if err := r.readInit(r.options.Init); err != nil {
			return err
		}
	} else if exists(initFile) || exists(framesFile) {
		if err := r.readInit(filepath.Join(path, initFile)); err != nil {
			return err
		}
	}
	if names, _ := progressFiles(path); !exists(framesFile) && exists(initFile) && len(names) == 0 {
		return fmt.Errorf("%s: this is good init data, but there is no %s beside it", filepath.Join(path, initFile), framesFile)
	} else if !exists(framesFile) {
		return r.readProgress(ctx, path)
	}
	if err := eachJSONLine(ctx, filepath.Join(path, framesFile), r.add); err != nil || !exists(resultFile) {
		return err
	}
	if data, err := readJSON(filepath.Join(path, resultFile), maxFrameSize); err != nil {
		r.warn(err.Error() + "; the result is left out")
	} else {
		r.finish(gjson.ParseBytes(data))
	}
	return nil
}

// readInit reads the init data from a file of it, or from a captured stream.
func (r *Run) readInit(path string) error {
	if !isStream(path) {
		data, err := readJSON(path, maxFrameSize)
		if err != nil {
			return err
		}
		return files.Explain(path, r.start(data, filepath.Dir(path)))
	}
	err := eachJSONLine(context.Background(), path, func(line []byte) error {
		if kind, data := unwrap(line); kind == "game_info" {
			if err := r.start([]byte(data.Raw), filepath.Dir(path)); err != nil {
				return err
			}
			return io.EOF
		}
		return nil
	})
	if err == nil && r.stage == nil {
		return fmt.Errorf("%s: the stream has no game_info", path)
	}
	return err
}

func (r *Run) readStream(ctx context.Context, path string) error {
	if r.options.Init != "" {
		return errors.New("--init is for folders; a stream has its own init data")
	}
	// An interrupted capture ends in a partial message. Only that message is dropped, with a warning.
	var lastLineErr error
	err := lines(path, maxFrameSize, func(number int, line []byte) error {
		if lastLineErr != nil {
			return lastLineErr
		}
		line, lastLineErr = validJSON(line, number)
		if lastLineErr != nil {
			return nil
		}
		if _, err := r.receive(line, filepath.Dir(path)); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		return ctx.Err()
	})
	if err != nil || lastLineErr == nil || len(r.index) == 0 {
		return cmp.Or(err, files.Explain(path, lastLineErr))
	}
	r.warn(fmt.Sprintf("%s: %v; the stream is cut short there", path, lastLineErr))
	return nil
}

// readFrames reads a file of frames under any name, with no folder of its own.
func (r *Run) readFrames(ctx context.Context, path string) error {
	if r.options.Init != "" {
		if err := r.readInit(r.options.Init); err != nil {
			return err
		}
	}
	err := eachJSONLine(ctx, path, r.add)
	if err == nil && r.stage == nil {
		r.inferStage()
	}
	return err
}

// eachJSONLine visits the lines of a file of JSON lines. Errors give file and line.
func eachJSONLine(ctx context.Context, path string, visit func(line []byte) error) error {
	return lines(path, maxFrameSize, func(number int, line []byte) error {
		line, err := validJSON(line, number)
		if err != nil {
			return err
		}
		if err := visit(line); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		return ctx.Err()
	})
}
