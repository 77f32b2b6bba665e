//go:build !purego

package prefetch

import "unsafe"

// Value asks for the first 704 bytes of the value in the interface that p points to. It is only
// a hint, so a value of any size or type is safe.
//
//go:noescape
func Value(p unsafe.Pointer)
