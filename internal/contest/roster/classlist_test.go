package roster

import (
	"io"
	"slices"
	"strings"
	"testing"
)

const (
	worksheet = `Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 11","Wei Chen",Submitted,,"50,00",-,
"Participant 12","Wei Chen",Submitted,,"50,00",-,
"Participant 13","Ann Lee",Submitted,,"50,00",-,
`
	gradebook = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Bots (8),Current Score
,,,,,Manual Posting,,
"    Points Possible",,,,,10.00,20.00,(read only)
"Chen, Wei",11,007,wc1,A,3,,30
"Chen, Wei",12,008,wc2,A,4,,40
"Student, Test",99,,0a1b,A,,,
`
)

func listOf(t *testing.T, text string) *ClassList {
	t.Helper()
	list, err := ReadClassList(saved(t, "list.csv", text))
	must(t, err)
	return list
}

func TestClassLists(t *testing.T) {
	for text, wanted := range map[string]string{
		worksheet: "Wei Chen (11)|Wei Chen (12)|Ann Lee",
		gradebook: "Chen, Wei (11)|Chen, Wei (12)",
		strings.Replace(gradebook, "Points Possible", "Mögliche Punkte", 1):                                                    "Chen, Wei (11)|Chen, Wei (12)",
		"Last Name,First Name,Email Address,Essay\nDate,,,1 May\n,,Points,100\nClass average,,,88\nLee,Ann,a@example.org,88\n": "Ann Lee",
		"\ufeffClass 3B, \"autumn\"\r\n\r\nNo.;Vorname;Name\r\n1;Jörg;Weiß\r\n;;\r\n":                                          "Jörg Weiß",
		"學號\t姓氏\t名字\nB1234567\t王\t小明\n":                                                                                        "王小明",
		"Name\nLee, Ann\n":       "Lee, Ann",
		"Email\na@example.org\n": "a@example.org",
	} {
		list := listOf(t, text)
		var names []string
		for _, row := range list.rows {
			names = append(names, list.uniqueName(row))
		}
		wantLines(t, names, strings.Split(wanted, "|")...)
	}
	for text, wanted := range map[string]string{
		"PK\x03\x04": "CSV UTF-8", "Ann Lee\n": "no header row", "Name\n": "no students", "Name\n\xa4\xfd\n": "line 2: this is not UTF-8",
		"Name,ID\nLee, Ann,1\n": "line 2 has more cells", "Name,ID\n\"Ann,1\nBo,2\n": "line 2",
	} {
		if _, err := ParseClassList([]byte(text)); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("%q: got %v, want %q", text, err, wanted)
		}
	}
}

func TestWhoseHandInItIs(t *testing.T) {
	const sheet = "Name,Student ID,Email\nAnn Lee,B10001,ann@example.org\nJosé de la Peña,B10002,\n王小明,B10003,\nWei Li,B10004,\nLi Wei,B10005,\nAnn Ray,B10006,aray@example.org\n"
	for _, c := range []struct {
		list, entry string
		row         int // from 1, or 0 for nobody
	}{
		{sheet, "LEE_ann", 1}, {sheet, "hw1 annlee", 1}, {sheet, "Pena, Jose de la", 2}, {sheet, "delapeñajosé_7_900_x.zip", 2},
		{sheet, "小明 王_5_assignsubmission_file", 3}, {sheet, "b10003王小明", 3}, {sheet, "Wei Li B10005", 5}, {sheet, "aray", 6},
		{sheet, "Wei Li", 0}, {sheet, "ann", 0}, {sheet, "Mary Ann Lee", 0}, {sheet, "王小", 0},
		{sheet, "Ann Lee B10002", 0}, {sheet, "Ann Lee B19999", 0}, {sheet, "B10001 B10002", 0}, {sheet, "Bo_10001_assignsubmission_file", 0},
		{worksheet, "Wei Chen_12_assignsubmission_file", 2}, {worksheet, "Ann Marie Lee_13_assignsubmission_file", 3}, {worksheet, "ann lee", 3},
		{worksheet, "Ann Lee_14_assignsubmission_file", 0}, {worksheet, "Ann Lee_12_assignsubmission_file", 0},
		{worksheet, "Group A_13_assignsubmission_file", 0}, {worksheet, "chenwei_12_900_x.zip", 0},
		{strings.NewReplacer("12,", "12.0,", "Student,ID", "STUDENT ,id").Replace(gradebook), "chenwei_12_900_x.zip", 2},
		{gradebook, "chenwei_12_900_x.zip", 2}, {gradebook, "chenwei_13_900_x.zip", 0}, {gradebook, "Wei Chen_12_assignsubmission_file", 0},
	} {
		handIn := contents{c.entry + "/" + MainFile: aBot}
		if archive.MatchString(c.entry) {
			handIn = contents{c.entry: zipped(t, contents{MainFile: aBot})}
		}
		r, err := Scan(t.Context(), put(t, t.TempDir(), handIn), t.TempDir(), Options{ClassList: listOf(t, c.list)})
		must(t, err)
		got := 0
		for i, s := range r.Students {
			if s.row != nil && s.Entrant != nil {
				got = i + 1
			}
		}
		if got != c.row || len(r.Entrants) != 1 {
			t.Errorf("%q went to row %d, want %d; there are %d bots", c.entry, got, c.row, len(r.Entrants))
		}
	}
}

func TestTwoHandInsForOneRowAreCreditedToNobody(t *testing.T) {
	const why = " [credited to nobody: another hand-in matches the same student]"
	class := put(t, t.TempDir(), contents{"Ann Lee_1_assignsubmission_file/a.py": by("1"), "Ann Lee_2_assignsubmission_file/a.py": by("2")})
	wantLines(t, outcomes(t, class, Options{ClassList: listOf(t, "Name\nAnn Lee\nBo")}),
		"Ann Lee: [several hand-ins match this student: Ann Lee (1), Ann Lee (2); keep one]", "Bo: [no hand-in was found]",
		"Ann Lee (1) (unmatched): # 1"+why, "Ann Lee (2) (unmatched): # 2"+why)
}

func TestGradesAreInTheFormOfTheList(t *testing.T) {
	moodleClass := contents{"Wei Chen_12_assignsubmission_file/a.py": aBot, "=Bo_14_assignsubmission_file/a.py": aBot}
	const unmatched = "credited to nobody: it matches nobody on the class list"
	for _, c := range []struct {
		list, title string
		class       contents
		wanted      []string
	}{
		{"", "Bots", moodleClass, []string{"Student,Bots,Note,mean", "'=Bo_14_assignsubmission_file,87.5,,-3", "Wei Chen_12_assignsubmission_file,87.5,,-3"}},
		{worksheet, "Bots", moodleClass, []string{
			"Identifier,Full name,Maximum Grade,Last modified (grade),Grade,Note,mean",
			`Participant 11,Wei Chen,"50,00",-,,no hand-in was found,`, `Participant 12,Wei Chen,"50,00",-,"43,75",,-3`,
			`Participant 13,Ann Lee,"50,00",-,,no hand-in was found,`, `Participant 0,'=Bo (14) (unmatched),,,"43,75",` + unmatched + ",-3",
		}},
		{strings.ReplaceAll(strings.Split(worksheet, `"Participant 13`)[0], "50,00", "Scale"), "Bots", contents{"Wei Chen_11_assignsubmission_file/a.py": aBot}, []string{
			"Identifier,Full name,Maximum Grade,Last modified (grade),Grade,Note,mean",
			`Participant 11,Wei Chen,Scale,-,,"earned 87.5%, but the maximum grade ""Scale"" is not a number",-3`, "Participant 12,Wei Chen,Scale,-,,no hand-in was found,",
		}},
		{gradebook, "bots", contents{"chenwei_11_900_a.py": aBot}, []string{
			"Student,ID,SIS User ID,SIS Login ID,Section,Bots (8),Note (not the Final Grade),mean (not the Final Grade)",
			`"    Points Possible",,,,,20.00,,`, `"Chen, Wei",11,007,wc1,A,17.5,,-3`, `"Chen, Wei",12,008,wc2,A,,no hand-in was found,`,
		}},
		{gradebook, "New", contents{"chenwei_11_900_a.py": aBot}, []string{
			"Student,ID,SIS User ID,SIS Login ID,Section,New,Note (not the Final Grade),mean (not the Final Grade)",
			`"    Points Possible",,,,,100,,`, `"Chen, Wei",11,007,wc1,A,87.5,,-3`, `"Chen, Wei",12,008,wc2,A,,no hand-in was found,`,
		}},
		{"Student ID;Quiz;Name\n0042;3;Ann Lee\n", "Bots", contents{"0042.py": aBot}, []string{"Student ID,Name,Bots,Note,mean", "0042,Ann Lee,87.5,,-3"}},
	} {
		var options Options
		if c.list != "" {
			options.ClassList = listOf(t, c.list)
		}
		r, err := Scan(t.Context(), put(t, t.TempDir(), c.class), t.TempDir(), options)
		must(t, err)
		var text strings.Builder
		must(t, r.WriteGrades(&text, c.title, []string{"mean"}, func(s *Student) Grade {
			if s.Entrant == nil {
				return Grade{}
			}
			return Grade{Percent: new(87.5), Details: []string{"-3"}}
		}))
		wantLines(t, strings.Split(strings.Trim(text.String(), "\ufeff\r\n"), "\r\n"), c.wanted...)
	}
}

// FuzzClassList checks that every name matches its own row, and that any list can be graded.
func FuzzClassList(f *testing.F) {
	for _, text := range []string{worksheet, gradebook, "Title\n姓;名\n王;小明\n", "ID\n1\n"} {
		f.Add(text, "Wei Chen")
	}
	f.Fuzz(func(t *testing.T, text, label string) {
		list, err := ParseClassList([]byte(text))
		if err != nil {
			return
		}
		for _, row := range list.rows {
			if len(row.names) > 0 && heading(row.names[0]) != "" && !slices.Contains(list.named(row.names[0]), row) {
				t.Errorf("%q does not match its own row", row.names[0])
			}
		}
		r := &Roster{list: list}
		r.enrol([]*handIn{{label: label, names: []string{label}, entrant: new(Entrant)}})
		must(t, r.WriteGrades(io.Discard, label, nil, func(*Student) Grade { return Grade{Percent: new(50.0)} }))
	})
}
