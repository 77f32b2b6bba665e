// This program uses what depends on Go's way of resuming functions, and on its tables:
// goroutines, growing stacks, garbage collection, reflection and panics.
package main

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
)

type tree struct{ left, right *tree }

func grow(depth int, sizes chan<- int) (t *tree) {
	if depth == 0 {
		runtime.GC()
		return nil
	}
	t = &tree{left: grow(depth-1, sizes)}
	if depth%500 == 0 {
		sizes <- t.size()
	}
	return t
}

func (t *tree) size() int {
	if t == nil {
		return 0
	}
	return 1 + t.left.size() + t.right.size()
}

func attempt(work func()) {
	defer func() { fmt.Println(recover()) }()
	work()
}

func main() {
	sizes := make(chan int)
	go func() {
		defer close(sizes)
		grow(2000, sizes)
	}()
	for size := range sizes {
		for word := range strings.FieldsSeq("a b") {
			fmt.Printf("%s %.2f\n", word, float64(size)/7)
		}
	}
	var none *tree
	var few []int
	attempt(func() { fmt.Println(none.left) })
	attempt(func() { fmt.Println(few[3]) })
	attempt(func() { fmt.Println(1 / len(few)) })
	fmt.Println(reflect.ValueOf(strings.ToUpper).Call([]reflect.Value{reflect.ValueOf("up")})[0])
	pc, _, line, _ := runtime.Caller(0)
	fmt.Printf("%s:%d\n", runtime.FuncForPC(pc).Name(), line)
}
