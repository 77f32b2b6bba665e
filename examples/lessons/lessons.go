// Package lessons holds the scripts that "playfield new --lesson N" copies out.
// docs/lessons.md is their guide.
package lessons

import "embed"

// Files holds each lesson as N-NAME.star.
//
//go:embed *.star
var Files embed.FS
