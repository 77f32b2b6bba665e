package network

import (
	"encoding/binary"
	"encoding/json"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/train/agent"
)

// stored is a file of version 1, which must play the same game in every release.
func stored(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/blocks.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func start(t *testing.T, text, game string, settings playfield.Values) *match.Match {
	t.Helper()
	n, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	spec, _ := match.FindGame(games.All(), game)
	setup, err := spec.Setup(1, settings)
	if err != nil {
		t.Fatal(err)
	}
	return match.New(spec, setup, []match.Seat{{Player: n.Player(spec, setup, 0)}})
}

func TestAStoredNetworkPlaysTheSameGame(t *testing.T) {
	m := start(t, stored(t), "blocks", playfield.Values{"mode": "research"})
	m.Run(t.Context(), 300)
	if got := match.Hash(m.Game); got != "cdc11267eb90955e" || m.Game.Score(0) < 100 || m.Seats[0].Err != nil {
		t.Errorf("hash %s, score %d, error %v", got, m.Game.Score(0), m.Seats[0].Err)
	}
}

func TestAMisfitForfeitsWithTheReason(t *testing.T) {
	for game, want := range map[string]string{"rings": `trained on the game "blocks"`, "blocks": `it was trained in the mode "research"`} {
		m := start(t, stored(t), game, nil)
		m.Step()
		if err := m.Seats[0].Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", game, err, want)
		}
	}
}

func floats(values ...float32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func edited(t *testing.T, key string, value any) string {
	t.Helper()
	var fields map[string]any
	if err := json.Unmarshal([]byte(stored(t)), &fields); err != nil {
		t.Fatal(err)
	}
	fields[key] = value
	data, _ := json.Marshal(fields)
	return string(data)
}

func TestFaultyFiles(t *testing.T) {
	type object = map[string]any
	layers := func(all ...object) string { return edited(t, "layers", all) }
	nine := make([]float32, 9)
	for want, text := range map[string]string{
		"not a network":           `{"weights": [1]}`,
		"not valid JSON":          stored(t) + "]",
		"update Playfield":        edited(t, "version", 2),
		`unknown field "maskd"`:   edited(t, "maskd", true),
		"frame_skip is":           edited(t, "options", object{"frame_skip": 0}),
		"each from 1 to 1024":     edited(t, "options", object{"observation": "rgb", "size": []int{9000, 9000}}),
		"a length must be":        edited(t, "layout", object{"bytes": -1}),
		`"boards" is named twice`: edited(t, "inputs", []string{"boards"}),
		"1 to 64 layers":          layers(),
		"more than 32768 values":  layers(make([]object, 40000)...),
		`"conv" is unknown`:       layers(object{"type": "conv"}),
		`"alpha" is missing`:      layers(object{"type": "elu"}),
		"does not take":           layers(object{"type": "relu", "alpha": 1}),
		"has 9 outputs":           layers(object{"type": "relu"}),
		"not valid base64":        layers(object{"type": "linear", "weight": "?"}),
		"4 for each of 9":         layers(object{"type": "linear", "outputs": 1, "weight": floats(1)}),
		"holds NaN":               layers(object{"type": "linear", "outputs": 1, "weight": floats(nine...), "bias": floats(float32(math.NaN()))}),
		"multiplications": layers(append([]object{{"type": "linear", "outputs": maxWidth, "weight": make([]byte, 36*maxWidth), "bias": make([]byte, 4*maxWidth)}},
			object{"type": "linear", "outputs": maxWidth})...),
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnOverflowIsAForfeit(t *testing.T) {
	huge := map[string]any{"type": "linear", "outputs": 1, "weight": floats(slices.Repeat([]float32{3e38}, 9)...), "bias": floats(0)}
	m := start(t, edited(t, "layers", []any{huge}), "blocks", playfield.Values{"mode": "research"})
	if m.Step(); m.Seats[0].Err == nil {
		t.Error("the network played on")
	}
}

// The hash is that of every bit of the results, which no platform may change.
func TestActivationsAreAccurateAndPortable(t *testing.T) {
	logistic := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	soft := func(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) }
	references := map[string]func(float64) float64{
		"relu": func(x float64) float64 { return max(x, 0) }, "tanh": math.Tanh, "sigmoid": logistic, "softplus": soft,
		"gelu":      func(x float64) float64 { return x * math.Erfc(-x/math.Sqrt2) / 2 },
		"gelu_tanh": func(x float64) float64 { return x / 2 * (1 + math.Tanh(math.Sqrt(2/math.Pi)*(x+0.044715*x*x*x))) },
		"silu":      func(x float64) float64 { return x * logistic(x) },
		"mish":      func(x float64) float64 { return x * math.Tanh(soft(x)) },
		"selu": func(x float64) float64 {
			return 1.0507009873554805 * (max(x, 0) + 1.6732632423543772*math.Expm1(min(x, 0)))
		},
	}
	points := []float64{-3e38, -1000, 1e-20, 1000, 3e38}
	for i := -2000; i <= 2000; i++ {
		points = append(points, float64(i)/97)
	}
	var hash playfield.Hash
	for _, name := range slices.Sorted(maps.Keys(activations)) {
		for _, x := range points {
			got, want := activations[name](x), references[name](x)
			if !(math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))) {
				t.Fatalf("%s(%g) = %g, want %g", name, x, got, want)
			}
			hash.Uint64(math.Float64bits(got))
		}
	}
	if hash.Sum() != 0x96c630e96a9fdd79 {
		t.Errorf("the hash is %#x", hash.Sum())
	}
}

func FuzzParse(f *testing.F) {
	f.Add(stored(f))
	f.Add(`{"format":"playfield-policy","version":1,"game":"g","layout":{"floats":1,"names":["x"],"actions":["none"]},"inputs":["state"],
		"layers":[{"type":"scale","mean":"AACAPw==","weight":"AACAPw=="},{"type":"clip","min":0,"max":1},{"type":"gelu"}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Parse(text)
		if err != nil {
			return
		}
		l := n.Layout
		cells := int64(l.Board[0]) * int64(l.Board[1])
		if int64(l.Slots)*(cells+int64(l.Features)) > maxInputs { // no game has this layout
			return
		}
		action, err := n.newPolicy().Act(&agent.Observation{
			Bytes: make([]byte, l.Bytes), Floats: make([]float32, l.Floats), Mask: slices.Repeat([]byte{1}, l.Slots),
			Features: make([]float32, l.Slots*l.Features), Boards: make([]byte, int64(l.Slots)*cells),
		})
		if err == nil && (action < 0 || action >= len(l.Actions)) {
			t.Errorf("action %d of %d", action, len(l.Actions))
		}
	})
}
