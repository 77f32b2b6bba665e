package scaffold

import (
	"runtime/debug"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/toolchain"
)

func TestAFolderGivesItsNameToTheModule(t *testing.T) {
	for folder, want := range map[string]string{
		"pond": "pond", "games/My Game-2/": "my_game_2", "我的": "mygame", "v2": "v2_game", "aux": "aux_game", `a"b`: "a_b", ".": "scaffold",
	} {
		if got := moduleName(folder); got != want {
			t.Errorf("%s: got %s, want %s", folder, got, want)
		}
	}
}

func TestANewModuleGetsThisPlayfield(t *testing.T) {
	for _, c := range []struct{ path, version, folder, want string }{
		{toolchain.Engine, "v1.2.3", "", "require " + toolchain.Engine + " v1.2.3\n"},
		{toolchain.Engine, "v1.2.3", `C:\my code`, `=> "C:\\my code"` + "\n"},
		{"example/fork", "v1.2.3", "", "=> example/fork v1.2.3\n"},
		{toolchain.Engine, "v1.2.3+dirty", "", "use a release"},
		{toolchain.Engine, "", "", "use a release"},
	} {
		got, err := requireEngine(debug.Module{Path: c.path, Version: c.version}, c.folder)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
