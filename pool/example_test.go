package pool_test

import (
	"fmt"

	"github.com/playfield/playfield/pool"
)

// A pool limits how many bullets are in the air. Keep moves them, and drops those that leave the screen.
func Example() {
	type bullet struct{ x int }
	bullets := pool.New[bullet](2)
	for _, x := range []int{95, 10, 50} {
		added := bullets.Add(bullet{x})
		fmt.Println("fired at", x, added)
	}
	bullets.Keep(func(b *bullet) bool {
		b.x += 8
		return b.x < 100
	})
	fmt.Println(bullets.Items(), "with room for", bullets.Free())
	// Output:
	// fired at 95 true
	// fired at 10 true
	// fired at 50 false
	// [{18}] with room for 1
}
