//go:build !amd64 || purego

package prefetch

import "unsafe"

// Value does nothing on this processor.
func Value(unsafe.Pointer) {}
