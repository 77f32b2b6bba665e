package interp

import (
	"slices"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// patternCompiler compiles the pattern of one case. It keeps what is captured in temporaries, since the
// variables are assigned only once the whole pattern has matched.
type patternCompiler struct {
	*compiler
	names    []string
	captures int32 // the register for the first of names
	failures []int32
}

func (c *compiler) match(s *syntax.Match) {
	subject := c.exprInTemp(s.Subject)
	var end []int32
	for _, clause := range s.Cases {
		c.conditionally(func() {
			c.lines = append(c.lines, lineProbe{c.here(), clause.From.Line})
			p := &patternCompiler{compiler: c}
			syntax.Walk(clause.Pattern, func(n syntax.Node) bool {
				if name := capturedName(n); name != "" && !slices.Contains(p.names, name) {
					p.names = append(p.names, name)
				}
				return true
			})
			p.captures = c.temps(len(p.names))
			p.pattern(clause.Pattern, subject)
			for i, name := range p.names {
				c.storeName(name, p.captures+int32(i))
			}
			if clause.Guard != nil {
				p.failures = append(p.failures, c.condition(clause.Guard, false)...)
			}
			c.block(clause.Body)
			end = append(end, c.jump(opJump, 0, 0)...)
			c.patch(p.failures)
			c.top = subject + 1
		})
	}
	c.patch(end)
}

func (p *patternCompiler) pattern(pattern syntax.Pattern, subject int32) {
	p.locate(pattern.Extent().From)
	switch n := pattern.(type) {
	case *syntax.MatchValue:
		p.conditionally(func() { p.require(syntax.Eq, subject, p.expr(n.Value)) })
	case *syntax.MatchSingleton:
		p.require(syntax.Is, subject, p.constant(n.Value))
	case *syntax.MatchAs:
		if n.Pattern != nil {
			p.pattern(n.Pattern, subject)
		}
	case *syntax.MatchOr:
		p.alternatives(n.Patterns, subject)
	case *syntax.MatchSequence:
		star := slices.IndexFunc(n.Patterns, func(part syntax.Pattern) bool {
			_, isStar := part.(*syntax.MatchStar)
			return isStar
		})
		p.parts(matchSequence, n.Patterns, subject, p.constant(len(n.Patterns)), p.constant(star))
	case *syntax.MatchMapping:
		keys := p.temps(1)
		p.conditionally(func() { p.sequence(opTuple, n.Keys, keys) })
		patterns := n.Patterns
		if n.Rest != "" {
			patterns = append(slices.Clip(patterns), &syntax.MatchAs{Span: n.Span, Name: n.Rest})
		}
		p.parts(matchMapping, patterns, subject, keys, p.constant(n.Rest != ""))
		return
	case *syntax.MatchClass:
		operands := []int32{subject, 0, p.constant(len(n.Patterns))}
		p.conditionally(func() { operands[1] = p.expr(n.Cls) })
		for _, name := range n.KwdAttrs {
			operands = append(operands, p.constant(name))
		}
		p.parts(matchClass, slices.Concat(n.Patterns, n.KwdPatterns), operands...)
	}
	if name := capturedName(pattern); name != "" {
		p.move(p.captures+int32(slices.Index(p.names, name)), subject)
	}
}

func (p *patternCompiler) require(op syntax.Op, x, y int32) {
	p.failures = append(p.failures, p.jumpIfCompare(op, x, y, false)...)
}

func (p *patternCompiler) alternatives(patterns []syntax.Pattern, subject int32) {
	var matched []int32
	failures := p.failures
	for _, alternative := range patterns {
		p.failures = nil
		p.pattern(alternative, subject)
		matched = append(matched, p.jump(opJump, 0, 0)...)
		p.patch(p.failures)
	}
	p.failures = slices.Concat(failures, p.jump(opJump, 0, 0))
	p.patch(matched)
}

// parts emits an intrinsic that gives None, or a tuple with a subject for each of the patterns.
func (p *patternCompiler) parts(split intrinsic, patterns []syntax.Pattern, operands ...int32) {
	tuple := p.temps(1)
	p.intrinsic(split, tuple, operands...)
	p.require(syntax.IsNot, tuple, p.constant(nil))
	first := p.temps(len(patterns))
	p.emit(opUnpack, first, tuple, int32(len(patterns)))
	for i, part := range patterns {
		p.pattern(part, first+int32(i))
	}
}
