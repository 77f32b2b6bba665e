package interp_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestTraceCountsLinesAndConditions(t *testing.T) {
	const source = `def run():
    n = 0
    while n < 3:
        n += 1
        if n > 1 and (n == 3 or not n):
            pass
        elif 0 < n < 2:
            continue
        else:
            helper(n)
    return [k for k in range(5) if k % 2]
def helper(n):
    try:
        n / 0
    except ZeroDivisionError:
        return 1 if n else 2
    print("never")
`
	p := start(t, source)
	p.StartTrace()
	p.call("run")
	trace := p.StopTrace()
	var got []string
	for _, l := range trace.Lines {
		got = append(got, fmt.Sprintf("%dx%d", l.Line, l.Count))
	}
	if got, want := strings.Join(got, " "), "1x1 2x1 3x1 4x3 5x3 6x1 7x2 8x1 9x1 10x1 11x1 12x1 13x1 14x1 15x1 16x1"; got != want {
		t.Errorf("the lines are %s, want %s", got, want)
	}
	got = nil
	for _, c := range trace.Conditions {
		text := strings.Split(source, "\n")[c.Span.From.Line-1][c.Span.From.Col-1 : c.Span.To.Col-1]
		got = append(got, fmt.Sprintf("%s: %d true, %d false, part %v", text, c.True, c.False, c.Part))
	}
	const want = `n < 3: 3 true, 1 false, part false
n > 1 and (n == 3 or not n): 1 true, 2 false, part false
n > 1: 2 true, 1 false, part true
n == 3: 1 true, 1 false, part true
not n: 0 true, 1 false, part true
0 < n < 2: 1 true, 1 false, part false
k % 2: 2 true, 3 false, part false
n: 1 true, 0 false, part false`
	if got := strings.Join(got, "\n"); got != want {
		t.Errorf("the conditions are\n%s\nwant\n%s", got, want)
	}
}

func TestTraceCountsTheKeywordOfEachBlockThatRan(t *testing.T) {
	const source = `def run():  # ran
    for i in range(1):  # ran
        pass  # ran
    else:  # ran
        pass  # ran
    while True:  # ran
        break  # ran
    else:
        pass
    while False:  # ran
        pass
    else:  # ran
        pass  # ran
    try:  # ran
        pass  # ran
    except ValueError:
        pass
    else:  # ran
        pass  # ran
    finally:  # ran
        pass  # ran
    match 2:  # ran
        case 1:  # ran
            pass
        case 2:  # ran
            pass  # ran
        case _:
            pass
    try:  # ran
        1 / 0  # ran
    except ZeroDivisionError:  # ran
        return  # ran
    else:
        pass
    finally:  # ran
        pass  # ran
`
	p := start(t, source)
	p.StartTrace()
	p.call("run")
	ran := map[int]bool{}
	for _, l := range p.StopTrace().Lines {
		ran[l.Line] = true
	}
	for i, line := range strings.Split(source, "\n") {
		if ran[i+1] != strings.HasSuffix(line, "# ran") {
			t.Errorf("line %d, %q: ran is %v", i+1, line, ran[i+1])
		}
	}
}
