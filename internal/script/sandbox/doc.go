// Package sandbox runs scripts in child processes, which are copies of this program that have
// a memory limit and can be killed. Scripts have no built-in that reaches a file or a socket,
// so only time and memory need limits.
package sandbox
