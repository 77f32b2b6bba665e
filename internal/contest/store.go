package contest

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	work    string // a temporary folder for the bots' copies
	records map[key]*Record

	lock    *flock.Flock // released when this process ends in any way
	journal *os.File     // resultsFile, open for appending
}

// openStore locks a folder that has none of a contest's files, or holds a contest with
// the same manifest. Defer close.
func openStore(folder string, m manifest) (*store, error) {
	if !isContest(folder) {
		for _, name := range []string{manifestFile, resultsFile, asideFile, MatchesFile, RankingFile, PageFile, recordings} {
			if files.Exists(filepath.Join(folder, name)) && !isContest(folder) { // checked again, since a contest may just have started there
				return nil, fmt.Errorf("%s is not a contest's folder, and its %s would be overwritten; choose another with -o", folder, name)
			}
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, files.Explain(folder, err)
	}
	s := &store{folder: folder, records: map[key]*Record{}}
	// The file is opened for writing because NFS needs that for an exclusive lock.
	s.lock = flock.New(s.path(lockFile), flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o666))
	locked, err := s.lock.TryLock()
	if err == nil && !locked {
		err = errLocked
	}
	if err = files.Explain(folder, err); err == nil {
		err = s.load(m)
	}
	if err == nil {
		err = s.prepareWorkFolder()
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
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
		return nil
	}
	m.Format, m.Version = formatName, formatVersion
	data, _ := json.MarshalIndent(m, "", " ") // it is plain data
	return files.Write(s.path(manifestFile), append(data, '\n'))
}

// prepareWorkFolder removes the temporary files of any killed run in this folder, and
// makes a new work folder.
func (s *store) prepareWorkFolder() error {
	full, err := files.Resolve(s.folder)
	if err != nil {
		return err
	}
	sum := sha256.Sum256([]byte(full))
	prefix := fmt.Sprintf("playfield-contest-%x-", sum[:6])
	removeByPrefix(os.TempDir(), prefix)
	const draftPrefix = ".playfield-"
	removeByPrefix(s.folder, draftPrefix)
	perBot, _ := os.ReadDir(s.path(recordings)) // there may be none yet
	for _, entry := range perBot {
		removeByPrefix(s.path(recordings+"/"+entry.Name()), draftPrefix)
	}
	if s.work, err = os.MkdirTemp("", prefix); err != nil {
		return fmt.Errorf("cannot make a folder for the bots' copies: %w", err)
	}
	if full, err = files.Resolve(s.work); err == nil { // the form in which a bot prints it
		s.work = full
	}
	return err
}

// removeByPrefix removes a folder's entries whose names have a prefix, and ignores failures.
func removeByPrefix(folder, prefix string) {
	listed, _ := os.ReadDir(folder)
	for _, entry := range listed {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// rewrite rewrites resultsFile with the finished matches of the pairings, in their order,
// and returns those. All other stored matches move to asideFile. The files are written
// in such an order that a crash at any point loses no match.
func (s *store) rewrite(pairings []pairing) ([]*Record, error) {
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
			return nil, err
		}
		return wanted, s.moveAside(wanted, aside)
	}
	if err := s.writeRecords(resultsFile, wanted); err != nil {
		return nil, err
	}
	return wanted, files.Explain(s.path(asideFile), os.RemoveAll(s.path(asideFile)))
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
	if s.work != "" {
		_ = remove(s.work) // if this fails, the next run removes it
	}
	_ = s.journal.Close()
	_ = s.lock.Close()
}

// remove deletes a folder, even one that a bot has made read-only.
func remove(folder string) error {
	if os.RemoveAll(folder) == nil {
		return nil
	}
	_ = filepath.WalkDir(folder, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // if this fails, so does the next try
		}
		return nil
	})
	return os.RemoveAll(folder)
}
