package vm

import (
	"testing"

	"github.com/playfield/playfield/internal/script/source"
)

func TestAByteOrderMarkThatWouldBeReadGetsAHint(t *testing.T) {
	for _, c := range []struct {
		script, data string
		hints        int
	}{{`open("a.csv")`, "\uFEFFx", 1}, {`open("a.csv")`, "x", 0}, {`open("a.csv", encoding="UTF-8-sig")`, "\uFEFFx", 0}} {
		p := Load(&source.Source{Main: "game.py", Scripts: map[string]string{"game.py": c.script}, Media: map[string][]byte{"a.csv": []byte(c.data)}})
		if p.Fault != nil || len(p.Info.Hints) != c.hints {
			t.Errorf("%s of %q gives %v and %v", c.script, c.data, p.Fault, p.Info.Hints)
		}
	}
}
