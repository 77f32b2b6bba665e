package contest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/playfield/playfield/internal/files"
)

const (
	// stagesFile marks the folder of a contest whose stages each have a subfolder.
	stagesFile    = "stages.json"
	stagesFormat  = "playfield-stages"
	stagesVersion = 1
)

type stageList struct {
	Format  string   `json:"format"`
	Version int      `json:"version"`
	Folders []string `json:"folders"` // of the last run's stages
}

func readStageList(folder string) (list stageList, found bool) {
	name := filepath.Join(folder, stagesFile)
	if files.RefuseSpecial(name) != nil {
		return list, false
	}
	text, _ := files.ReadText(name, 1<<20)  // what cannot be read has no format
	_ = json.Unmarshal([]byte(text), &list) // likewise
	return list, list.Format == stagesFormat
}

// IsResults reports whether a folder holds a contest's results, in stages or not.
func IsResults(folder string) bool {
	_, staged := readStageList(folder)
	return staged || isContest(folder)
}

// claimStagedFolder locks the folder that holds the stages' own, and lists them in it.
func claimStagedFolder(c *Config) (unlock func(), err error) {
	stored, found := readStageList(c.Out)
	switch {
	case isContest(c.Out):
		return nil, fmt.Errorf("%s holds a contest without stages, which is left as it is; choose another folder with -o", c.Out)
	case stored.Version > stagesVersion:
		return nil, files.Explain(filepath.Join(c.Out, stagesFile), newerFormatError(stored.Version))
	case !found:
		if err := refuseForeignFiles(c.Out, stagesFile, PageFile); err != nil {
			return nil, err
		}
	}
	if err := os.MkdirAll(c.Out, 0o777); err != nil {
		return nil, files.Explain(c.Out, err)
	}
	lock, err := lockFolder(c.Out)
	if err != nil {
		return nil, err
	}
	list := stageList{Format: stagesFormat, Version: stagesVersion}
	for _, stage := range c.Stages {
		list.Folders = append(list.Folders, stage.Folder)
	}
	data, _ := json.MarshalIndent(list, "", " ") // it is plain data
	if err := files.Write(filepath.Join(c.Out, stagesFile), append(data, '\n')); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return func() { _ = lock.Close() }, nil
}
