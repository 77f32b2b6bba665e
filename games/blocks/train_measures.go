package blocks

var (
	soloMeasures   = [...]string{"lines", "pieces"}
	versusMeasures = [...]string{"lines", "pieces", "sent"}
)

func (*game) MeasureNames() []string     { return soloMeasures[:] }
func (*research) MeasureNames() []string { return soloMeasures[:] }
func (*versus) MeasureNames() []string   { return versusMeasures[:] }

func (g *game) WriteMeasures(_ int, values []float32) {
	values[0], values[1] = float32(g.lines), float32(g.pieces)
}

func (r *research) WriteMeasures(_ int, values []float32) { r.board.WriteMeasures(0, values) }

// WriteMeasures counts the whole match, so that no measure falls when a round starts.
func (v *versus) WriteMeasures(player int, values []float32) {
	g, earlier := &v.boards[player], &v.earlier[player]
	values[0], values[1], values[2] = float32(earlier.lines+g.lines), float32(earlier.pieces+g.pieces), float32(v.sent(player))
}
