package contest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/playfield/playfield/internal/files"
)

// What a contest keeps in its folder.
const (
	manifestFile = "contest.json"
	resultsFile  = "results.jsonl"
	asideFile    = "set-aside.jsonl" // matches of bots and seeds that are no longer asked for
	recordings   = "recordings"
	lockFile     = ".contest.lock"
)

// The reports in a contest's folder, which Config.Report may overwrite.
const (
	PageFile    = "index.html"
	MatchesFile = "results.csv"
	RankingFile = "ranking.csv"
)

var errLocked = errors.New("another contest is running in this folder; wait for it, or choose another with -o")

// store is a contest's folder, locked. A match counts once its line is in resultsFile,
// which is after its recording is in place.
type store struct {
	folder  string
	records map[key]*Record

	lock    *flock.Flock // released when this process ends in any way
	journal *os.File     // resultsFile, open for appending
}

// openStore locks a folder that has none of a contest's files, or holds a contest with
// the same manifest. Defer close.
func openStore(folder string, m manifest) (*store, error) {
	if _, staged := readStageList(folder); staged {
		return nil, fmt.Errorf("%s holds a contest in stages, which is left as it is; choose another folder with -o", folder)
	}
	if !isContest(folder) {
		err := refuseForeignFiles(folder, manifestFile, resultsFile, asideFile, MatchesFile, RankingFile, PageFile, recordings)
		if err != nil && !isContest(folder) { // checked again, since a contest may just have started there
			return nil, err
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, files.Explain(folder, err)
	}
	lock, err := lockFolder(folder)
	if err != nil {
		return nil, err
	}
	s := &store{folder: folder, records: map[key]*Record{}, lock: lock}
	if err := s.load(m); err != nil {
		s.close()
		return nil, err
	}
	s.removeDrafts()
	return s, nil
}

func refuseForeignFiles(folder string, names ...string) error {
	for _, name := range names {
		if files.Exists(filepath.Join(folder, name)) {
			return fmt.Errorf("%s is not a contest's folder, and its %s would be overwritten; choose another with -o", folder, name)
		}
	}
	return nil
}

func lockFolder(folder string) (*flock.Flock, error) {
	// The file is opened for writing because NFS needs that for an exclusive lock.
	lock := flock.New(filepath.Join(folder, lockFile), flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = errLocked
	}
	return lock, files.Explain(folder, err)
}

func (s *store) path(name string) string { return filepath.Join(s.folder, filepath.FromSlash(name)) }

func (s *store) load(m manifest) error {
	stored, err := readManifest(s.folder)
	if err == nil {
		err = cmp.Or(readRecords(s.path(asideFile), stored.Players, s.records), readRecords(s.path(resultsFile), stored.Players, s.records))
	}
	if err != nil && !errors.Is(err, errNoManifest) {
		return err
	}
	if len(s.records) > 0 {
		if difference := stored.difference(m); difference != "" {
			return fmt.Errorf("%s holds a contest %s, which is left as it is; choose another folder with -o", s.folder, difference)
		}
		if stored.Files == m.Files {
			return nil
		}
		m.Settings = stored.Settings // an older folder gains the digest of the game's files
	}
	m.Format, m.Version = formatName, formatVersion
	data, _ := json.MarshalIndent(m, "", " ") // it is plain data
	return files.Write(s.path(manifestFile), append(data, '\n'))
}

// removeDrafts removes the unfinished files of any killed run in this folder.
func (s *store) removeDrafts() {
	folders := append(withPrefix(s.path(recordings), ""), s.folder)
	for _, folder := range folders {
		for _, draft := range withPrefix(folder, ".playfield-") {
			_ = os.Remove(draft) // one that stays does no harm
		}
	}
}

// rewrite rewrites resultsFile with the finished matches of the pairings, in their order.
// All other stored matches move to asideFile. The files are written
// in such an order that a crash at any point loses no match.
func (s *store) rewrite(pairings []pairing) error {
	var wanted, aside []*Record
	asked := map[key]bool{}
	for _, p := range pairings {
		if r := s.records[p.key()]; r != nil {
			wanted = append(wanted, r)
			asked[p.key()] = true
		}
	}
	for k, r := range s.records {
		if !asked[k] {
			aside = append(aside, r)
		}
	}
	slices.SortFunc(aside, func(a, b *Record) int { return bytes.Compare(a.line, b.line) })
	_ = s.journal.Close() // it is synced, or nil
	s.journal = nil
	if len(aside) > 0 {
		if err := s.writeRecords(resultsFile, slices.Concat(wanted, aside)); err != nil {
			return err
		}
		return s.moveAside(wanted, aside)
	}
	if err := s.writeRecords(resultsFile, wanted); err != nil {
		return err
	}
	return files.Explain(s.path(asideFile), os.RemoveAll(s.path(asideFile)))
}

func (s *store) moveAside(wanted, aside []*Record) error {
	if err := s.writeRecords(asideFile, aside); err != nil {
		return err
	}
	return s.writeRecords(resultsFile, wanted)
}

func (s *store) writeRecords(name string, records []*Record) error {
	return files.WriteWith(s.path(name), func(w io.Writer) error {
		for _, r := range records {
			if _, err := w.Write(r.line); err != nil {
				return err
			}
		}
		return nil
	})
}

// add appends a match to resultsFile. Call rewrite first.
func (s *store) add(r *Record) (err error) {
	if s.journal == nil {
		s.journal, err = os.OpenFile(s.path(resultsFile), os.O_WRONLY|os.O_APPEND, 0)
	}
	if err == nil {
		_, err = s.journal.Write(r.line)
	}
	if err == nil {
		s.records[r.key()] = r
		err = s.journal.Sync()
	}
	return files.Explain(s.path(resultsFile), err)
}

func (s *store) close() {
	_ = s.journal.Close()
	_ = s.lock.Close()
}
