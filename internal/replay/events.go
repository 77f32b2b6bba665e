package replay

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/keys"
	"github.com/playfield/playfield/internal/textfmt"
)

// In a file, events are joined by commas. Each is "+KEY" or "-KEY", then ":CHAR:X:Y" without
// the zeros at its end.

func formatEvents(events []playfield.Event) string {
	items := make([]string, len(events))
	for i, event := range events {
		items[i] = "-" + event.Key
		if event.Down {
			items[i] = "+" + event.Key
		}
		numbers := []int32{event.Char, event.X, event.Y}
		for len(numbers) > 0 && numbers[len(numbers)-1] == 0 {
			numbers = numbers[:len(numbers)-1]
		}
		for _, n := range numbers {
			items[i] += ":" + strconv.Itoa(int(n))
		}
	}
	return strings.Join(items, ",")
}

func parseEvents(field string) (events []playfield.Event, err error) {
	for _, item := range strings.SplitN(field, ",", keys.MaxEvents+1) {
		if item == "" || item[0] != '+' && item[0] != '-' {
			return nil, fmt.Errorf(`the event %s does not start with "+" or "-"`, textfmt.Quote(item))
		}
		parts := strings.SplitN(item[1:], ":", 4)
		var numbers [3]int32
		for i, part := range parts[1:] {
			numbers[i], err = parseInt32(part)
			if err != nil {
				return nil, err
			}
		}
		events = append(events, playfield.Event{Key: parts[0], Down: item[0] == '+', Char: numbers[0], X: numbers[1], Y: numbers[2]})
	}
	return events, nil
}
