package report

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/contest/roster"
)

// hidden stands for a classmate's name.
const hidden = "[another student]"

// classNames finds the names of a class in text. They are sorted with the longest first.
type classNames []spelling

type spelling struct {
	text    string
	student *roster.Student
	// fileOnly is set for a name such as "a" or "12", which counts only as a file's or a folder's.
	fileOnly bool
}

var (
	ambiguousName = regexp.MustCompile(`^([[:alpha:]]{1,2}|\d{1,4})$`)
	// nameSuffix matches what the roster adds to tell namesakes and unmatched hand-ins apart.
	nameSuffix = regexp.MustCompile(`(\.py)?( \([^()]*\))*$`)
	// doubtfulFile matches the roster's remarks on a file whose owner is in doubt, and captures what comes around its name.
	doubtfulFile = regexp.MustCompile(`(the hand-in )".*?"( may be )|(several hand-ins match this student: ).*?(; keep one)|` +
		`(though it is named )"(?:[^"\\]|\\.)*"|(it uses )[^;]*(, which may be another student's)|(, and there is also )[^;]*(; put each)`)
	// foreignFrame matches a traceback's frame in a classmate's file, and then its lines of code.
	foreignFrame = regexp.MustCompile(`(?m)^([ |]*File "` + regexp.QuoteMeta(hidden) + `(?:\.py"|[/\\]).*)(?:\n(?:  \| )?    .*)*`)
)

func newClassNames(students []*roster.Student) (names classNames) {
	for _, s := range students {
		name := nameSuffix.ReplaceAllString(s.Name, "")
		if name == "" || name == "ml" || name+".py" == roster.MainFile { // everyone has those
			continue
		}
		for _, text := range slices.Compact([]string{name, strings.ReplaceAll(name, " ", "_"), strings.ReplaceAll(name, " ", "")}) {
			if text != "" {
				names = append(names, spelling{text, s, ambiguousName.MatchString(text)})
			}
		}
	}
	slices.SortStableFunc(names, func(a, b spelling) int { return len(b.text) - len(a.text) })
	return names
}

// hideOthers removes the names of a student's classmates from a text, and their code from a
// traceback. Those get there when one hand-in imports another, or two are hard to tell apart.
func (names classNames) hideOthers(reader *roster.Student, text string) string {
	var b strings.Builder
	for at := 0; at < len(text); {
		i := slices.IndexFunc(names, func(name spelling) bool { return name.standsAt(text, at) })
		if i < 0 {
			_, size := utf8.DecodeRuneInString(text[at:])
			b.WriteString(text[at : at+size])
			at += size
			continue
		}
		found := text[at : at+len(names[i].text)]
		at += len(found)
		if !slices.ContainsFunc(names, func(name spelling) bool { return name.student == reader && strings.EqualFold(name.text, found) }) {
			found = hidden
		}
		b.WriteString(found)
	}
	return foreignFrame.ReplaceAllString(b.String(), "$1")
}

// problemFor returns what a student may read of the remarks on their hand-in.
func (names classNames) problemFor(s *roster.Student) string {
	return names.hideOthers(s, doubtfulFile.ReplaceAllString(s.Problem, "$1$3$5$6$8[name withheld]$2$4$7$9"))
}

func (s spelling) standsAt(text string, at int) bool {
	end := at + len(s.text)
	if end > len(text) || !strings.EqualFold(text[at:end], s.text) || insideWord(text, at) || insideWord(text, end) {
		return false
	}
	return !s.fileOnly || strings.HasPrefix(text[end:], ".py") || strings.HasPrefix(text[end:], "/")
}

// insideWord knows only the words of scripts that put spaces between them.
func insideWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	cased := func(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) }
	return cased(before) && cased(after) || unicode.IsDigit(before) && unicode.IsDigit(after)
}
