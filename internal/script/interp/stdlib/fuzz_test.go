package stdlib_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/interptest"
)

// fuzzReader passes texts to a program's function read, which may be refused or reach a limit, but must not raise.
func fuzzReader(f *testing.F, source string, check func(t *testing.T, text string, accepted bool)) {
	file, err := interptest.Compile(source)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, string(utf8.RuneError))
		in := interp.New(runner.Options())
		in.SetSteps(5_000_000)
		var accepted bool
		switch err := in.Try(func() { accepted = in.Truth(in.Call(in.RunMain(file).Get("read"), in.NewStr(text))) }); {
		case err == nil:
			check(t, text, accepted)
		case err.Kind == interp.Raised || err.Kind == interp.Internal:
			t.Fatal(err)
		}
	})
}

func FuzzJSON(f *testing.F) {
	for _, text := range []string{`{"a": [1, -2.5e3, true, null], "é": "\u00e9\ud83d\ude00\n"}`, `[1,]`, `"\u12`, "-0.e", "[NaN]"} {
		f.Add(text)
	}
	fuzzReader(f, `
import json
def read(text):
    try:
        value = json.loads(text)
    except json.JSONDecodeError as e:
        assert 0 <= e.pos <= len(text)
        return False
    except ValueError:  # an int with too many digits
        return True
    assert repr(json.loads(json.dumps(value))) == repr(value)
    return True
`, func(t *testing.T, text string, accepted bool) {
		extended := strings.Contains(text, "NaN") || strings.Contains(text, "Infinity") || len(text) > 4000
		if !extended && accepted != json.Valid([]byte(text)) {
			t.Errorf("accepted is %v for %q, unlike in encoding/json", accepted, text)
		}
	})
}

func FuzzCSV(f *testing.F) {
	for _, text := range []string{"a,b\r\n1,\"x\"\"y\nz\"\n", "\"open", "a\\,b\r", "\"\"x,,\n\n"} {
		f.Add(text)
	}
	fuzzReader(f, `
import csv, io
def read(text):
    for options in {}, {"escapechar": "\\"}:
        rows, out = list(csv.reader(io.StringIO(text, ""), **options)), io.StringIO()
        csv.writer(out, **options).writerows(rows)
        if list(csv.reader(io.StringIO(out.getvalue(), ""), **options)) != rows:
            return False
    return True
`, func(t *testing.T, text string, same bool) {
		if !same {
			t.Errorf("the rows of %q change when they are written and read again", text)
		}
	})
}
