package main

import (
	"testing"

	"github.com/playfield/playfield/playtest"
)

func TestConformance(t *testing.T) { playtest.Run(t, spec) }
