package bots_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/process"
)

func TestSlowMovesForfeitOnlyWhenTheBankIsEmpty(t *testing.T) {
	interpreter, err := findPython()
	if err != nil {
		t.Skip(err)
	}
	file := filepath.Join(t.TempDir(), "bot.py")
	if err := os.WriteFile(file, []byte(updating("time.sleep(0.02)")["bot.py"]), 0o666); err != nil {
		t.Fatal(err)
	}
	bot := bots.Bot{Kind: bots.Python, File: file}
	const moves = 5
	inMatch := func(options bots.Options) error {
		spec := blocks.Spec()
		setup, _ := spec.Setup(0, nil)
		m := match.New(spec, setup, []match.Seat{bot.Seat(t.Context(), spec, setup, 0, options)})
		defer m.Close()
		m.Run(t.Context(), moves)
		return m.Seats[0].Err
	}
	byConn := func(options bots.Options) error {
		conn, err := bot.Connect(t.Context(), options, bots.Start{})
		if err != nil {
			return err
		}
		defer conn.Close()
		for i := 0; i < moves && err == nil; i++ {
			_, err = conn.Move(map[string]any{"type": "tick", "frame": i, "status": "running", "observation": struct{}{}})
		}
		return err
	}
	for _, play := range []func(bots.Options) error{inMatch, byConn} {
		options := bots.Options{Python: interpreter, Timeout: time.Millisecond, TimeBank: time.Minute}
		if err := play(options); err != nil {
			t.Errorf("with a large bank, it failed with %v", err)
		}
		options.TimeBank = 60 * time.Millisecond // enough for any one move
		if err := play(options); !errors.Is(err, process.ErrTimeout) || !strings.Contains(err.Error(), "its time bank of 60ms ran out") {
			t.Errorf("with a small bank, it ended with %v", err)
		}
	}
}
