package pool_test

import (
	"slices"
	"testing"

	"github.com/playfield/playfield/pool"
)

func TestAPoolKeepsItsLimitAndOrder(t *testing.T) {
	p := pool.New[int](4)
	for n := 1; n <= 3; n++ {
		p.Add(n)
	}
	before := p.Clone()
	p.Keep(func(n *int) bool {
		if *n == 2 && (!p.Add(7) || p.Add(8)) {
			t.Error("there was room for exactly one more")
		}
		*n *= 10
		return *n != 20
	})
	if !slices.Equal(p.Items(), []int{10, 30, 70}) || p.Free() != 1 || !slices.Equal(before.Items(), []int{1, 2, 3}) || before.Free() != 1 {
		t.Errorf("got %v, and the clone %v", p.Items(), before.Items())
	}
	p.Clear()
	if p.Free() != 4 {
		t.Errorf("%d free after Clear", p.Free())
	}
}
