// Package lessons holds the scripts that "playfield new --lesson N" copies out.
// docs/lessons.md is their guide.
package lessons

import "embed"

// Python holds each lesson as N-NAME.py.
//
//go:embed *.py
var Python embed.FS

// Files holds the lessons that need no classes in Starlark, as N-NAME.star.
//
//go:embed *.star
var Files embed.FS

// Bots holds each bot lesson as bots/N-GAME.py, where GAME is the bundled game that it plays.
//
//go:embed bots/*.py
var Bots embed.FS
