package roster

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest/sheet"
)

// Member is a row of a class list, for a caller that keeps the list itself.
type Member struct {
	Name string // unique in the list
	// IDs holds its student numbers, user names and email addresses, in lower case.
	IDs []string
	// Label is the name of a folder that Scan credits to this row.
	Label string
	Cells []string
}

// Members returns the rows. It refuses a list with two that a later list could not tell apart.
func (l *ClassList) Members() ([]Member, error) {
	var all []Member
	owners := map[string]*listRow{}
	for _, row := range l.rows {
		m := Member{Name: escapeUnprintable(l.uniqueName(row)), Cells: row.cells}
		for _, id := range row.ids {
			m.IDs = append(m.IDs, strings.ToLower(id))
		}
		m.Label = cmp.Or(cmp.Or(m.IDs...), m.Name)
		if l.platform == canvas && row.platformID != "" { // Moodle's differs from one assignment to the next
			m.IDs = append(m.IDs, "canvas:"+row.platformID)
		}
		if row.ids == nil && row.platformID == "" && len(row.names) > 0 && len(l.named(row.names[0])) > 1 {
			return nil, fmt.Errorf("more than one student is named %s; add a column of IDs", escapeUnprintable(row.names[0]))
		}
		for _, id := range append(slices.Clone(m.IDs), "name "+m.Name) {
			if other := owners[id]; other != nil && other != row {
				return nil, fmt.Errorf("lines %d and %d have the same %s; each student needs their own", other.line, row.line, escapeUnprintable(id))
			}
			owners[id] = row
		}
		all = append(all, m)
	}
	return all, nil
}

// Headings returns the rows that come before the students'.
func (l *ClassList) Headings() [][]string {
	if l.points == nil {
		return [][]string{l.header}
	}
	return [][]string{l.header, l.points}
}

// NewClassList puts a list together from its Headings and the cells of some of its Members.
func NewClassList(headings, members [][]string) (*ClassList, error) {
	var data bytes.Buffer
	if err := sheet.WriteCSV(&data, slices.Concat(headings, members)); err != nil {
		return nil, err
	}
	l, err := ParseClassList(data.Bytes())
	if err == nil && len(l.rows) != len(members) {
		err = fmt.Errorf("the class list has %d students in place of %d", len(l.rows), len(members))
	}
	return l, err
}

// ScanListed is Scan for hand-ins whose owners are known. There is a file for each row of the class list, or "".
func ScanListed(ctx context.Context, files []string, snapshot string, options Options) (*Roster, error) {
	s, err := newScanner(snapshot, options)
	if err != nil {
		return nil, err
	}
	r := s.roster
	for i, row := range r.list.rows {
		h := &handIn{problem: noHandIn}
		if files[i] != "" {
			if h, err = s.scanFile(ctx, files[i]); err != nil {
				return nil, fmt.Errorf("the hand-in of %s: %w", escapeUnprintable(r.list.uniqueName(row)), err)
			}
		}
		r.addStudent(h, r.list.uniqueName(row)).row = row
	}
	r.sort()
	return r, nil
}

// ScanHandIn reads one file as ScanListed does. Its student has no real name.
func ScanHandIn(ctx context.Context, file, snapshot string, options Options) (*Student, error) {
	s, err := newScanner(snapshot, options)
	if err != nil {
		return nil, err
	}
	h, err := s.scanFile(ctx, file)
	if err != nil {
		return nil, err
	}
	return s.roster.addStudent(h, "bot"), nil
}

// scanFile reads a file or an archive as all that one student handed in.
func (s *scanner) scanFile(ctx context.Context, file string) (*handIn, error) {
	s.strict = true
	item := s.listItem(filepath.Dir(file), filepath.Base(file))
	if item == nil {
		return &handIn{problem: "it has no " + MainFile}, nil
	} else if item.refused != nil { // a plain file is refused only if it cannot be read
		return nil, item.refused
	}
	h := plainHandIn(item)
	return h, s.addHandIn(ctx, h)
}

// Unpack unpacks an archive into a folder. It refuses one that holds more than limit bytes, or anything unsafe.
func Unpack(ctx context.Context, file, folder string, limit int64) error {
	return unpack(ctx, file, folder, &budget{maxFiles, limit})
}

// IsArchive reports whether a file's name is that of an archive.
func IsArchive(name string) bool { return archive.MatchString(name) }

// ArchiveStem returns an archive's name without its extensions.
func ArchiveStem(name string) string { return archive.ReplaceAllString(name, "") }
