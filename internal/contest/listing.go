package contest

import (
	"errors"
	"path"
	"path/filepath"
)

// Listed is a match that a folder of results lists.
type Listed struct {
	Recording string // its path from that folder, with slashes
	Folder    string // of its stage, likewise; empty if there are no stages
	Seed      uint64
	Game      string
	Players   []string // by seat
}

// ListMatches returns the matches of a folder of results, with those of its stages and its
// knockout, in no order. It takes no lock, so a contest may be running there.
func ListMatches(out string) (matches []Listed, err error) {
	list, _ := readStageList(out)
	if list.Version > stagesVersion {
		return nil, newerFormatError(list.Version)
	}
	for _, folder := range append(list.Folders, "", KnockoutFolder) {
		if folder != "" && !filepath.IsLocal(folder) {
			continue
		}
		m, err := readManifest(filepath.Join(out, folder))
		if errors.Is(err, errNoManifest) {
			continue
		} else if err != nil {
			return nil, err
		}
		records := map[key]*Record{}
		if err := readRecords(filepath.Join(out, folder, resultsFile), m.Players, records); err != nil {
			return nil, err
		}
		for _, r := range records {
			listed := Listed{Recording: path.Join(folder, r.Recording), Folder: folder, Seed: r.Seed, Game: m.Game}
			for _, player := range r.Players {
				listed.Players = append(listed.Players, player.Name)
			}
			matches = append(matches, listed)
		}
	}
	return matches, nil
}
