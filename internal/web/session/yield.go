//go:build !js

package session

const inWorker = false

// yield is needed only in a Worker.
func yield() {}
