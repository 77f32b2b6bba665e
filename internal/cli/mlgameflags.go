package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
	"github.com/playfield/playfield/internal/web/server"
)

// mlgameFlags are those before the game's folder.
type mlgameFlags struct {
	inputs, grouped                  []string
	fps, framesPerFile, games, ticks int
	oneShot, noDisplay, mute, debug  bool
	pictures, progress, socket       string
	seed                             uint64
	json, help, version              bool
	botFlags
	serveFlags
}

func turnOn(to *bool) func(string) error {
	return func(string) error { *to = true; return nil }
}

func keepText(to *string) func(string) error {
	return func(value string) error { *to = value; return nil }
}

func keepEach(to *[]string) func(string) error {
	return func(value string) error { *to = append(*to, value); return nil }
}

func keepCount(to *int) func(string) error {
	return func(value string) (err error) {
		if *to, err = strconv.Atoi(strings.TrimSpace(value)); err != nil || *to < 1 {
			return fmt.Errorf("%s is not a whole number of 1 or more", textfmt.Quote(value))
		}
		return nil
	}
}

// sets gives the flags their defaults, and returns those of MLGame 10.4.2, of its later releases, and Playfield's own.
func (f *mlgameFlags) sets() (old, later, own optionSet) {
	f.fps, f.framesPerFile, f.BotTimeout = 30, 300, duration(time.Second)
	names := strings.Fields
	return optionSet{
			{names("-i --input-ai"), "FILE[,LABEL]", "A bot for the next player. The last is repeated if the game needs more.", keepEach(&f.inputs)},
			{names("-f --fps"), "N", "Frames a second in the view, up to 300; 30 by default.", keepCount(&f.fps)},
			{names("-1 --one-shot"), "", "Stop after one round.", turnOn(&f.oneShot)},
			{names("--nd --no-display"), "", "Show nothing, and play as fast as possible.", turnOn(&f.noDisplay)},
			{names("-o --output-folder"), "DIR", "Save each frame as a JPEG, and result.json, in a new folder there.", keepText(&f.pictures)},
			{names("-r --progress-folder"), "DIR", "Save the frames as JSON, in a new folder there.", keepText(&f.progress)},
			{names("-p --progress-frame-frequency"), "N", "Frames to a file for -r; 300 by default.", keepCount(&f.framesPerFile)},
			{names("--ws_url"), "URL", "Send the run to a WebSocket server.", keepText(&f.socket)},
			{names("-v --version"), "", "Say which MLGame this follows.", turnOn(&f.version)},
			{names("-h --help"), "", "Show this help. After FOLDER, it lists the game's parameters.", turnOn(&f.help)},
		}, optionSet{
			{names("--ns --no-sound"), "", "Leave out the game's sounds and music.", turnOn(&f.mute)},
			{names("--debug"), "", "Print the Python and the parameters in use, and let MLGame check each frame.", turnOn(&f.debug)},
			{names("--group_ai"), "TEAM,PLAYER,FILE,LABEL", "A bot in a team, such as A,1P,bot.py,Red. These replace any -i.", keepEach(&f.grouped)},
			{names("--az_upload_url"), "URL", "Refused: Playfield uploads nothing.", func(string) error {
				return errors.New("nothing is uploaded from here; save the frames with -r DIR, and upload that folder")
			}},
		}, optionSet{
			{names("--seed"), "N", "The seed of the game and its bots; 0 by default.", func(value string) (err error) {
				if f.seed, err = strconv.ParseUint(value, 10, 64); err != nil {
					return fmt.Errorf("%s is not a whole number of 0 or more", textfmt.Quote(value))
				}
				return nil
			}},
			{names("--games"), "N", "Play one round on each of N seeds that count up, on all cores, with no display.", keepCount(&f.games)},
			{names("--ticks"), "N", "Stop when a round has lasted this many frames; with no display, 30000 by default.", keepCount(&f.ticks)},
			{names("--json"), "", "Print each result as a line of JSON.", turnOn(&f.json)},
			{names("--python"), "PATH", "The Python that has mlgame and pygame; by default the active environment's.", keepText(&f.Python)},
			{names("--bot-timeout"), "TIME", "How long a bot may take for a move; 1s by default, and 0 for ever.\nThe game may take 30 times that for a frame.",
				func(value string) error { return f.BotTimeout.UnmarshalText([]byte(value)) }},
			{names("--addr"), "HOST:PORT", "Where the view listens; 127.0.0.1:8420 by default. Port 0 picks a free one.", keepText(&f.Addr)},
			{names("--no-open"), "", "Do not open the browser.", turnOn(&f.NoOpen)},
		}
}

// settle checks the flags against each other, and fills in what they imply.
func (f *mlgameFlags) settle() error {
	if f.games > 0 {
		f.oneShot, f.noDisplay = true, true
	}
	if f.fps = min(f.fps, 300); f.noDisplay {
		f.ticks = cmp.Or(f.ticks, 30_000)
	}
	switch address, err := url.Parse(f.socket); {
	case len(f.inputs)+len(f.grouped) == 0:
		return usage.Errorf("name a bot with -i FILE, before the game's folder; to play by hand, name the game's ml_play_manual.py")
	case f.socket == "":
	case err != nil || address.Scheme != "ws" && address.Scheme != "wss":
		return usage.Errorf("--ws_url takes an address that begins with ws:// or wss://")
	case f.games > 1:
		return usage.Errorf("--ws_url sends one game, so it cannot go with --games")
	}
	if err := (server.Options{Addr: f.Addr}).Check(); err != nil {
		return usage.Mark(err)
	}
	return nil
}

// seats returns as many as the game can take, as MLGame does.
func (f *mlgameFlags) seats(app *App, game *runner.Game) ([]runner.Seat, error) {
	seats, err := groupedSeats(f.grouped)
	for _, input := range f.inputs {
		if err != nil || f.grouped != nil {
			break
		}
		file, label := input, ""
		if at := strings.LastIndex(input, ","); at >= 0 && files.Stat(input) == nil {
			file, label = input[:at], input[at+1:]
		}
		seats = append(seats, runner.Seat{})
		seats[len(seats)-1], err = labelledSeat(file, "", label)
	}
	if err != nil {
		return nil, err
	}
	if len(seats) > game.MaxPlayers {
		app.echo("warning: ")(fmt.Sprintf("%s takes at most %s, so the other bots are left out", game.Name, textfmt.Count(game.MaxPlayers, "player")))
		seats = seats[:game.MaxPlayers]
	}
	return append(seats, slices.Repeat(seats[len(seats)-1:], max(game.MinPlayers-len(seats), 0))...), nil
}

func groupedSeats(entries []string) ([]runner.Seat, error) {
	seats := make([]runner.Seat, len(entries))
	for _, entry := range entries {
		parts := strings.Split(entry, ",")
		if len(parts) < 3 {
			return nil, usage.Errorf("--group_ai takes TEAM,PLAYER,FILE,LABEL, such as A,1P,bot.py,Red; not %s", textfmt.Quote(entry))
		} else if len(parts) == 3 {
			parts = append(parts, "")
		}
		number, err := strconv.Atoi(strings.TrimSuffix(parts[1], "P"))
		if err != nil || number < 1 || number > len(seats) || seats[number-1].Bot.File != "" {
			return nil, usage.Errorf("--group_ai %s: name the players 1P, 2P and so on, once each and with none left out", textfmt.Quote(entry))
		}
		last := len(parts) - 1
		if seats[number-1], err = labelledSeat(strings.Join(parts[2:last], ","), parts[0], parts[last]); err != nil {
			return nil, err
		}
	}
	return seats, nil
}

func labelledSeat(file, group, label string) (runner.Seat, error) {
	bot, err := bots.PythonFile(file)
	bot.Name = cmp.Or(label, bot.Name)
	return runner.Seat{Bot: bot, Group: group, Label: label}, err
}

// gameArgs are the arguments after the game's folder.
type gameArgs struct {
	given         map[string]string
	help, version bool
}

func (a *gameArgs) set(game *runner.Game) (set optionSet) {
	a.given = map[string]string{}
	for _, p := range game.Parameters {
		help, values := p.Explain()
		o := option{names: []string{"--" + p.Name}, value: "VALUE", help: strings.TrimSpace(p.Verbose+": "+help) + "\nIt takes " + values + "."}
		if p.Flag != "" {
			o.names = slices.Insert(o.names, 0, "-"+p.Flag)
		}
		o.set = func(value string) error { a.given[p.Name] = value; return nil }
		set = append(set, o)
	}
	return append(set,
		option{[]string{"--version"}, "", "Show the game's version.", turnOn(&a.version)},
		option{[]string{"-h", "--help"}, "", "Show this help.", turnOn(&a.help)})
}
