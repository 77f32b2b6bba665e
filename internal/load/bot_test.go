package load

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/bots"
)

func TestABotsCodeIsWatchedAndItsDataIsNot(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"bot.py": "import os, helper as h\nfrom .策略 import f\nfrom lib import (deep)\n# import other", "helper.py": "import bot",
		"策略.py": "", "lib/deep.py": "  from . import near", "lib/near.py": "", "other.py": "", "log.txt": "", "run": "", "bot.js": "",
	} {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte(text), 0o666) != nil {
			t.Fatal("cannot write", path)
		}
	}
	in := func(name string) string { return filepath.Join(dir, name) }
	for want, bot := range map[string]bots.Bot{
		"bot.py helper.py lib/deep.py lib/near.py 策略.py": {File: in("bot.py")},
		"bot.js run": {Args: []string{in("run"), in("bot.js"), in("log.txt"), "--fast"}},
	} {
		got := strings.ReplaceAll(strings.Join(BotWatcher(bot).file.paths(), " "), dir+string(filepath.Separator), "")
		if filepath.ToSlash(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if BotWatcher(bots.Bot{Name: "random"}) != nil {
		t.Error("a built-in bot is watched")
	}
}
