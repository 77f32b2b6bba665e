package roster

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// platform is a course platform. The zero value is none.
type platform int

const (
	moodle platform = iota + 1
	canvas
	classroom
)

// origin is what a platform's name for a file or folder says. With no owner, it says nothing.
type origin struct {
	platform platform
	owner    string
	id       string // the platform's own: Moodle's participant or group, or Canvas's user
	file     string // the name that the student gave it; empty for a folder of Moodle's
	isText   bool   // it is an online text, a link or a comment, not an uploaded file
	isLate   bool
}

// key is the same for all the files of one hand-in.
func (o origin) key() string { return o.owner + "/" + o.id }

func (o origin) names() []string {
	if o.id == "" {
		return []string{o.owner}
	}
	return []string{o.owner, o.owner + " (" + o.id + ")"}
}

var (
	// Moodle writes NAME_ID_assignsubmission_PLUGIN, and then "_FILE" unless it is a folder. The default group has no ID.
	moodleName = regexp.MustCompile(`^(.+?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$`)
	// Canvas writes NAME_[LATE_]USER_ATTACHMENT_FILE, or for anonymous grading, [LATE_]anon_CODE_ATTACHMENT_FILE.
	canvasName = regexp.MustCompile(`^(?:([^\p{Lu}\s.]*?)_(LATE_|late_)?(\d+)|(LATE_)?anon_([[:alnum:]]{5}))_(?:\d{3,}_(.+)|((?:text|link)\.html))$`)
	// driveNumber matches the number that Google Drive or a browser adds to a name that is taken.
	driveNumber = regexp.MustCompile(`( ?\(\d+\))(\.[^.]*)?$`)
	// copyNumber also matches the one that Canvas adds to a file that is uploaded again.
	copyNumber = regexp.MustCompile(`(?: ?\(\d+\)|-\d{1,3})+(\.[^.]*)?$`)
	// copyWord is what Windows puts after " - " in the name of a copy.
	copyWord = regexp.MustCompile(`(?i)^(copy|copie|copia|kopie|複製|副本|コピー)$`)
)

func parseMoodle(name string) origin {
	m := moodleName.FindStringSubmatch(name)
	if m == nil {
		return origin{}
	}
	return origin{platform: moodle, owner: norm.NFC.String(m[1]), id: m[2], file: m[4], isText: m[3] != "file"}
}

func parseCanvas(name string) origin {
	m := canvasName.FindStringSubmatch(name)
	if m == nil {
		return origin{}
	}
	id := m[3] + m[5]
	return origin{platform: canvas, owner: cmp.Or(norm.NFC.String(m[1]), id), id: id, file: m[6] + m[7], isText: m[7] != "", isLate: m[2]+m[4] != ""}
}

// parseClassroom returns the readings of "FILE - NAME.EXT" and of "NAME - FILE.EXT".
func parseClassroom(name string) (nameLast, nameFirst origin) {
	plain := driveNumber.ReplaceAllString(name, "$2")
	number := ""
	if plain != name {
		number = driveNumber.FindStringSubmatch(name)[1]
	}
	extension := cmp.Or(archive.FindString(plain), path.Ext(plain))
	stem := strings.TrimSuffix(plain, extension)
	first, last := strings.Index(stem, " - "), strings.LastIndex(stem, " - ")
	if first <= 0 || last+3 == len(stem) || copyWord.MatchString(stem[last+3:]) {
		return origin{}, origin{}
	}
	return origin{platform: classroom, owner: norm.NFC.String(stem[last+3:]), file: stem[:last] + number + extension},
		origin{platform: classroom, owner: norm.NFC.String(stem[:first]), file: stem[first+3:] + number + extension}
}

// findOrigins reads the names of a folder's items. Moodle's names are unmistakable, but
// those of the other platforms need the evidence of the whole folder.
func findOrigins(items []*topLevelItem, list *ClassList) []origin {
	isCanvas, owners := isCanvasDownload(items), classroomOwners(items, list)
	origins := make([]origin, len(items))
	for i, item := range items {
		origins[i] = parseMoodle(item.name)
		if origins[i].owner == "" && isCanvas {
			origins[i] = parseCanvas(item.name)
		}
		nameLast, nameFirst := parseClassroom(item.name)
		readings := slices.DeleteFunc([]origin{nameLast, nameFirst}, func(o origin) bool { return !owners[o.owner] })
		if origins[i].owner == "" && len(readings) == 1 && !item.isFolder() {
			origins[i] = readings[0]
		}
	}
	return origins
}

// isCanvasDownload reports whether all the items, or most of those that may hold code, have
// Canvas's names. A few may have them by chance, as data_2025_1105_a.pickle does.
func isCanvasDownload(items []*topLevelItem) bool {
	named, lead := 0, 0
	for _, item := range items {
		vote := -1
		if parseCanvas(item.name).owner != "" {
			named++
			vote = 1
		}
		if item.isPython() || item.isFolder() || archive.MatchString(item.name) {
			lead += vote
		}
	}
	return lead > 0 || named == len(items)
}

// classroomOwners returns the halves of the items' names that are students: those on the class list,
// those beside a MainFile, and then those on that same side of another bot's name.
func classroomOwners(items []*topLevelItem, list *ClassList) map[string]bool {
	owners := map[string]bool{}
	var others [2][]string // of the bots with other names, by side
	var isUsed [2]bool
	for _, item := range items {
		nameLast, nameFirst := parseClassroom(item.name)
		for side, o := range []origin{nameLast, nameFirst} {
			switch {
			case o.owner == "":
			case isMain(copyNumber.ReplaceAllString(o.file, "$1")), list != nil && list.named(o.owner) != nil:
				owners[o.owner], isUsed[side] = true, true
			case hasClass.MatchString(item.code):
				others[side] = append(others[side], o.owner)
			}
		}
	}
	for side, names := range others {
		for _, name := range names {
			owners[name] = owners[name] || isUsed[side] && !isUsed[1-side]
		}
	}
	return owners
}
