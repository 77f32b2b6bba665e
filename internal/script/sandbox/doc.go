// Package sandbox runs scripts in copies of this program, whose memory is capped
// and which can be killed. Scripts have no word for a file or a socket, so time
// and memory are all that there is to guard.
package sandbox
