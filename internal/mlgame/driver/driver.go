// Package driver carries out a parsed mlgame command. It plays one game or a series of
// seeds, and sends each run's stream to the outputs that the flags name.
package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/mlgame/flags"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/process/python"
	"github.com/playfield/playfield/internal/render"
)

// Driver is a command that is ready to play.
type Driver struct {
	command *flags.Command
	job     runner.Job // without its seed and outputs
	log     func(line string)

	mutex   sync.Mutex
	folders map[uint64][]string // made for each seed's outputs
}

// New finds the command's bots and Python. Log gets warnings and whatever the game and the
// bots print, from any goroutine.
func New(ctx context.Context, command *flags.Command, log func(line string)) (*Driver, error) {
	warn := func(warning string) { log("warning: " + warning) }
	for _, warning := range command.Warnings {
		warn(warning)
	}
	seats, err := command.Seats(warn)
	if err != nil {
		return nil, err
	}
	interpreter, err := python.Find(ctx, command.Python)
	if err != nil {
		return nil, err
	}
	for i := range seats {
		seats[i].Options = bots.Options{Python: interpreter, Timeout: command.BotTimeout, TimeBank: command.TimeBank, Live: true}
	}
	if command.Debug {
		params, _ := json.Marshal(command.Params) // they are plain data
		log(fmt.Sprintf("debug: running %s in %s with %s", command.Game.Folder, interpreter, params))
	}
	job := runner.Job{
		Params: command.Params, Seats: seats, Python: interpreter, Ticks: command.Ticks, Validate: command.Debug,
		Args: command.Args, Live: true, ShareML: true,
	}
	return &Driver{command: command, job: job, log: log, folders: map[uint64][]string{}}, nil
}

// PlayHeadless plays with no display, and reports each round's result in order.
func (d *Driver) PlayHeadless(ctx context.Context, report func(match.Result) error) error {
	if d.command.Games == 0 {
		return d.play(ctx, d.jobFor(0), nil, report)
	}
	return d.playSeries(ctx, report)
}

// NewLive returns an empty live run for PlayLive. The caller closes it.
func (d *Driver) NewLive() (*stream.Live, error) {
	return stream.NewLive(d.command.Game.Name, d.sceneOptions(true))
}

// PlayLive plays at the pace of a live run's viewers, whose keys go to the bots. It calls
// loaded once the game has sent its init data, and plays the first frame when that returns.
func (d *Driver) PlayLive(ctx context.Context, live *stream.Live, loaded func() error, report func(match.Result) error) error {
	job := d.jobFor(0)
	for i := range job.Seats {
		job.Seats[i].Options.Keyboard = live.Keys
	}
	return d.play(ctx, job, func(kind string, message []byte) error {
		if err := live.Write(ctx, kind, message); err != nil || kind != "game_info" {
			return err
		}
		return loaded()
	}, report)
}

// jobFor returns the job of game k. Where several programs print, each line is labelled
// with its seed and player.
func (d *Driver) jobFor(k int) runner.Job {
	job := d.job
	job.Seed = d.command.Seed + uint64(k)
	job.Seats = slices.Clone(job.Seats)
	logAs := func(label string) func(string) {
		if d.command.Games > 1 {
			label = strings.TrimSpace(fmt.Sprintf("seed %d %s", job.Seed, label))
		}
		if label != "" {
			label = "[" + label + "] "
		}
		return func(line string) { d.log(label + line) }
	}
	job.Output = logAs("")
	for i := range job.Seats {
		job.Seats[i].Options.Output = job.Output
		if len(job.Seats) > 1 {
			job.Seats[i].Options.Output = logAs(fmt.Sprintf("%dP", i+1))
		}
	}
	return job
}

// play plays a job's rounds. Each message of its stream goes to the sinks, and then to view, if that is set.
func (d *Driver) play(ctx context.Context, job runner.Job, view func(kind string, message []byte) error, report func(match.Result) error) (err error) {
	c := d.command
	var sinks []stream.Sink
	defer func() {
		for _, sink := range sinks {
			err = cmp.Or(err, sink.Close())
		}
	}()
	opened := false
	if view != nil || c.SocketURL != "" || c.OutputFolder != "" || c.ProgressFolder != "" {
		job.Watch = func(kind string, message []byte) (err error) {
			if !opened { // at the first message, so that a game that cannot start leaves no folders
				opened = true
				sinks, err = d.openSinks(ctx, job.Seed)
			}
			for _, sink := range sinks {
				err = cmp.Or(err, sink.Write(ctx, kind, message))
			}
			if err != nil || view == nil {
				return err
			}
			return view(kind, message)
		}
	}
	rounds := 0
	if c.OneShot {
		rounds = 1
	}
	return c.Game.PlayRounds(ctx, job, rounds, report)
}

// openSinks opens the outputs that the flags name. With an error, it still returns those
// that it has opened, for the caller to close.
func (d *Driver) openSinks(ctx context.Context, seed uint64) (sinks []stream.Sink, err error) {
	c := d.command
	if c.SocketURL != "" {
		sink, err := stream.Dial(ctx, c.SocketURL)
		if err != nil {
			return sinks, fmt.Errorf("--ws_url: %w", err)
		}
		sinks = append(sinks, sink)
	}
	if c.ProgressFolder != "" {
		folder, err := d.newFolder(c.ProgressFolder, seed)
		if err != nil {
			return sinks, err
		}
		sinks = append(sinks, stream.WriteProgress(folder, c.FramesPerFile))
	}
	if c.OutputFolder == "" {
		return sinks, nil
	}
	folder, err := d.newFolder(c.OutputFolder, seed)
	if err != nil {
		return sinks, err
	}
	sink, err := stream.WritePictures(folder, d.sceneOptions(c.NoDisplay))
	if err != nil {
		return sinks, err
	}
	return append(sinks, sink), nil
}

// newFolder makes a folder for the output of a seed's run.
func (d *Driver) newFolder(parent string, seed uint64) (string, error) {
	suffix := ""
	if d.command.Games > 1 {
		suffix = fmt.Sprint("-seed", seed)
	}
	folder, err := stream.NewRunFolder(parent, suffix)
	if err == nil {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		d.folders[seed] = append(d.folders[seed], folder)
	}
	return folder, err
}

// sceneOptions returns options that log warnings if warn is set. They never log the errors
// in a stream, since the result or the command's own error reports those.
func (d *Driver) sceneOptions(warn bool) stream.Options {
	return stream.Options{Rate: d.command.FPS, Mute: d.command.Mute, Note: func(note render.Note) {
		if warn && !note.Error {
			d.log("warning: " + note.Text)
		}
	}}
}
