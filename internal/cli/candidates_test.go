package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhatTabOffers(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("class", 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"a b.star": "", "bot.py": "class MLPlay: pass", "walk.py": "import pgzrun", "class/ann.py": "", "notes.txt": "", ".hidden.star": ""} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	app, _ := pond()
	for line, want := range map[string]string{
		"pond":                               "",
		"pond re":                            "replay, render",
		"pond g":                             "games",
		"pond du":                            "ducks",
		"pond --v":                           "--version",
		"pond help ru":                       "run",
		"pond run ":                          "ducks, a b.star, class/, walk.py",
		"pond run 'a ":                       "a b.star",
		`pond run a\ b`:                      "a b.star",
		"pond run --seed 1 --json d":         "ducks",
		"pond run ducks --j":                 "--json",
		"pond run ducks --seed ":             "",
		"pond run ducks --bot ":              "greedy, random, idle, bot.py, class/",
		"pond ducks --bot g":                 "greedy",
		"pond run --bot g":                   "greedy",
		"pond run x.star --bot ":             "random, idle, bot.py, class/",
		"pond run ducks --bot=class/":        "--bot=class/ann.py",
		"pond run ducks --set ":              "mode=, map=, rain=",
		"pond run ducks --set mode=":         "mode=calm, mode=storm",
		"pond run ducks --set=rain=t":        "--set=rain=true",
		"pond run ducks --set map=n":         "map=notes.txt",
		"pond run ducks --set tide=":         "",
		"pond run ducks --tide=":             "",
		"pond new --bot d":                   "ducks",
		"pond check .":                       ".hidden.star",
		"pond check nowhere/":                "",
		"pond contest ducks ":                "class/",
		"pond contest ducks class -o ":       "class/",
		"pond replay notes.txt ":             "--help, -h, --version, --dataset, --json",
		"pond bench ":                        "step, raster, ducks-env, ripples",
		"pond bench ducks-env g":             "grey",
		"pond mlgame --no-d":                 "--no-display",
		"pond mlgame -1 -i b":                "bot.py",
		"pond mlgame --input-ai bot.py -1 c": "class/",
		"pond completion ":                   "bash, zsh, fish, powershell",
	} {
		prefix, found := app.complete(splitLine(line, "bash")[1:])
		var got []string
		for _, c := range found {
			got = append(got, filepath.ToSlash(prefix+c.text))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q, want %s", line, got, want)
		}
	}
}

func TestPowerShellsBackslashIsNoEscape(t *testing.T) {
	if got := strings.Join(splitLine("pond check .\\a` b\\ ", "powershell"), "|"); got != `pond|check|.\a b\|` {
		t.Errorf("got %s", got)
	}
}

func TestAProgramsNameNeverBecomesShellCode(t *testing.T) {
	app, printed := pond()
	app.Name = "pond (1)"
	if status := app.Run(t.Context(), []string{"completion", "bash"}); status != 1 || !strings.Contains(printed.String(), "rename it") {
		t.Errorf("got status %d and %s", status, printed)
	}
}
