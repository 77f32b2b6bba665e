//go:build !amd64 || purego

package prefetch

import "github.com/playfield/playfield"

func fetch(*playfield.Game) {}
