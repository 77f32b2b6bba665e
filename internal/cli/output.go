package cli

import (
	"errors"
	"io/fs"
	"syscall"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/replay/dataset"
	"github.com/playfield/playfield/internal/usage"
)

// refuseOverwrite fails if the file that a flag names is one that the command reads.
func refuseOverwrite(flag, path string, inputPaths []string) error {
	for _, input := range inputPaths {
		if path == input || files.Same(input, path) {
			return usage.Errorf("%s would overwrite %s, which this run uses; choose another name", flag, input)
		}
	}
	return nil
}

// createDataset starts the file of --dataset, or returns nil for an empty path.
func createDataset(path string, inputPaths []string) (*dataset.File, error) {
	if path == "" {
		return nil, nil
	}
	if err := refuseOverwrite("--dataset", path, inputPaths); err != nil {
		return nil, err
	}
	return dataset.Create(path)
}

// isClosedPipe reports whether err comes from printing to a pipe whose reader has gone.
func isClosedPipe(err error) bool {
	failed, ok := errors.AsType[*fs.PathError](err)
	return ok && failed.Path == "/dev/stdout" && errors.Is(failed, syscall.EPIPE)
}
