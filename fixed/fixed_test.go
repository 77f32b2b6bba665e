package fixed_test

import (
	"math"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

func TestArithmetic(t *testing.T) {
	const half = fixed.One / 2
	for name, c := range map[string][2]fixed.Num{
		"Int rounds down":       {fixed.Num((-half).Int()), -1},
		"Mul is symmetrical":    {fixed.Num(-3).Mul(half), -fixed.Num(3).Mul(half)},
		"Mul":                   {fixed.Of(3).Mul(half), 384},
		"Towards stops":         {fixed.Num(5).Towards(7, 9), 7},
		"Towards steps":         {fixed.Num(5).Towards(-7, 9), -4},
		"Follow stays":          {fixed.Follow(100, 150, 40, 60, 16), 100},
		"Follow catches up":     {fixed.Follow(100, 165, 40, 60, 16), 105},
		"Follow has a top pace": {fixed.Follow(100, 0, 40, 60, 16), 84},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %d, want %d", name, c[0], c[1])
		}
	}
}

func TestAnglesAgreeWithFloats(t *testing.T) {
	for i := range 256 {
		a := fixed.Angle(i)
		if sin, cos := math.Sincos(a.Radians()); math.Abs(a.Sin().Float()-sin) > 0.002 || math.Abs(a.Cos().Float()-cos) > 0.002 {
			t.Errorf("%d: sine %d, cosine %d", a, a.Sin(), a.Cos())
		}
		if got := a.Vec(fixed.Of(100)).Angle(); got != a {
			t.Errorf("%d comes back as %d", a, got)
		}
	}
}

func TestSweepAgreesWithSmallSteps(t *testing.T) {
	r := playfield.NewRand(1)
	hits := 0
	vec := func(n int) fixed.Vec { return fixed.Vec{X: fixed.Of(r.Between(-n, n)), Y: fixed.Of(r.Between(-n, n))} }
	for range 3000 {
		from := vec(8)
		move := vec(15)
		target := fixed.Around(vec(8), r.Between(1, 3), r.Between(1, 3))
		first := fixed.Num(-1)
		for step := fixed.One; step >= 0; step-- { // finer than any overlap of these whole numbers
			if fixed.Around(from.Add(fixed.Vec{X: move.X.Mul(step), Y: move.Y.Mul(step)}), 1, 1).Overlaps(target) {
				first = step
			}
		}
		when, hit := fixed.Around(from, 1, 1).Sweep(move, target)
		if hit != (first >= 0) || hit && (first-when).Abs() > 1 {
			t.Fatalf("from %v by %v at %v: got %d, %v; want %d", from, move, target, when, hit, first)
		}
		if hit {
			hits++
		}
	}
	if hits < 300 {
		t.Errorf("only %d hits were tried", hits)
	}
}
