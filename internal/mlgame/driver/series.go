package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/parallel"
)

var errWrites = errors.New("the game or a bot writes files")

// playSeries plays a round on each seed. Results and files are as if the games were played in
// turn: they run at once only until one is about to write a file. That game is stopped
// before it does, and it and the later ones are played again, one at a time.
func (d *Driver) playSeries(ctx context.Context, report func(match.Result) error) error {
	next := 0
	deliver := func(result *match.Result) error {
		next++
		return report(*result)
	}
	if d.command.Games > 1 {
		if err := d.playUntilWrite(ctx, deliver); !errors.Is(err, errWrites) {
			return err
		}
		d.log(fmt.Sprintf("note: %v, so from seed %d on, the games start again and run one at a time", errWrites, d.command.Seed+uint64(next)))
		if err := d.removeOutputs(next); err != nil {
			return err
		}
	}
	for next < d.command.Games {
		result, err := d.playSeed(ctx, next, "")
		if result != nil {
			err = errors.Join(err, deliver(result))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// playUntilWrite plays the series on all cores. It returns errWrites at the first game that would write a file.
func (d *Driver) playUntilWrite(ctx context.Context, deliver func(*match.Result) error) error {
	markers, err := os.MkdirTemp("", "playfield-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(markers) }() // it is in the temporary folder
	return parallel.InOrder(ctx, d.command.Games, func(ctx context.Context, k int) (*match.Result, error) {
		marker := filepath.Join(markers, strconv.Itoa(k))
		result, err := d.playSeed(ctx, k, marker)
		if _, statErr := os.Stat(marker); statErr == nil {
			return nil, errWrites
		}
		return result, err
	}, deliver)
}

// playSeed plays the one round of game k.
func (d *Driver) playSeed(ctx context.Context, k int, writeMarker string) (result *match.Result, err error) {
	job := d.jobFor(k)
	job.WriteMarker = writeMarker
	err = d.play(ctx, job, nil, func(played match.Result) error {
		result = &played
		return nil
	})
	if err != nil && d.command.Games > 1 {
		err = fmt.Errorf("seed %d: %w", job.Seed, err)
	}
	return result, err
}

// removeOutputs removes the folders that were made for game k and the later ones. No game may be running.
func (d *Driver) removeOutputs(k int) (err error) {
	for seed, folders := range d.folders {
		if seed-d.command.Seed >= uint64(k) {
			for _, folder := range folders {
				err = errors.Join(err, os.RemoveAll(folder))
			}
		}
	}
	return err
}
