package textfmt

import (
	"strings"
	"testing"
)

const frames = "Traceback (most recent call last):\n  File \"bot.py\", line 4, in update\n    f()\n    ~^^\n"

var summaries = map[string]string{
	"":                                       "",
	"timed out":                              "timed out",
	"TypeError: no class\nWrite one.":        "TypeError: no class",
	frames + "KeyError: 'x'\nA note.":        "KeyError: 'x'",
	frames + "KeyboardInterrupt\n":           "KeyboardInterrupt",
	frames + "ImportError: \n\nRead it.\nOK": "ImportError: Read it.",
	frames + "ValueError: got 1D:\narray=[1].\nReshape it.":                                       "ValueError: got 1D:",
	frames + "...\n    g()\nRecursionError: deep":                                                 "RecursionError: deep",
	frames + "KeyError: 1\n\n" + chainLines[0] + "\n\n" + frames + "a.B: two\nlines":              "a.B: two",
	frames + "KeyError: 1\n\n" + chainLines[1] + "\n\nTypeError: no frames\nadvice":               "TypeError: no frames",
	frames + "OSError: in a worker\nOriginal " + frames + "KeyError: 1":                           "OSError: in a worker",
	"bot.py (1P) forfeits: " + frames + "EOFError":                                                "EOFError",
	"File \"bot.py\", line 2\n    def (\n        ^\nSyntaxError: invalid syntax":                  "SyntaxError: invalid syntax",
	"+ Exception Group Traceback (most recent call last):\n  |   File \"b\"\n  | G: 2\n  +-+-- 1": "G: 2",
	"it exited (exit status 4) after printing:\nbye":                                              "it exited (exit status 4)",
	"it exited (exit status 1) after printing:\r\nhi\r\n" + frames + "E: a\r\nb":                  "it exited (exit status 1): E: a",
}

func TestErrorSummary(t *testing.T) {
	for text, want := range summaries {
		if got := ErrorSummary(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func FuzzErrorSummary(f *testing.F) {
	for text := range summaries {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := ErrorSummary(text); strings.Contains(got, "\n") {
			t.Errorf("got %q", got)
		}
	})
}
