package blocks

// observation is what a player can see. x counts columns from the left, and y
// rows from the floor, both from 0.
type observation struct {
	Board      []string `json:"board"`
	Piece      string   `json:"piece"`
	X          int      `json:"x"`
	Y          int      `json:"y"`
	Rotation   int      `json:"rotation"`
	Cells      [][2]int `json:"cells"`
	Hold       *string  `json:"hold"`
	CanHold    bool     `json:"can_hold"`
	Queue      []string `json:"queue"`
	Lines      int      `json:"lines"`
	Level      int      `json:"level"`
	Pieces     int      `json:"pieces"`
	Combo      int      `json:"combo"`
	Streak     int      `json:"streak"`
	BackToBack bool     `json:"back_to_back"`
}

func (g *game) Observe(int) any { return g.observe() }

func (g *game) observe() observation {
	p := g.piece
	o := observation{
		Piece: p.kind.String(), X: int(p.x), Y: int(p.y), Rotation: int(p.rotation),
		Queue: []string{}, CanHold: !g.holdUsed && !g.rules.classic,
		Lines: g.lines, Level: g.level, Pieces: g.pieces,
		Combo: max(g.streak-1, 0), Streak: g.streak, BackToBack: g.backToBack,
	}
	for y := g.rules.rows - 1; y >= 0; y-- {
		o.Board = append(o.Board, rowText(g.field.kinds[y]))
	}
	for _, c := range p.cells() {
		o.Cells = append(o.Cells, [2]int{int(p.x + c.x), int(p.y + c.y)})
	}
	if g.held != none {
		o.Hold = new(g.held.String())
	}
	if !g.rules.research {
		for _, k := range g.randomizer.next {
			o.Queue = append(o.Queue, k.String())
		}
	}
	return o
}

func rowText(row [width]kind) string {
	var text [width]byte
	for x, k := range row {
		text[x] = cellLetters[k]
	}
	return string(text[:])
}
