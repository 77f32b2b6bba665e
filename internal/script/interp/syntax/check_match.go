package syntax

import (
	"maps"
	"math"
	"math/big"
)

func checkCases(cases []*MatchCase) {
	for i, c := range cases {
		captures{}.check(c.Pattern, c.Guard != nil || i == len(cases)-1)
	}
}

// captures is the set of names that a pattern binds.
type captures map[string]bool

func (c captures) add(name string, at Pos) {
	if c[name] {
		fail(at, BadPattern, "multiple assignments to name '%s' in pattern", name)
	}
	if name != "" {
		c[name] = true
	}
}

// check adds the names that a pattern binds. last says whether the pattern may match every value.
func (c captures) check(pattern Pattern, last bool) {
	switch p := pattern.(type) {
	case *MatchAs:
		switch {
		case p.Pattern != nil:
			c.check(p.Pattern, last)
		case !last && p.Name == "":
			fail(p.From, BadPattern, "wildcard makes remaining patterns unreachable")
		case !last:
			fail(p.From, BadPattern, "name capture '%s' makes remaining patterns unreachable", p.Name)
		}
		c.add(p.Name, p.From)
	case *MatchStar:
		c.add(p.Name, p.From)
	case *MatchSequence:
		c.checkAll(p.Patterns)
	case *MatchClass:
		c.checkAll(p.Patterns)
		c.checkAll(p.KwdPatterns)
	case *MatchMapping:
		checkKeys(p.Keys)
		c.checkAll(p.Patterns)
		c.add(p.Rest, p.From)
	case *MatchOr:
		c.checkAlternatives(p, last)
	}
}

func (c captures) checkAll(patterns []Pattern) {
	seenStar := false
	for _, p := range patterns {
		if star, ok := p.(*MatchStar); ok {
			if seenStar {
				fail(star.From, BadPattern, "multiple starred names in sequence pattern")
			}
			seenStar = true
		}
		c.check(p, true)
	}
}

func (c captures) checkAlternatives(p *MatchOr, last bool) {
	var first captures
	for i, alternative := range p.Patterns {
		names := captures{}
		names.check(alternative, last && i == len(p.Patterns)-1)
		if i == 0 {
			first = names
		} else if !maps.Equal(first, names) {
			fail(alternative.Extent().From, BadPattern, "alternative patterns bind different names")
		}
	}
	for name := range first {
		if c[name] {
			fail(p.From, BadPattern, "multiple assignments to a name in pattern")
		}
		c[name] = true
	}
}

func checkKeys(keys []Expr) {
	seen := map[any]bool{}
	for _, key := range keys {
		sign := 1
		if negative, ok := key.(*UnaryOp); ok {
			key, sign = negative.Operand, -1
		}
		if constant, ok := key.(*Constant); ok {
			value := comparableKey(constant.Value, sign)
			if seen[value] {
				fail(constant.From, BadPattern, "mapping pattern checks duplicate key")
			}
			seen[value] = true
		}
	}
}

// comparableKey returns a value that Go finds equal to another if Python finds the constants equal.
func comparableKey(constant any, sign int) any {
	type wholeNumber string
	whole := new(big.Int)
	switch v := constant.(type) {
	case bool:
		if v {
			whole.SetInt64(1)
		}
	case int64:
		whole.SetInt64(v)
	case *big.Int:
		whole.Set(v)
	case float64:
		if v != math.Trunc(v) || math.IsInf(v, 0) {
			return v * float64(sign)
		}
		fraction, exponent := math.Frexp(v)
		whole.Lsh(big.NewInt(int64(fraction*(1<<53))), uint(exponent))
		whole.Rsh(whole, 53)
	default:
		return constant
	}
	return wholeNumber(whole.Mul(whole, big.NewInt(int64(sign))).Text(16))
}
