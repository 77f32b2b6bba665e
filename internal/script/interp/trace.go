package interp

import (
	"cmp"
	"math"
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// Trace says which lines ran and how their conditions came out, in the order of the source. Libraries are left out.
type Trace struct {
	Lines      []LineCount
	Conditions []ConditionCount

	counts map[*code][]instructionCount
}

// LineCount says how often a line ran. That of a def also counts the calls of its function.
type LineCount struct {
	File        string
	Line, Count int
}

// ConditionCount says how often a condition was true and false.
type ConditionCount struct {
	File string
	Span syntax.Span
	// Part is set for an operand of "and" or "or", as opposed to a whole condition.
	Part        bool
	True, False int
}

type instructionCount struct{ ran, jumped, wentOn int }

// lineProbe is the first instruction of a statement, or of a block for the line of its keyword.
type lineProbe struct {
	pc   int32
	line int
}

// conditionProbe lists the ways out of a condition's instructions, for false and for true.
type conditionProbe struct {
	span  syntax.Span
	part  bool
	exits [2][]edge
}

// edge is a conditional jump that is taken, or that is not.
type edge struct {
	pc    int32
	taken bool
}

// StartTrace begins to count instructions. The program runs as it would otherwise, and takes the same steps.
func (in *Interp) StartTrace() {
	in.trace = &Trace{counts: map[*code][]instructionCount{}}
	in.alarm = math.MaxInt64
}

// beforeInstruction is called when the steps have run out, and always while tracing.
func (in *Interp) beforeInstruction(f *frame) {
	in.Step(0)
	if in.trace == nil || f.code.file.Library {
		return
	}
	counts := in.trace.counts[f.code]
	if counts == nil {
		counts = make([]instructionCount, len(f.code.instructions))
		in.trace.counts[f.code] = counts
	}
	counts[f.pc].ran++
	if f.tracedPC == f.pc && f.pc > 0 {
		counts[f.pc-1].wentOn++
	} else if f.tracedPC > 0 {
		counts[f.tracedPC-1].jumped++
	}
	f.tracedPC = f.pc + 1
}

// StopTrace returns what has run since StartTrace.
func (in *Interp) StopTrace() *Trace {
	t := in.trace
	in.trace, in.alarm = nil, 0
	lines := map[LineCount]int{}
	for c, counts := range t.counts {
		for _, probe := range c.lines {
			// A line such as "if a: b()" has two probes, and gets the higher count.
			if at, ran := (LineCount{File: c.file.Name, Line: probe.line}), counts[probe.pc].ran; ran > 0 {
				lines[at] = max(lines[at], ran)
			}
		}
		for _, probe := range c.conditions {
			if no, yes := countEdges(counts, probe.exits[0]), countEdges(counts, probe.exits[1]); no+yes > 0 {
				t.Conditions = append(t.Conditions, ConditionCount{c.file.Name, probe.span, probe.part, yes, no})
			}
		}
	}
	for at, count := range lines {
		t.Lines = append(t.Lines, LineCount{at.File, at.Line, count})
	}
	slices.SortFunc(t.Lines, func(a, b LineCount) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	slices.SortFunc(t.Conditions, func(a, b ConditionCount) int { // a whole condition comes before its parts
		return cmp.Or(cmp.Compare(a.File, b.File), a.Span.From.Line-b.Span.From.Line, a.Span.From.Col-b.Span.From.Col,
			b.Span.To.Line-a.Span.To.Line, b.Span.To.Col-a.Span.To.Col)
	})
	t.counts = nil
	return t
}

func countEdges(counts []instructionCount, edges []edge) (n int) {
	for _, e := range edges {
		if e.taken {
			n += counts[e.pc].jumped
		} else {
			n += counts[e.pc].wentOn
		}
	}
	return n
}
