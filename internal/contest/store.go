package contest

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/files"
)

// What a contest keeps in its folder.
const (
	termsFile   = "contest.json"
	resultsFile = "results.jsonl"
	asideFile   = "set-aside.jsonl" // matches of bots and seeds that are no longer asked for
	tableFile   = "results.csv"
	rankingFile = "ranking.csv"
	recordings  = "recordings"
	lockFile    = ".contest.lock"

	// PageFile is the report.
	PageFile = "index.html"
)

var errLocked = errors.New("another contest is running in this folder; wait for it, or choose another with -o")

// store is a contest's folder, locked. A match counts once its line is in resultsFile,
// which is after its recording is in place.
type store struct {
	folder  string
	work    string // a temporary folder for the bots' copies
	records map[key]*record

	lock, journal *os.File
}

// openStore takes a folder that is free or holds a contest on the same terms. Defer close.
func openStore(folder string, t terms) (*store, error) {
	if !isContest(folder) {
		for _, name := range []string{termsFile, resultsFile, asideFile, tableFile, rankingFile, PageFile, recordings} {
			if exists(filepath.Join(folder, name)) && !isContest(folder) { // one may be starting there
				return nil, fmt.Errorf("%s is not a contest's folder, and its %s would be overwritten; choose another with -o", folder, name)
			}
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, files.Explain(folder, err)
	}
	s := &store{folder: folder, records: map[key]*record{}}
	var err error
	if s.lock, err = os.OpenFile(s.path(lockFile), os.O_RDWR|os.O_CREATE, 0o666); err == nil {
		err = lock(s.lock)
	}
	if err = files.Explain(folder, err); err == nil {
		err = s.load(t)
	}
	if err == nil {
		err = s.tidy()
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *store) path(name string) string { return filepath.Join(s.folder, filepath.FromSlash(name)) }

func (s *store) load(t terms) error {
	stored, err := readTerms(s.folder)
	if err == nil {
		err = cmp.Or(readRecords(s.path(asideFile), stored.Players, s.records), readRecords(s.path(resultsFile), stored.Players, s.records))
	}
	if err != nil && !errors.Is(err, errNoTerms) {
		return err
	}
	if len(s.records) > 0 {
		if difference := stored.difference(t); difference != "" {
			return fmt.Errorf("%s holds a contest %s, which is left as it is; choose another folder with -o", s.folder, difference)
		}
		return nil
	}
	t.Format, t.Version = formatName, formatVersion
	data, _ := json.MarshalIndent(t, "", " ") // it is plain data
	return files.Write(s.path(termsFile), append(data, '\n'))
}

// tidy removes what a killed run in this folder has left, and makes the work folder.
func (s *store) tidy() error {
	full, err := resolve(s.folder)
	if err != nil {
		return err
	}
	sum := sha256.Sum256([]byte(full))
	prefix := fmt.Sprintf("playfield-contest-%x-", sum[:6])
	sweep(os.TempDir(), prefix)
	const draft = ".playfield-"
	sweep(s.folder, draft)
	perBot, _ := os.ReadDir(s.path(recordings)) // there may be none yet
	for _, entry := range perBot {
		sweep(s.path(recordings+"/"+entry.Name()), draft)
	}
	if s.work, err = os.MkdirTemp("", prefix); err != nil {
		return fmt.Errorf("cannot make a folder for the bots' copies: %w", err)
	}
	if full, err = resolve(s.work); err == nil { // as a bot will see it
		s.work = full
	}
	return err
}

// sweep removes from a folder what it can of all whose name has a prefix.
func sweep(folder, prefix string) {
	listed, _ := os.ReadDir(folder)
	for _, entry := range listed {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// arrange makes resultsFile hold the finished matches among some, in their order, and
// sets the others aside. It returns the former. Each match is in some file at every moment.
func (s *store) arrange(fixtures []fixture) ([]*record, error) {
	var wanted, aside []*record
	asked := map[key]bool{}
	for _, f := range fixtures {
		if r := s.records[f.key()]; r != nil {
			wanted, asked[f.key()] = append(wanted, r), true
		}
	}
	for k, r := range s.records {
		if !asked[k] {
			aside = append(aside, r)
		}
	}
	slices.SortFunc(aside, func(a, b *record) int { return bytes.Compare(a.line, b.line) })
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

func (s *store) moveAside(wanted, aside []*record) error {
	if err := s.writeRecords(asideFile, aside); err != nil {
		return err
	}
	return s.writeRecords(resultsFile, wanted)
}

func (s *store) writeRecords(name string, records []*record) error {
	return s.write(name, func(w io.Writer) error {
		for _, r := range records {
			if _, err := w.Write(r.line); err != nil {
				return err
			}
		}
		return nil
	})
}

// write writes one of the folder's files whole.
func (s *store) write(name string, fill func(io.Writer) error) error {
	draft, err := files.Create(s.path(name))
	if err != nil {
		return err
	}
	defer draft.Discard()
	buffered := bufio.NewWriterSize(draft, 1<<16)
	if err := cmp.Or(fill(buffered), buffered.Flush()); err != nil {
		return files.Explain(s.path(name), err)
	}
	return draft.Commit()
}

// add stores a match, once the file has been arranged.
func (s *store) add(r *record) (err error) {
	if s.journal == nil {
		s.journal, err = os.OpenFile(s.path(resultsFile), os.O_WRONLY|os.O_APPEND, 0)
	}
	if err == nil {
		_, err = s.journal.Write(r.line)
	}
	if err == nil {
		s.records[r.key()], err = r, s.journal.Sync()
	}
	return files.Explain(s.path(resultsFile), err)
}

func (s *store) close() {
	if s.work != "" {
		_ = remove(s.work) // or the next run does
	}
	_ = s.journal.Close()
	_ = s.lock.Close()
}
