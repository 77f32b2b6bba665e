//go:build !amd64 || purego

package batch

import "github.com/playfield/playfield"

func prefetch([]playfield.Game) {}
