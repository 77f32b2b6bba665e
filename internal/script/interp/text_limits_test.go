package interp_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/interptest"
)

func withSteps(n int64) interptest.Runner {
	return interptest.Runner{Prepare: func(in *interp.Interp) { in.SetSteps(n) }}
}

func TestHugeTextsAndNumbersAreStoppedBeforeTheyAreMade(t *testing.T) {
	for _, source := range []string{
		`9**9**9`, `2**10**30`, `1 << 10**12`, "x = 3\nwhile True: x *= x", `pow(3, 1 << 99999, (1 << 99999) + 1)`, `pow(3, -1, 1 << 10**7)`,
		`(1 << 10**7) // ((1 << 5 * 10**6) - 1)`, `round(1 << 10**7, -10**6)`, `int("f" * 10**6, 32)`, `(1).to_bytes(10**12)`,
		`"a" * 10**9`, `"".join("a" * 10**7)`, `"ab" * 2**61`, `b"a" * 10**9`, `bytes(10**10)`, `bytearray(10**10)`, "s = 'a'\nwhile True: s += s", "s = bytearray(1)\nwhile True: s *= 2",
		`"a".center(10**12)`, `"a".ljust(2**63 - 1, "é")`, `"1".zfill(10**12)`, `"\t".expandtabs(10**9)`,
		`("a" * 10**5).replace("a", "b" * 10**5)`, `("a" * 10**5).replace("", "b" * 10**5)`, `("a" * 10**5).join(["b"] * 10**5)`, `("a" * 10**5).translate({97: "b" * 10**5})`,
		`format(1, "999999999999")`, `format(1, "0999999999999,")`, `format(1.0, ".999999999f")`, `format(1.0, "#.999999999g")`, `f"{'a':é^9223372036854775807}"`,
		`"%999999999999s" % 1`, `"%.999999999d" % 1`, `"%.*f" % (10**9, 1)`, `("{0}" * 10**5).format("a" * 10**5)`, `("%(k)s" * 10**5) % {"k": "a" * 10**5}`,
		`("a" * 10**6).find("a" * 10**5 + "b")`, `("a" * 10**6).rfind("a" * 10**5 + "b")`, `("é" * 10**5).strip("ż" * 10**5 + "é")`,
	} {
		_, err := withSteps(5_000_000).Run(t, source)
		if err == nil || err.Kind != interp.StepLimit && err.Kind != interp.MemoryLimit {
			t.Errorf("%s ended with %v, want a limit", source, err)
		}
	}
}

func TestLoopsOverLongStrsTakeLinearSteps(t *testing.T) {
	const source = `
s = ""
for i in range(20000):
    s += "aé"
print(sum([s[i] == "é" for i in range(len(s))]), sum([len(s[i:i + 2]) for i in range(len(s))]))
`
	output, err := withSteps(5_000_000).Run(t, source)
	if output != "20000 79999\n" || err != nil {
		t.Errorf("got %q, %v", output, err)
	}
}

// A str's spare room and its table of offsets are lost in a snapshot.
func TestGrowingStrCountsTheSameAfterASnapshot(t *testing.T) {
	file, err := interptest.Compile("s = 'é' * 300\ndef grow():\n    global s\n    for i in range(500):\n        s += s[len(s) // 2] + 'a'\ngrow()\n")
	if err != nil {
		t.Fatal(err)
	}
	original := interp.New(interp.Options{})
	original.SetSteps(1e6)
	failure := original.Try(func() { original.RunMain(file) })
	restored, err := interp.Restore(original.Snapshot(), file, interp.Options{})
	if failure != nil || err != nil {
		t.Fatal(failure, err)
	}
	for _, in := range []*interp.Interp{original, restored} {
		in.SetSteps(1e6)
		if failure := in.Try(func() { in.Call(in.Main().Get("grow")) }); failure != nil {
			t.Fatal(failure)
		}
	}
	if original.Steps() != restored.Steps() || string(original.Digest()) != string(restored.Digest()) {
		t.Errorf("%d steps are left after a snapshot, and %d without; or the states differ", restored.Steps(), original.Steps())
	}
}

func TestWhatTextsAndNumbersRefuse(t *testing.T) {
	for source, want := range map[string]string{
		`(-8) ** 0.5`:                            "complex",
		`chr(0xD800)`:                            "surrogate",
		`"a".encode("utf-16")`:                   "utf-16",
		`b"\xff".decode(errors="surrogatepass")`: "surrogatepass",
		`format(1, "٣")`:                         "digits",
		`memoryview(b"")`:                        "memoryview",
	} {
		_, err := interptest.Run(t, source)
		if err == nil || err.Kind != interp.Refused || !strings.Contains(err.Message, want) || err.Remedy == "" {
			t.Errorf("%s ended with %v, want a refusal of %q with a remedy", source, err, want)
		}
	}
}

// FuzzTextParsers gives a text to each parser of formats, numbers and encodings.
func FuzzTextParsers(f *testing.F) {
	for _, seed := range []string{"*^+#012,.3f", "{0[0]!r:>{1}} {k.real}", "%(k)-5.2s %*d", " -0x_ff ", "1_0.5e-3", "\xe2\x82"} {
		f.Add(seed)
	}
	file, err := interptest.Compile(`
def parse(data):
    s = data.decode(errors="replace")
    results = []
    for attempt in (lambda: format(-1234.5, s), lambda: format(1234, s), lambda: format("é", s), lambda: s.format("é", 5, k=1),
                    lambda: s % (3, 4), lambda: s % {"k": "é"}, lambda: (data % 7).hex(), lambda: repr(int(s, 0)), lambda: repr(float(s)),
                    lambda: float.fromhex(s).hex(), lambda: repr(bytes.fromhex(s)), data.decode, s.title, lambda: s[::-1]):
        try:
            results.append(attempt())
        except Exception:
            pass
    return results
`)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, data string) {
		in := interp.New(interp.Options{})
		in.SetSteps(200_000)
		failure := in.Try(func() {
			for _, v := range in.Collect(in.Call(in.RunMain(file).Get("parse"), in.NewBytes(data))) {
				if s := v.Object().(*interp.Str); !utf8.ValidString(s.Text) || s.Len != utf8.RuneCountInString(s.Text) {
					t.Errorf("made the str %q of length %d", s.Text, s.Len)
				}
			}
		})
		if failure != nil && (failure.Kind == interp.Internal || failure.Kind == interp.Raised) {
			t.Error(failure)
		}
	})
}
