package bots

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/train/network"
)

// dataFile returns the bot in a JSON file, which holds a network or weights.
func dataFile(spec *playfield.Spec, path string) (Bot, error) {
	text, err := files.ReadText(path, network.MaxSize)
	if err != nil {
		return Bot{}, err
	}
	if !network.Resembles(text) {
		return weightsFile(spec, path, text)
	}
	parsed, err := network.Parse(text)
	return Bot{Kind: Network, Name: filepath.Base(path), File: path, network: parsed}, files.Explain(path, err)
}

// weightsFile returns the bot in a file that holds {"weights": [...]}, one for each
// of the features of a game's placements.
func weightsFile(spec *playfield.Spec, path, text string) (Bot, error) {
	const maxSize = 1 << 20
	if len(text) > maxSize {
		return Bot{}, fmt.Errorf("%s: it is not a network, and is larger than the limit of %s for weights", path, files.Size(maxSize))
	}
	setup, _ := spec.Setup(0, nil) // the defaults cannot fail
	game, ok := spec.New(setup).(playfield.Afterstates)
	if !ok {
		return Bot{}, fmt.Errorf("%s: %s has no placements for weights to choose between", path, spec.Name)
	}
	var file struct{ Weights []*float64 } // pointers, since null would leave a plain number at 0
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		return Bot{}, fmt.Errorf(`%s: %w; a bot's weights are {"weights": [1.5, -2, ...]}`, path, files.ExplainJSON(text, 1, err))
	}
	if _, features := game.Slots(); len(file.Weights) != features {
		return Bot{}, fmt.Errorf(`%s: it has %d "weights", and %s has %d features`, path, len(file.Weights), spec.Name, features)
	}
	weights := make([]float64, len(file.Weights))
	for i, weight := range file.Weights {
		if weight == nil {
			return Bot{}, fmt.Errorf("%s: weight %d is null, which some programs write for NaN; it must be a number", path, i+1)
		}
		weights[i] = *weight
	}
	return Bot{Kind: Weights, Name: filepath.Base(path), File: path, weights: weights}, nil
}

// linearBot takes the placement with the highest weighted sum, of its features; the first wins a tie.
type linearBot struct {
	weights  []float64
	fault    error
	player   int
	mask     []byte
	values   []int32
	features []float32
}

func (w *linearBot) Act(playing playfield.Game) (move playfield.Move, err error) {
	if w.fault != nil {
		return move, w.fault
	}
	game, ok := playing.(playfield.Afterstates)
	if !ok {
		return move, errors.New("this mode has no placements")
	}
	slots, count := game.Slots()
	if count != len(w.weights) {
		return move, fmt.Errorf("it has %d weights, and this mode has %d features", len(w.weights), count)
	}
	if w.mask == nil {
		w.mask, w.values, w.features = make([]byte, slots), make([]int32, slots), make([]float32, slots*count)
	}
	game.WriteSlots(w.player, w.mask, w.values, w.features)
	best := math.Inf(-1)
	for slot, open := range w.mask {
		sum := 0.0
		for i, weight := range w.weights {
			sum += float64(weight * float64(w.features[slot*count+i])) // the conversion prevents a fused multiply-add, which rounds differently
		}
		if open != 0 && (sum > best || !move.HasValue) {
			best, move = sum, playfield.Move{Value: w.values[slot], HasValue: true}
		}
	}
	return move, nil
}

// WeightsOrForfeit returns the bot in a file of weights or of a network, under a name. If the file is
// faulty, the bot forfeits with the reason, as one with faulty code would.
func WeightsOrForfeit(spec *playfield.Spec, name, path string) Bot {
	bot, err := dataFile(spec, path)
	if err != nil {
		bot = Bot{Kind: Weights, fault: errors.New(files.WithoutPaths(err.Error(), filepath.Dir(path)))}
	}
	bot.Name = name
	return bot
}
