package roster

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

type contents = map[string]string

// zipped packs some files. A content that starts with "->" makes a link.
func zipped(t *testing.T, members contents) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if strings.HasPrefix(members[name], "->") {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		file, err := w.CreateHeader(header)
		must(t, err)
		_, err = file.Write([]byte(members[name]))
		must(t, err)
	}
	must(t, w.Close())
	return data.String()
}

func tarred(t *testing.T, name, content string) string {
	t.Helper()
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	w := tar.NewWriter(compressed)
	must(t, w.WriteHeader(&tar.Header{Name: "./", Typeflag: tar.TypeDir}))
	must(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}))
	_, err := w.Write([]byte(content))
	must(t, err)
	must(t, w.Close())
	must(t, compressed.Close())
	return data.String()
}

func saved(t *testing.T, name, content string) string {
	t.Helper()
	return filepath.Join(put(t, t.TempDir(), contents{name: content}), name)
}

// by returns a bot that says who wrote it, and names some files that it needs.
func by(author string, needs ...string) string {
	code := fmt.Sprintf("# %s\n%s", author, aBot)
	for _, name := range needs {
		code += fmt.Sprintf("open(%q)\n", name)
	}
	return code
}

// played returns the first line of an entrant's code, and the content of each file that it opens.
func played(t *testing.T, e *Entrant) string {
	t.Helper()
	file, dir, err := e.CopyTo(t.TempDir())
	must(t, err)
	code, err := os.ReadFile(file)
	must(t, err)
	text, _, _ := strings.Cut(string(code), "\n")
	for line := range strings.Lines(string(code)) {
		var name string
		if _, err := fmt.Sscanf(line, "open(%q)", &name); err == nil {
			content, _ := os.ReadFile(filepath.Join(dir, name))
			text += " + " + string(content)
		}
	}
	return text
}

// outcomes returns a line for each student: the name, what plays, and any problem.
func outcomes(t *testing.T, path string, options Options) (lines []string) {
	t.Helper()
	r, err := Scan(t.Context(), path, t.TempDir(), options)
	must(t, err)
	for _, s := range r.Students {
		line := s.Name + ":"
		if s.Entrant != nil {
			line += " " + played(t, s.Entrant)
		}
		if s.Problem != "" {
			line += " [" + s.Problem + "]"
		}
		lines = append(lines, line)
	}
	return lines
}

func wantLines(t *testing.T, got []string, wanted ...string) {
	t.Helper()
	if !slices.Equal(got, wanted) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(wanted, "\n"))
	}
}

func TestMoodlesDownload(t *testing.T) {
	download := contents{
		"Ann Lee_11_assignsubmission_file/ml_play (1).py":        by("ann", "model.pickle"),
		"Ann Lee_11_assignsubmission_file/model (2).pickle":      "ann's",
		"Ann Lee_11_assignsubmission_onlinetext/onlinetext.html": "hello",
		"Ann Lee_12_assignsubmission_file_/code.zip":             zipped(t, contents{`hw\agent.py`: by("other ann", "model.pickle"), `hw\train.py`: ""}),
		"Ann Lee_12_assignsubmission_file_/model.pickle":         "other ann's",
		"Bo_13_assignsubmission_file_ml_play.py":                 by("bo", "ml/model.pickle"),
		"Bo_13_assignsubmission_file_model.pickle":               "bo's",
		"Cy_14_assignsubmission_onlinetext_onlinetext.html":      "a link",
		"Zoe\u0308_15_assignsubmission_file/a.zip":               zipped(t, contents{"b.tar.gz": tarred(t, "./x.py", by("zoe")), "__MACOSX/x.py": aBot}),
	}
	wrapped := contents{}
	for name, content := range download {
		wrapped["week 1/"+name] = content
	}
	for _, members := range []contents{download, wrapped} {
		wantLines(t, outcomes(t, saved(t, "class.zip", zipped(t, members)), Options{}),
			"Ann Lee: # ann + ann's", "Ann Lee (12): # other ann + other ann's", "Bo: # bo + bo's",
			"Cy: [it is an online text or a link, with no file]", "Zoë: # zoe")
	}
	wantLines(t, outcomes(t, put(t, t.TempDir(), wrapped), Options{ClassList: listOf(t, "Name\nBo\nZoe")})[:2], "Bo: # bo + bo's", "Zoe: # zoe")
}

func TestCanvassDownload(t *testing.T) {
	wantLines(t, outcomes(t, saved(t, "submissions.zip", zipped(t, contents{
		"leeann_LATE_11_901_ml_play-1.py": by("ann", "model.pickle", "net-2.npy"), "leeann_LATE_11_902_model-3.pickle": "ann's", "leeann_LATE_11_903_net-2.npy": "net",
		"raybo_12_904_agent.py": by("bo", "model.pickle", "ml/helper.py") + "from ml.helper import f\n", "raybo_12_905_model.pickle": "bo's", "raybo_12_906_helper-1.py": "f",
		"kimcy_13_907_ml_play.py": by("cy"), "kimcy_13_908_ml_play-1.py": by("cy again"),
		"wudi_14_909_ml_play.py": by("di", "model.pickle"), "wudi_14_910_model.pickle": "old", "wudi_14_911_model-1.pickle": "new",
		"王小明_15_link.html": "", "anon_a1B2c_912_ml_play.py": by("someone"),
	})), Options{}),
		"a1B2c: # someone",
		"kimcy: [it has both ml_play.py and ml_play-1.py; keep one]",
		"leeann: # ann + ann's + net [handed in late]",
		"raybo: # bo + bo's + f",
		"wudi: [its code uses model.pickle, which may be any of model.pickle and model-1.pickle; keep one]",
		"王小明: [it is an online text or a link, with no file]")
}

func TestClassroomsDownload(t *testing.T) {
	const unowned = "[it uses net.npy, and there is also net(1).npy; put each student's files in a folder of their own]"
	wantLines(t, outcomes(t, saved(t, "drive.zip", zipped(t, contents{
		"hw/ml_play - Ann Lee.py": by("ann", "model.pickle"), "hw/model - Ann Lee.pickle": "ann's",
		"hw/agent - Bo Ray.py": by("bo", "model.pickle"), "hw/model - Bo Ray.pickle": "bo's",
		"hw/ml_play - Cy.py": by("cy"), "hw/ml_play - Cy(1).py": by("another cy"),
		"hw/ml_play - Di.py": by("di", "net.npy"),
		"hw/ml_play.py":      by("who", "net.npy"), "hw/ml_play(1).py": by("who else", "net.npy"), "hw/net.npy": "", "hw/net(1).npy": "",
	})), Options{}),
		"Ann Lee: # ann + ann's", "Bo Ray: # bo + bo's", "Cy: [it has both ml_play(1).py and ml_play.py; keep one]",
		`Di: [its code uses net.npy, and the file of that name does not say whose it is; add the student's name to it, as in "net - Di.npy"]`,
		"ml_play: "+unowned, "ml_play(1): "+unowned)
}

func TestChoosingAStudentsBot(t *testing.T) {
	const weights, manual = `{"weights": [1]}`, aBot + "pygame.K_LEFT\n"
	game := put(t, t.TempDir(), contents{"ml/ml_play.py": by("sample"), "ml/ml_play_template.py": by("template")})
	for wanted, handIn := range map[string]contents{
		"# mine [ml/mine.py plays, since the other bots in it came with the game]": {
			"config.py": "", "ml/ml_play.py": strings.ReplaceAll(by("sample"), "\n", "\r\n"), "ml/ml_play_manual.py": manual, "ml/mine.py": by("mine"),
		},
		"[it has no bot but the game's own ml/ml_play_template.py]":                    {"ml/ml_play_template.py": by("template")},
		"[its bot may be any of a.py, b.py and c.py; keep one, or name it ml_play.py]": {"a.py": by("a"), "b.py": by("b"), "c.py": by("c")},
		"[it has both v1/ml_play.py and v2/x/ml_play.py; keep one]":                    {"v1/ml_play.py": by("1"), "v2/x/ml_play.py": by("2")},
		"# new [ml_play.py plays, and not old/ml_play.py]":                             {"ml_play.py": by("new"), "old/ml_play.py": by("old")},
		"# twice":                        {"ml_play.py": by("twice"), "ml_play (1).py": by("twice")},
		"# agent":                        {"agent.py": by("agent"), "train.py": "from agent import MLPlay\n"},
		"# keeps + zip":                  {"agent.py": by("keeps", "policy.zip"), "policy.zip": "zip"},
		"# loose [not unpacked: v2.zip]": {"ml_play.py": by("loose"), "v2.zip": ""},
		"# data + " + weights:            {"agent.py": by("data", "w.json"), "w.json": weights},
		weights:                          {"best.json": weights, "notes.json": "{}", "train.py": "open('best.json')"},
		"[it has no ml_play.py, and no class MLPlay in a.py]":                    {"a.py": "def update(): open('w.json')", "w.json": weights},
		"[a contest takes only Python bots, as .py files, and it has bot.ipynb]": {"bot.ipynb": ""},
		"[it holds the hand-ins of several students; name it as the bots of a contest]": {
			"all.zip": zipped(t, contents{"A_1_assignsubmission_file/ml_play.py": aBot, "B_2_assignsubmission_file/b.py": aBot}),
		},
	} {
		class := t.TempDir()
		put(t, filepath.Join(class, "amy"), handIn)
		wantLines(t, outcomes(t, class, Options{Game: game, Weights: true, ClassList: listOf(t, "Name\nAmy")}), "Amy: "+wanted)
	}
}

func TestWeightsFilesAtTheTopLevel(t *testing.T) {
	const weights = `{"weights": [1]}`
	class := put(t, t.TempDir(), contents{"amy.json": weights, "ben.py": by("ben", "table.json"), "table.json": weights, "log.json": "[]"})
	wantLines(t, outcomes(t, class, Options{Weights: true}), "amy: "+weights, "ben: # ben + "+weights)
	wantLines(t, outcomes(t, class, Options{}), "amy: ["+noWeights+"]", "ben: # ben + "+weights)
}

func TestABadArchiveIsRefusedForItsStudentAlone(t *testing.T) {
	nested := zipped(t, contents{MainFile: aBot})
	for range maxNesting {
		nested = zipped(t, contents{"in.zip": nested})
	}
	good := zipped(t, contents{MainFile: by("good"), "venv/pyvenv.cfg": "", "venv/python": "->python3"})
	download := contents{"Good_1_assignsubmission_file/a.zip": good}
	reasons := map[string]string{}
	for name, bad := range map[string][3]string{
		"Up":       {"a.zip", zipped(t, contents{MainFile: aBot, `..\x`: ""}), "is unsafe"},
		"Absolute": {"a.zip", zipped(t, contents{MainFile: aBot, filepath.Join(t.TempDir(), "x"): ""}), "is unsafe"},
		"Long":     {"a.zip", zipped(t, contents{strings.Repeat("x", 300): ""}), "too long"},
		"Link":     {"a.zip", zipped(t, contents{MainFile: "->other.py"}), "is a link"},
		"Twice":    {"a.zip", zipped(t, contents{"a": "", "a/ml_play.py": aBot}), "two files named"},
		"Cut":      {"a.zip", good[:len(good)/2], "damaged"},
		"Tar":      {"a.tgz", tarred(t, "../x.py", aBot), "is unsafe"},
		"Deep":     {"a.zip", nested, "more than 3 deep"},
		"Rar":      {"a.rar", "Rar!", "pack it as a zip"},
		"Outer":    {"x/../../Good_1_assignsubmission_file/ml_play.py", aBot, "is unsafe"},
	} {
		download[name+"_2_assignsubmission_file/"+bad[0]] = bad[1]
		reasons[name] = bad[2]
	}
	lines := outcomes(t, saved(t, "class.zip", zipped(t, download)), Options{})
	if len(lines) != len(reasons)+1 || !slices.Contains(lines, "Good: # good") {
		t.Errorf("got %q", lines)
	}
	for _, line := range lines {
		if name, outcome, _ := strings.Cut(line, ": "); name != "Good" && (outcome[0] != '[' || !strings.Contains(outcome, reasons[name])) {
			t.Errorf("got %q, want %q", line, reasons[name])
		}
	}
}

func TestArchivesShareABudget(t *testing.T) {
	file := saved(t, "a.zip", zipped(t, contents{"a/b": strings.Repeat("0", 600)}))
	for _, left := range []*budget{{files: 100, bytes: 1000}, {files: 3, bytes: 1e6}} {
		must(t, unpack(t.Context(), file, t.TempDir(), left))
		if err := unpack(t.Context(), file, t.TempDir(), left); !errors.Is(err, refusalError(errTooLarge.Error())) {
			t.Errorf("got %v", err)
		}
	}
}

func TestNamesInLegacyCodePages(t *testing.T) {
	for page, names := range map[encoding.Encoding][]string{
		traditionalchinese.Big5: {"模型", "許功蓋", "王小明"}, // 功 ends in a backslash
		simplifiedchinese.GBK:   {"模型", "张伟", "训练数据"},
		charmap.CodePage437:     {"modèle", "Muñoz", "Größe", "María"},
	} {
		for _, name := range names {
			members := contents{}
			for file, content := range map[string]string{`作业\` + MainFile: by("x", name+".pickle"), `作业\` + name + ".pickle": "found"} {
				if page != simplifiedchinese.GBK {
					file = strings.Replace(file, "作业", "hw", 1)
				}
				encoded, err := page.NewEncoder().String(file)
				must(t, err)
				members[encoded] = content
			}
			wantLines(t, outcomes(t, saved(t, "amy.zip", zipped(t, members)), Options{}), "amy: # x + found")
		}
	}
}

func TestOneBot(t *testing.T) {
	bot := contents{"config.py": "", "main.py": "", "model.pickle": "model", "ml/agent.py": by("me", "model.pickle", "ml/util.py") + "import util\n", "ml/util.py": "util"}
	folder := put(t, filepath.Join(t.TempDir(), "me"), bot)
	for _, path := range []string{folder, filepath.Join(folder, "ml", "agent.py"), saved(t, "me.zip", zipped(t, bot))} {
		e, err := ScanOne(t.Context(), path, t.TempDir())
		must(t, err)
		wantLines(t, []string{played(t, e)}, "# me + model + util")
		wantLines(t, outcomes(t, path, Options{}), e.Name+": # me + model + util")
	}
	wantLines(t, outcomes(t, put(t, t.TempDir(), contents{MainFile: by("me"), "train.py": ""}), Options{}), "ml_play: # me")
	for _, path := range []string{filepath.Join(folder, "model.pickle"), filepath.Join(folder, "missing.py"), t.TempDir()} {
		if _, err := ScanOne(t.Context(), path, t.TempDir()); err == nil || !strings.Contains(err.Error(), filepath.Base(path)) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestLaterEditsChangeNothing(t *testing.T) {
	class := put(t, t.TempDir(), contents{"amy.py": by("amy"), "ben/ml_play.py": by("ben")})
	r := scan(t, class)
	put(t, class, contents{"amy.py": by("edited"), "ben/ml_play.py": by("edited")})
	wantLines(t, []string{played(t, r.Find("amy")), played(t, r.Find("ben"))}, "# amy", "# ben")
}

func TestAFailureToWriteTheSnapshotIsNoStudentsProblem(t *testing.T) {
	class := put(t, t.TempDir(), contents{"amy.py": aBot, "ben.py": aBot})
	if _, err := Scan(t.Context(), class, put(t, t.TempDir(), contents{"1": "in the way"}), Options{}); err == nil {
		t.Error("got no error")
	}
}

// Stored contests know a bot in a folder by the name of its entry, and by the digest of the files as they lie there.
func TestAnUnpackedDownloadKeepsItsNamesAndDigests(t *testing.T) {
	for _, entries := range []map[string][]string{
		{"Ann_1_assignsubmission_file": {"Ann_1_assignsubmission_file/ml_play.py", "Ann_1_assignsubmission_file/model.pickle"}, "ben": {"ben/ben/ml_play.py"}},
		{"leeann_11_901_ml_play": {"leeann_11_901_ml_play.py"}, "raybo_12_902_agent": {"raybo_12_902_agent.py"}},
		{"ml_play - Ann": {"ml_play - Ann.py"}, "ml_play - Bo": {"ml_play - Bo.py"}},
	} {
		class := t.TempDir()
		for _, paths := range entries {
			for _, name := range paths {
				put(t, class, contents{name: aBot})
			}
		}
		r := scan(t, class)
		for name, paths := range entries {
			digest, err := Digest(class, paths)
			must(t, err)
			if e := r.Find(name); e == nil || e.Digest != digest {
				t.Errorf("%s: got %+v, want the digest %s", name, e, digest)
			}
		}
	}
}

func FuzzPlatformNames(f *testing.F) {
	for _, name := range []string{"A B_1_assignsubmission_file_x.py", "ab_LATE_1_234_x-1.py", "anon_a1B2c_text.html", "x - A B(1).tar.gz", " - (1)"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		nameLast, nameFirst := parseClassroom(name)
		for _, o := range []origin{parseMoodle(name), parseCanvas(name), nameLast, nameFirst} {
			if (o.platform == 0) != (o.owner == "") || !strings.Contains(name, o.id) || len(o.file) > len(name) {
				t.Errorf("%q gives %+v", name, o)
			}
		}
	})
}

// FuzzArchive checks that no archive is taken for a fault of the machine, or writes outside its folder.
func FuzzArchive(f *testing.F) {
	f.Add("a/b.py", "a/../c", 0, byte(0))
	f.Add("\xa5\\\\x", "C:x", 40, byte(1))
	f.Fuzz(func(t *testing.T, first, second string, at int, flip byte) {
		if len(first)+len(second) > 2000 || isFolder(first) || isFolder(second) {
			return
		}
		data := []byte(zipped(t, contents{first: aBot, second: aBot}))
		data[uint(at)%uint(len(data))] ^= flip
		outer := t.TempDir()
		err := unpack(t.Context(), saved(t, "a.zip", string(data)), filepath.Join(outer, "in"), &budget{1000, 1e6})
		_, isRefusal := errors.AsType[refusalError](err)
		if listed, _ := os.ReadDir(outer); err != nil && !isRefusal || len(listed) > 1 {
			t.Errorf("got %v and %v", err, listed)
		}
	})
}
