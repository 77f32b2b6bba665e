package script

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/source"
)

func TestAScriptFindsItsFilesOrIsToldWhyNot(t *testing.T) {
	for _, c := range []struct{ value, want, warning, taken string }{
		{`Path("best.txt").read_text()`, "7", "", "best.txt"},
		{`f"{Path('best.txt').read_text()}"`, "7", "", "best.txt"},
		{`os.path.exists("best.txt"), os.path.getsize("best.txt")`, "(True, 1)", "", "best.txt"},
		{`os.listdir("levels")`, "['one.txt', 'two.txt']", `leaves out "levels/old", "levels/plan.doc".`, "levels/one.txt levels/two.txt"},
		{`[p.stem for p in Path("levels").glob("*.txt")]`, "['one', 'two']", "", "levels/one.txt levels/two.txt"},
		{`[p.stem for p in Path().glob("levels/t*.txt")]`, "['two']", "", "levels/one.txt levels/two.txt"},
		{`os.listdir(os.path.join("levels", "old"))`, "['first.txt']", "", "levels/old/first.txt levels/one.txt levels/two.txt"},
		{`os.listdir(".")`, "['game.py']", `leaves out "2024", "best.txt", "diary.txt" and 2 more`, ""},
		{`os.path.exists(f"save{1}.sav")`, "False", `game.py:3: "save1.sav" is on the disk`, ""},
		{`os.path.isfile("yraid"[::-1] + ".txt")`, "False", `"diary.txt" is on the disk`, ""},
		{`os.path.isdir("slevel"[::-1])`, "False", `The folder "levels" is on the disk`, ""},
		{`os.path.exists(".env")`, "False", "starts with a dot", ""},
		{`os.path.exists("none.txt"), os.chdir(".")`, "(False, None)", "", ""},
	} {
		folder := fstest.MapFS{"game.py": {Data: []byte("import os\nfrom pathlib import Path\nv = " + c.value + "\nprint(v)")}}
		for name := range strings.FieldsSeq("best.txt diary.txt save1.sav .env 2024/tax.txt levels/one.txt levels/two.txt levels/plan.doc levels/old/first.txt") {
			folder[name] = &fstest.MapFile{Data: []byte("7")}
		}
		src, err := source.ReadFS(folder, "game.py")
		if err != nil {
			t.Fatal(err)
		}
		g := start(Load(src))
		if g.Err() != nil {
			t.Fatal(g.Err())
		}
		printed, warnings := g.Printed(), g.Warnings()
		if printed[len(printed)-1] != c.want || len(warnings) != min(len(c.warning), 1) || !strings.Contains(printed[0], c.warning) {
			t.Errorf("%s prints %q", c.value, printed)
		}
		if taken := strings.Join(slices.Sorted(maps.Keys(src.Media)), " "); taken != c.taken {
			t.Errorf("%s takes %q", c.value, taken)
		}
		recorded := new(source.Source)
		if data, err := json.Marshal(src); err != nil || json.Unmarshal(data, recorded) != nil {
			t.Fatal("the source cannot be recorded")
		}
		if again := start(Load(recorded)); match.Hash(again) != match.Hash(g) || again.live().Steps() != g.live().Steps() {
			t.Errorf("%s plays differently from a recording", c.value)
		}
	}
}
