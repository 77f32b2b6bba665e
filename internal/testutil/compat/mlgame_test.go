package compat_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/playfield/playfield/internal/mlgame/flags"
)

// The baseline of mlgame's flags comes from its help. These tests hold the parser to what the help cannot prove.

var standInGame = filepath.Join(root, "internal/mlgame/runner/testdata/catch")

func parseMLGame(t *testing.T, args ...string) *flags.Command {
	t.Helper()
	command, err := flags.Parse("playfield", "", append(args, standInGame))
	must(t, err)
	return command
}

func TestMLGameKeepsItsDefaults(t *testing.T) {
	want := [...]any{30, 300, 30_000, uint64(0), time.Second}
	c := parseMLGame(t, "--nd", "-i", "bot.py")
	if got := [...]any{c.FPS, c.FramesPerFile, c.Ticks, c.Seed, c.BotTimeout}; got != want {
		t.Errorf("the defaults of --fps, -p, --ticks, --seed and --bot-timeout are %v, want %v", got, want)
	}
}

func TestMLGameBotFlagsRepeat(t *testing.T) {
	bot := filepath.Join(standInGame, "ml", "follow.py")
	for _, args := range [][]string{
		{"-i", bot + ",Red", "-i", bot + ",Blue"},
		{"--group_ai", "A,1P," + bot + ",Red", "--group_ai", "B,2P," + bot + ",Blue"},
	} {
		seats, err := parseMLGame(t, args...).Seats(func(warning string) { t.Error(warning) })
		must(t, err)
		var labels []string
		for _, seat := range seats {
			labels = append(labels, seat.Label)
		}
		if !slices.Equal(labels, []string{"Red", "Blue"}) {
			t.Errorf("%s twice seats %q, want Red and Blue", args[0], labels)
		}
	}
}
