// Package interp is an interpreter for Python, whose whole state can be saved, hashed and traced, and whose
// every step and allocation is counted. It knows nothing of games, files or clocks.
//
// [Compile] turns a syntax tree into code for a register machine, which any number of interpreters may share.
// An [Interp] runs on one goroutine at a time.
//
// # Writing built-ins
//
// Exceptions, refusals and limits travel as Go panics, so the methods of Interp that run code may be called
// only inside [Interp.Try]. Every built-in keeps these rules:
//
//   - It behaves as in CPython 3.12, or calls [Interp.Refuse].
//   - It calls [Interp.Alloc] before it takes memory in proportion to its arguments, and [Interp.Step] for
//     work in proportion to them. Constructors such as [Interp.NewList] count what they are given.
//   - What it counts depends only on the values, and never on a capacity or a cache, which a snapshot loses.
//   - It keeps no reference to the slice of its arguments.
//   - Types, modules and built-ins are defined during package initialisation, and never change afterwards.
package interp
