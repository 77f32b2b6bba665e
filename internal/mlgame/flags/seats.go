package flags

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/mlgame/runner"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// Seats returns the seats of the bots. As in MLGame, the last bot is repeated if the game
// needs more, and surplus bots are left out, with a warning.
func (c *Command) Seats(warn func(text string)) ([]runner.Seat, error) {
	seats, err := inputSeats(c.inputs, c.grouped)
	if err != nil {
		return nil, err
	}
	game := c.Game
	if len(seats) > game.MaxPlayers {
		warn(fmt.Sprintf("%s takes at most %s, so the other bots are left out", game.Name, textfmt.Count(game.MaxPlayers, "player")))
		seats = seats[:game.MaxPlayers]
	}
	return append(seats, slices.Repeat(seats[len(seats)-1:], max(game.MinPlayers-len(seats), 0))...), nil
}

// inputSeats reads the values of --group_ai, or if there are none, those of -i.
func inputSeats(inputs, grouped []string) (seats []runner.Seat, err error) {
	if grouped != nil {
		return groupedSeats(grouped)
	}
	for _, input := range inputs {
		file, label := input, ""
		if at := strings.LastIndex(input, ","); at >= 0 && files.Stat(input) == nil {
			file, label = input[:at], input[at+1:]
		}
		seat, err := labelledSeat(file, "", label)
		if err != nil {
			return nil, err
		}
		seats = append(seats, seat)
	}
	return seats, nil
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
