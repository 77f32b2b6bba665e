// Gunner is a Shooter bot as a program:
//
//	playfield play shooter --bot "exec:go run ./examples/bots/gunner"
package main

import (
	"encoding/json"
	"os"
)

type point struct{ X, Y float64 }

type observation struct {
	Player  point
	Enemies []point
}

// move lines up with the nearest enemy ahead, and keeps firing.
func move(o observation) []string {
	target, found := o.Player, false
	for _, enemy := range o.Enemies {
		if enemy.X > o.Player.X && (!found || enemy.X < target.X) {
			target, found = enemy, true
		}
	}
	switch gap := target.Y - o.Player.Y; {
	case gap > 2:
		return []string{"fire", "down"}
	case gap < -2:
		return []string{"fire", "up"}
	}
	return []string{"fire"}
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var message struct {
			Type        string
			Observation observation
		}
		if in.Decode(&message) != nil {
			return
		}
		var answer any = move(message.Observation)
		if message.Type == "start" {
			answer = map[string]any{"type": "ready", "protocol": 1}
		}
		if out.Encode(answer) != nil {
			return
		}
	}
}
