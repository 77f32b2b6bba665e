package main

import (
	"testing"

	"github.com/playfield/playfield/playtest"
)

func TestExam(t *testing.T) { playtest.Run(t, spec) }
