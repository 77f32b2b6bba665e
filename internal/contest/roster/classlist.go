package roster

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest/sheet"
	"github.com/playfield/playfield/internal/files"
)

// ClassList is the table of a course's students.
type ClassList struct {
	// platform is set for Moodle's grading worksheet and Canvas's gradebook, which have the IDs that their downloads use.
	platform platform
	header   []string
	points   []string // Canvas's "Points Possible" row, or nil
	rows     []*listRow
}

// listRow is a student's row.
type listRow struct {
	cells      []string
	line       int
	names      []string // the first is shown; there may be none
	ids        []string // student numbers, user names and email addresses
	platformID string
	spellings  []string // of all its names
}

// role is what a column says about a student.
type role int

const (
	fullName role = iota + 1
	firstName
	lastName
	identifier
)

// roles has the columns' headings, in the form that heading returns.
var roles = func() map[string]role {
	roles := map[string]role{}
	for role, headings := range map[role]string{
		fullName: "name fullname student students studentname studentsname englishname chinesename firstnamelastname firstnamesurname " +
			"vollstandigername nomcomplet nombrecompleto 姓名 全名 學生 学生 學生姓名 学生姓名 中文姓名 英文姓名 氏名",
		firstName: "firstname givenname forename first vorname prenom nombre 名字 名",
		lastName:  "lastname surname familyname last nachname nom nomdefamille apellido apellidos 姓氏 姓",
		identifier: "id identifier idnumber studentid studentnumber studentno userid username login loginid sisuserid sisloginid " +
			"email emailaddress mail emailadresse matrikelnummer adressedecourriel direcciondecorreo " +
			"學號 学号 學籍番号 学籍番号 帳號 账号 用户名 電子郵件 電子郵件信箱 電子信箱 电子邮件 电子邮件地址 邮箱",
	} {
		for name := range strings.FieldsSeq(headings) {
			roles[name] = role
		}
	}
	return roles
}()

func heading(cell string) string { return strings.Join(words(cell), "") }

// column returns the index of the column with a heading, or -1.
func (l *ClassList) column(name string) int {
	return slices.IndexFunc(l.header, func(cell string) bool { return heading(cell) == name })
}

// ReadClassList reads a class list, as a course platform or a spreadsheet exports it.
func ReadClassList(path string) (*ClassList, error) {
	const maxSize = 16 << 20
	data, err := files.Read(path, maxSize)
	if err != nil {
		return nil, err
	}
	list, err := ParseClassList(data)
	return list, files.Explain(path, err)
}

var (
	// notStudent matches the rows that Canvas and Classroom put among the students.
	notStudent = regexp.MustCompile(`^(pointspossible|points|date|classaverage|average|total|)$`)
	// testStudent matches the account of Canvas's student view.
	testStudent = regexp.MustCompile(`^(studenttest|teststudent|測試學生|學生測試|测试学生|学生测试)$`)
	lastNumber  = regexp.MustCompile(`\d+$`)
)

// ParseClassList is ReadClassList for a file's content.
func ParseClassList(data []byte) (*ClassList, error) {
	table, err := sheet.Parse(data, func(cell string) bool { return roles[heading(cell)] != 0 })
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, fmt.Errorf(`%w; a class list needs a column headed "Name", "First name" and "Last name", "ID" or "Email"`, err)
	} else if err != nil {
		return nil, err
	}
	l := &ClassList{header: table.Header}
	switch id := l.column("id"); {
	case l.column("identifier") >= 0 && l.column("grade") >= 0 && l.column("maximumgrade") >= 0:
		l.platform = moodle
	case l.column("section") > id && (id == 1 && l.column("student") == 0 || id == 2 && l.column("lastname") == 0):
		l.platform = canvas
	}
	for _, r := range table.Rows {
		row := l.readRow(r)
		all := heading(strings.Join(slices.Concat(row.names, row.ids), " ") + row.platformID)
		switch {
		case all == "pointspossible", l.platform == canvas && l.rows == nil && all != "" && row.platformID == "" && row.ids == nil: // in any language
			l.points = r.Cells
		case notStudent.MatchString(all), slices.Equal(r.Cells, l.header):
		case l.platform == canvas && len(row.names) > 0 && testStudent.MatchString(heading(row.names[0])):
		default:
			l.rows = append(l.rows, row)
		}
	}
	if len(l.rows) == 0 {
		return nil, errors.New("the class list has no students")
	}
	return l, nil
}

func (l *ClassList) readRow(r sheet.Row) *listRow {
	row := &listRow{cells: r.Cells, line: r.Line}
	var first, last string
	for i, title := range l.header {
		cell := strings.Join(strings.Fields(r.Cells[i]), " ")
		switch name := heading(title); {
		case cell == "":
		case l.platform == moodle && name == "identifier", l.platform == canvas && name == "id":
			row.platformID = lastNumber.FindString(strings.TrimSuffix(cell, ".0")) // as a spreadsheet may write it
		case roles[name] == fullName:
			row.names = append(row.names, cell)
		case roles[name] == firstName:
			first = cell
		case roles[name] == lastName:
			last = cell
		case roles[name] == identifier:
			row.ids = append(row.ids, cell)
		}
	}
	if len(row.names) == 1 && (first == "") != (last == "") && !shareWord(row.names[0], first+last) {
		first, last, row.names = cmp.Or(first, row.names[0]), cmp.Or(last, row.names[0]), nil // "Name" is the other half
	}
	switch {
	case isHan(first) && isHan(last):
		row.names = append(row.names, last+first)
		row.spellings = spellings(words(last + " " + first))
	case first != "" && last != "", first+last != "" && row.names == nil:
		row.names = append(row.names, strings.TrimSpace(first+" "+last))
	}
	for _, name := range row.names {
		row.spellings = append(row.spellings, spellings(words(name))...)
	}
	return row
}

// uniqueName returns a student's name, with an ID if another student has that name too.
func (l *ClassList) uniqueName(row *listRow) string {
	id := cmp.Or(row.platformID, cmp.Or(row.ids...), fmt.Sprint("line ", row.line))
	if len(row.names) == 0 {
		return id
	} else if len(l.named(row.names[0])) > 1 {
		return fmt.Sprintf("%s (%s)", row.names[0], id)
	}
	return row.names[0]
}
