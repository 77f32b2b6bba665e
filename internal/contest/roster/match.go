package roster

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// filler matches the words of a file's name that are not part of a person's.
	filler = regexp.MustCompile(`\d|^(ml|play|mlplay|bot|hw|homework|assignment|final|submission|作業|作业)$`)
	// studentNumber matches a word that is long enough to be one.
	studentNumber = regexp.MustCompile(`\d{5}|\pL\d{4}`)
)

// assign returns a hand-in for each row, and the hand-ins that are credited to no row. A row
// that gets none has a stand-in with the reason.
func (l *ClassList) assign(handIns []*handIn) (byRow, unmatched []*handIn) {
	claims := map[*listRow][]*handIn{}
	doubts := map[*listRow][]string{}
	for _, h := range handIns {
		rows, doubt := l.match(h)
		if doubt == "" {
			claims[rows[0]] = append(claims[rows[0]], h)
			continue
		}
		for _, row := range rows {
			doubts[row] = append(doubts[row], fmt.Sprintf("the hand-in %q may be this student's, but %s", h.names[len(h.names)-1], doubt))
		}
		h.warn("credited to nobody: %s", doubt)
		unmatched = append(unmatched, h)
	}
	for _, row := range l.rows {
		h := &handIn{problem: noHandIn}
		switch claimed := claims[row]; {
		case len(claimed) == 1:
			h = claimed[0]
			h.warnings = append(h.warnings, doubts[row]...)
		case len(claimed) > 1:
			var names []string
			for _, other := range claimed {
				names = append(names, other.names[len(other.names)-1])
				other.warn("credited to nobody: another hand-in matches the same student")
			}
			h.refuse("several hand-ins match this student: %s; keep one", strings.Join(names, ", "))
			unmatched = append(unmatched, claimed...)
		case len(doubts[row]) > 0:
			h.problem = strings.Join(doubts[row], "; ")
		}
		byRow = append(byRow, h)
	}
	for _, h := range unmatched { // so that none looks like a row's
		h.names = []string{h.names[len(h.names)-1] + " (unmatched)"}
	}
	return byRow, unmatched
}

// match returns the one row that a hand-in belongs to, or else a doubt and the rows that it may belong to.
func (l *ClassList) match(h *handIn) (rows []*listRow, doubt string) {
	named := l.named(h.label)
	if id := h.origin.id; l.platform != 0 && l.platform == h.origin.platform {
		rows = l.filter(func(row *listRow) bool { return id != "" && row.platformID == id })
		switch {
		case len(rows) > 1:
			return rows, "its ID is on the class list more than once"
		case len(rows) == 0 && len(named) > 0:
			return named, "its ID is not on the class list; export the list again, from this assignment"
		case len(rows) == 0:
			return nil, "it matches nobody on the class list"
		case slices.Contains(named, rows[0]), len(rows[0].names) == 0, h.label == id:
			return rows, ""
		case len(named) > 0, l.platform == moodle && !shareWord(h.label, rows[0].names[0]): // in Moodle, a group's ID may equal a student's
			return slices.Concat(rows, named), "its ID and its name do not agree"
		}
		h.warn("matched by its ID, though it is named %q", h.label)
		return rows, ""
	}
	rows = l.identified(h.label)
	hasNumber := func(texts ...string) bool { return slices.ContainsFunc(texts, studentNumber.MatchString) }
	switch {
	case len(rows) > 1:
		return rows, "it has the ID of more than one student"
	case len(rows) == 1 && len(named) > 0 && !slices.Contains(named, rows[0]):
		return slices.Concat(rows, named), "its ID and its name do not agree"
	case len(rows) == 1:
		return rows, ""
	case len(named) == 0:
		return nil, "it matches nobody on the class list"
	case len(named) > 1:
		return named, "more than one student has that name; use a list with the platform's IDs, or put the student's ID in its name"
	case hasNumber(h.label) && hasNumber(named[0].ids...) && !hasNumber(named[0].names...):
		return named, "the number in its name is not the student's ID"
	}
	return named, ""
}

func (l *ClassList) filter(keep func(*listRow) bool) (rows []*listRow) {
	for _, row := range l.rows {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// named returns the rows whose whole name a label spells, perhaps with numbers and words such as "hw".
func (l *ClassList) named(label string) []*listRow {
	all := words(label)
	for _, name := range [][]string{all, slices.DeleteFunc(slices.Clone(all), filler.MatchString)} {
		keys := spellings(name)
		if rows := l.filter(func(row *listRow) bool { return overlap(keys, row.spellings) }); rows != nil {
			return rows
		}
	}
	return nil
}

// identified returns the rows with an ID that is the whole label, or that is a student number among its words.
// The part of an email address before the @ counts as an ID, unless it could be another student's name.
func (l *ClassList) identified(label string) []*listRow {
	numbers := slices.DeleteFunc(words(label), func(word string) bool { return !studentNumber.MatchString(word) })
	return l.filter(func(row *listRow) bool {
		return slices.ContainsFunc(row.ids, func(id string) bool {
			user, _, _ := strings.Cut(id, "@")
			if strings.EqualFold(label, id) || slices.Contains(numbers, strings.ToLower(user)) {
				return true
			}
			return strings.EqualFold(label, user) && l.filter(func(other *listRow) bool {
				return other != row && slices.Contains(words(strings.Join(other.names, " ")), heading(user))
			}) == nil
		})
	})
}
