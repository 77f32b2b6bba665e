package cli

import (
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"github.com/playfield/playfield/internal/toolchain"
)

func TestAFolderGivesItsNameToTheModule(t *testing.T) {
	for folder, want := range map[string]string{
		"pond": "pond", "games/My Game-2/": "my_game_2", "我的": "mygame", "v2": "v2_game", "aux": "aux_game", `a"b`: "a_b", ".": "cli",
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

func TestAQuotedPathStaysTextInAShell(t *testing.T) {
	for _, path := range []string{"plain", "my game (1)", "it's $HOME", "a`b`", `say "hi"`, "a|b>c*"} {
		if words, err := shell.Fields(quoted(path), func(string) string { return "expanded" }); err != nil || !slices.Equal(words, []string{path}) {
			t.Errorf("%s is read as %q, %v", quoted(path), words, err)
		}
	}
}
