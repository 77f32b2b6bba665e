//go:build !unix && !js

package arcade

// onHangUp does nothing. On Windows a closed console arrives as SIGTERM, and a closed pipe
// only makes writes fail.
func onHangUp(func()) {}
