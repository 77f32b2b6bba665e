package batch

import "github.com/playfield/playfield"

// Meter gives the rewards of one seat of a game that is played outside a batch.
type Meter struct {
	weights   weights
	players   int
	player    int
	measures  []float32
	potential float64
}

// NewMeter starts from the game as it stands. Rewards is as in [Config].
func NewMeter(rewards map[string]float64, game playfield.Game, player, players int) (*Meter, error) {
	names := measuresOf(game)
	weights, err := newWeights(rewards, names)
	if err != nil {
		return nil, err
	}
	m := &Meter{weights: weights, players: players, player: player, measures: make([]float32, len(names))}
	m.Reward(game)
	return m, nil
}

// Reward returns that of one step, which has led from the game of the last call to this one.
func (m *Meter) Reward(game playfield.Game) float32 {
	if measurer, ok := game.(playfield.Measurer); ok {
		measurer.WriteMeasures(m.player, m.measures)
	}
	lead := leadOf(game, m.players, m.player, game.Score(m.player))
	before := m.potential
	m.potential = m.weights.potential(lead, m.measures)
	return float32(m.potential - before + m.weights.bonus(outcomeOf(game.Status(), m.players, lead)))
}
