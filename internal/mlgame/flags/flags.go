package flags

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// Flags are the values of the flags, apart from the game's own parameters.
type Flags struct {
	FPS, FramesPerFile, Games, Ticks int
	OneShot, NoDisplay, Mute, Debug  bool
	OutputFolder, ProgressFolder     string
	SocketURL                        string
	Seed                             uint64
	JSON                             bool
	Python                           string
	TimeBank                         time.Duration
	BotTimeout                       time.Duration
	Addr                             string // of the view; the caller checks it
	NoOpen                           bool
	// Warnings are about values that were adjusted.
	Warnings []string

	inputs, grouped []string // of -i and --group_ai
	help, version   bool
}

// Options lists the flags that may come before the game's folder.
func Options() []Option {
	base, later, extra := new(Flags).optionSets()
	return slices.Concat(base, later, extra)
}

func storeTrue(to *bool) func(string) error {
	return func(string) error { *to = true; return nil }
}

func storeString(to *string) func(string) error {
	return func(value string) error { *to = value; return nil }
}

func appendString(to *[]string) func(string) error {
	return func(value string) error { *to = append(*to, value); return nil }
}

func storeCount(to *int) func(string) error {
	return func(value string) (err error) {
		if *to, err = strconv.Atoi(strings.TrimSpace(value)); err != nil || *to < 1 {
			return fmt.Errorf("%s is not a whole number of 1 or more", textfmt.Quote(value))
		}
		return nil
	}
}

// storeFPS clamps the frame rate, as MLGame's later releases do.
func (f *Flags) storeFPS(value string) error {
	const lowest, highest = 1, 300
	given, err := strconv.Atoi(strings.TrimSpace(value))
	if err != nil {
		return fmt.Errorf("%s is not a whole number", textfmt.Quote(value))
	}
	f.FPS = min(max(given, lowest), highest)
	if f.FPS != given {
		f.Warnings = append(f.Warnings, fmt.Sprintf("-f goes from %d to %d, so %d is used in place of %d", lowest, highest, f.FPS, given))
	}
	return nil
}

// optionSets gives the flags their defaults, and returns three sets of options: those of
// MLGame 10.4.2, those that its later releases add, and those that only Playfield has.
func (f *Flags) optionSets() (base, later, extra optionSet) {
	*f = Flags{FPS: 30, FramesPerFile: 300, BotTimeout: time.Second}
	names := strings.Fields
	return optionSet{
			{names("-i --input-ai"), "FILE[,LABEL]", "A bot for the next player. The last is repeated if the game needs more.", appendString(&f.inputs)},
			{names("-f --fps"), "N", "Frames a second in the view, from 1 to 300; 30 by default.", f.storeFPS},
			{names("-1 --one-shot"), "", "Stop after one round.", storeTrue(&f.OneShot)},
			{names("--nd --no-display"), "", "Show nothing, and play as fast as possible.", storeTrue(&f.NoDisplay)},
			{names("-o --output-folder"), "DIR", "Save each frame as a JPEG, and result.json, in a new folder there.", storeString(&f.OutputFolder)},
			{names("-r --progress-folder"), "DIR", "Save the frames as JSON, in a new folder there.", storeString(&f.ProgressFolder)},
			{names("-p --progress-frame-frequency"), "N", "Frames to a file for -r; 300 by default.", storeCount(&f.FramesPerFile)},
			{names("--ws_url"), "URL", "Send the run to a WebSocket server.", storeString(&f.SocketURL)},
			{names("-v --version"), "", "Say which MLGame this follows.", storeTrue(&f.version)},
			{names("-h --help"), "", "Show this help. After FOLDER, it lists the game's parameters.", storeTrue(&f.help)},
		}, optionSet{
			{names("--ns --no-sound"), "", "Leave out the game's sounds and music.", storeTrue(&f.Mute)},
			{names("--debug"), "", "Print the Python and the parameters in use, and let MLGame check each frame.", storeTrue(&f.Debug)},
			{names("--group_ai"), "TEAM,PLAYER,FILE,LABEL", "A bot in a team, such as A,1P,bot.py,Red. These replace any -i.", appendString(&f.grouped)},
			{names("--az_upload_url"), "URL", "Refused: Playfield uploads nothing.", func(string) error {
				return errors.New("nothing is uploaded from here; save the frames with -r DIR, and upload that folder")
			}},
		}, optionSet{
			{names("--seed"), "N", "The seed of the game and its bots; 0 by default.", func(value string) (err error) {
				if f.Seed, err = strconv.ParseUint(value, 10, 64); err != nil {
					return fmt.Errorf("%s is not a whole number of 0 or more", textfmt.Quote(value))
				}
				return nil
			}},
			{names("--games"), "N", "Play one round on each of N seeds that count up, on all cores, with no display.", storeCount(&f.Games)},
			{names("--ticks"), "N", "Stop when a round has lasted this many frames; with no display, 30000 by default.", storeCount(&f.Ticks)},
			{names("--json"), "", "Print each result as a line of JSON.", storeTrue(&f.JSON)},
			{names("--python"), "PATH", "The Python that has mlgame and pygame; by default the active environment's.", storeString(&f.Python)},
			{names("--bot-timeout"), "TIME", "How long a bot may take for a move; 1s by default, and 0 for ever.\nThe game may take 30 times that for a frame.",
				func(value string) (err error) {
					f.BotTimeout, err = textfmt.ParseDuration(value)
					return err
				}},
			{names("--time-bank"), "TIME", "Extra time for a bot's whole game, which moves that overrun --bot-timeout draw on.",
				func(value string) (err error) {
					f.TimeBank, err = textfmt.ParseDuration(value)
					return err
				}},
			{names("--addr"), "HOST:PORT", "Where the view listens; 127.0.0.1:8420 by default. Port 0 picks a free one.", storeString(&f.Addr)},
			{names("--no-open"), "", "Do not open the browser.", storeTrue(&f.NoOpen)},
		}
}

// normalize checks the flags against each other, and fills in what they imply.
func (f *Flags) normalize() error {
	if f.Games > 0 {
		f.OneShot = true
		f.NoDisplay = true
	}
	if f.NoDisplay {
		f.Ticks = cmp.Or(f.Ticks, 30_000)
	}
	switch address, err := url.Parse(f.SocketURL); {
	case len(f.inputs)+len(f.grouped) == 0:
		return usage.Errorf("name a bot with -i FILE, before the game's folder; to play by hand, name the game's ml_play_manual.py")
	case f.SocketURL == "":
	case err != nil || address.Scheme != "ws" && address.Scheme != "wss":
		return usage.Errorf("--ws_url takes an address that begins with ws:// or wss://")
	case f.Games > 1:
		return usage.Errorf("--ws_url sends one game, so it cannot go with --games")
	}
	return nil
}
