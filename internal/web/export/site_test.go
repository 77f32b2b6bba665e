package export

import (
	"bytes"
	"encoding/json"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/web/export/worker"
)

func assembled(t *testing.T, game string) Files {
	t.Helper()
	site, err := Assemble(game, worker.Plan{Game: game}, Files{"game.wasm": []byte("a module")})
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func write(open func(string) (Destination, error), path string, site Files) error {
	destination, err := open(path)
	if err != nil {
		return err
	}
	return destination.Write(site)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folderContent returns a folder's files, and its empty folders as nil.
func folderContent(t *testing.T, dir string) Files {
	t.Helper()
	found := Files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if inside, _ := os.ReadDir(filepath.Join(dir, name)); !entry.IsDir() || len(inside) == 0 {
			found[name], _ = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}))
	return found
}

func same(a, b Files) bool { return maps.EqualFunc(a, b, bytes.Equal) }

func TestASiteLinksOnlyToItsOwnFiles(t *testing.T) {
	site := assembled(t, "<b>&")
	page := string(site["index.html"])
	links := strings.Split(strings.ReplaceAll(page, ` src="`, ` href="`), ` href="`)[1:]
	for _, link := range links {
		if name, _, _ := strings.Cut(link, `"`); site[name] == nil {
			t.Errorf("the page links to %s, which is missing", name)
		}
	}
	if len(links) < 8 || !strings.Contains(page, "<title>&lt;b&gt;&amp;</title>") || !strings.Contains(page, "<body data-site>") {
		t.Errorf("the page is:\n%s", page)
	}
	if !same(site, assembled(t, "<b>&")) || bytes.Equal(site["sw.js"], assembled(t, "other")["sw.js"]) {
		t.Error("a site must change with its content, and with nothing else")
	}
}

func TestAStudiosTemplateNamesAWholeSite(t *testing.T) {
	site, err := Assemble("Studio", worker.Plan{Studio: true}, Files{"game.wasm": []byte("a module")})
	must(t, err)
	names := site.names()
	version, _, _ := strings.Cut(names[len(names)-1], "/")
	var template siteTemplate
	must(t, json.Unmarshal(site[version+"/"+templateFile], &template))

	want := assembled(t, "a")
	names = want.names()
	wantVersion, _, _ := strings.Cut(names[len(names)-1], "/")
	got := Files{wantVersion + "/plan.json": want[wantVersion+"/plan.json"]}
	for name, text := range template.Texts {
		got[name] = []byte(strings.NewReplacer("@TITLE@", "a", "v@HASH@", wantVersion).Replace(text))
	}
	for _, name := range template.Shared {
		got[name] = site[name]
	}
	for _, name := range template.Versioned {
		got[wantVersion+"/"+name] = site[version+"/"+name]
	}
	for _, name := range append(got.names(), names...) {
		if !bytes.Equal(got[name], want[name]) {
			t.Errorf("%s is not as in an export", name)
		}
	}
}

func TestIconsHaveThePagesBars(t *testing.T) {
	site := assembled(t, "a")
	for _, side := range iconSizes {
		picture, err := png.Decode(bytes.NewReader(site[iconName(side)]))
		must(t, err)
		colours := map[any]bool{}
		for x := range side {
			colours[picture.At(x, side/2)] = true
		}
		if picture.Bounds().Dy() != side || len(colours) != 4 {
			t.Errorf("the icon of %d is %v, with %d colours", side, picture.Bounds(), len(colours))
		}
	}
}

func TestANewExportReplacesTheOldAndKeepsAddedFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "網 站")
	must(t, write(Folder, dir, assembled(t, "a")))
	must(t, os.WriteFile(filepath.Join(dir, "CNAME"), []byte("mine"), 0o666))
	for _, name := range []string{"index.html", checksumFile} { // as Git on Windows checks them out
		text := bytes.ReplaceAll(folderContent(t, dir)[name], []byte("\n"), []byte("\r\n"))
		must(t, os.WriteFile(filepath.Join(dir, name), text, 0o666))
	}
	want := assembled(t, "b")
	must(t, write(Folder, dir, want))
	got := folderContent(t, dir)
	want["CNAME"] = []byte("mine")
	want[checksumFile] = got[checksumFile]
	if !same(got, want) {
		t.Errorf("the folder holds %v", got.names())
	}
}

func TestAnInterruptedExportCanBeDoneAgain(t *testing.T) {
	dir := t.TempDir()
	must(t, write(Folder, dir, Files{"index.html": []byte("1"), "v1/a": []byte("1")}))
	if write(Folder, dir, Files{"index.html": []byte("2"), "v2/a": []byte("2"), "v2/a/b": nil}) == nil { // "v2/a" is a folder by the time it is written
		t.Fatal("the export did not fail")
	}
	if got := folderContent(t, dir); string(got["index.html"]) != "1" || got["v1/a"] == nil {
		t.Errorf("the old site is broken: %q", got)
	}
	must(t, os.RemoveAll(filepath.Join(dir, "v2", "a")))
	must(t, write(Folder, dir, Files{"index.html": []byte("3")}))
	if got := folderContent(t, dir).names(); !slices.Equal(got, []string{checksumFile, "index.html"}) {
		t.Errorf("the folder holds %v", got)
	}
}

func TestExportChangesNothingThatItDidNotWrite(t *testing.T) {
	old := Files{"index.html": []byte("old")}
	checksums := formatChecksums(old.sums())
	added := maps.Clone(old)
	added[checksumFile] = checksums
	added["notes.txt"] = []byte("mine")
	for name, c := range map[string]struct {
		open   func(string) (Destination, error)
		before Files
	}{
		"someone's folder":    {Folder, Files{"out/notes.txt": []byte("mine")}},
		"a file":              {Folder, Files{"out": []byte("mine")}},
		"an edited page":      {Folder, Files{"out/" + checksumFile: checksums, "out/index.html": []byte("mine")}},
		"a name that is used": {Folder, Files{"out/" + checksumFile: checksums, "out/sw.js": []byte("mine")}},
		"someone's zip":       {Archive, Files{"out": old.Zip()}},
		"a zip with more":     {Archive, Files{"out": added.Zip()}},
		"no zip":              {Archive, Files{"out": []byte("mine")}},
		"a folder as a zip":   {Archive, Files{"out/notes.txt": []byte("mine")}},
	} {
		dir := t.TempDir()
		for name, data := range c.before {
			must(t, (&folder{dir: dir}).put(name, data))
		}
		err := write(c.open, filepath.Join(dir, "out"), assembled(t, "a"))
		if err == nil || !strings.Contains(err.Error(), "out") || !same(folderContent(t, dir), c.before) {
			t.Errorf("%s: the error is %v, and the folder holds %v", name, err, folderContent(t, dir).names())
		}
	}
}

func TestAChecksumFileReachesNothingOutsideItsFolder(t *testing.T) {
	dir := t.TempDir()
	outside := Files{"../kept": []byte("mine")}
	f := &folder{dir: filepath.Join(dir, "out")}
	must(t, f.put(checksumFile, formatChecksums(outside.sums())))
	must(t, f.put("../kept", outside["../kept"]))
	must(t, write(Folder, f.dir, Files{"index.html": []byte("new")}))
	if folderContent(t, dir)["kept"] == nil {
		t.Error("the file has gone")
	}
}

func TestAZipHasThePageAtItsRootAndCanBeReplaced(t *testing.T) {
	dir := t.TempDir()
	for _, game := range []string{"a", "b"} {
		want := assembled(t, game)
		must(t, write(Archive, filepath.Join(dir, "site.zip"), want))
		got, err := unzip(folderContent(t, dir)["site.zip"])
		delete(got, checksumFile)
		if err != nil || !same(got, want) {
			t.Errorf("the archive holds %v (%v)", got.names(), err)
		}
	}
}
