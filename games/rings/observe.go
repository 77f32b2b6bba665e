package rings

import (
	"image"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

// observation is in pixels, with y down.
type observation struct {
	Player  seenPlayer   `json:"player"`
	Rings   int          `json:"rings"`
	Lives   int          `json:"lives"`
	Act     int          `json:"act"`
	Time    int          `json:"time"`
	Terrain seenTerrain  `json:"terrain"`
	Objects []seenObject `json:"objects"`
}

type seenPlayer struct {
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	VX       float64 `json:"vx"`
	VY       float64 `json:"vy"`
	Grounded bool    `json:"grounded"`
	Speed    float64 `json:"speed"`
	Angle    int     `json:"angle"`
	Rolling  bool    `json:"rolling"`
	Shield   int     `json:"shield"`
	Alive    bool    `json:"alive"`
}

type seenTerrain struct {
	X    int      `json:"x"`
	Y    int      `json:"y"`
	Rows []string `json:"rows"`
}

type seenObject struct {
	Type string  `json:"type"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

// sight is how many cells an observation reaches each way.
var sight = image.Pt(12, 7)

func (g *game) Observe(int) any {
	at, r := g.position(), &g.runner
	o := observation{
		Player: seenPlayer{X: at.X.Float(), Y: at.Y.Float(), Shield: g.shield, Alive: g.phase != dying},
		Rings:  g.rings, Lives: g.lives, Act: g.act + 1, Time: g.time, Objects: []seenObject{},
	}
	if p := &o.Player; !g.walking {
		p.VX, p.VY, p.Grounded, p.Rolling = r.velocity.X.Float(), r.velocity.Y.Float(), r.grounded, r.rolling
		if r.grounded {
			p.Speed, p.Angle = r.speed.Float(), int(int8(r.angle))
		}
	}
	middle := image.Pt(cellOf(at.X.Int()), cellOf(at.Y.Int()))
	area := image.Rectangle{Min: middle.Sub(sight), Max: middle.Add(sight).Add(image.Pt(1, 1))}
	o.Terrain.X, o.Terrain.Y = area.Min.X*cellSize, area.Min.Y*cellSize
	for y := area.Min.Y; y < area.Max.Y; y++ {
		var row strings.Builder
		for x := area.Min.X; x < area.Max.X; x++ {
			row.WriteRune(g.seenChar(x, y))
		}
		o.Terrain.Rows = append(o.Terrain.Rows, row.String())
	}
	g.eachThing(area, func(s sighting) {
		o.Objects = append(o.Objects, seenObject{Type: things[s.thing].name, X: s.at.X.Float(), Y: s.at.Y.Float()})
	})
	return o
}

// seenChar returns a cell's character in a text level, or "~" if it has none.
func (g *game) seenChar(x, y int) rune {
	c := g.level.terrain(x, y, g.runner.layer)
	if c == empty || g.walking && g.level.Contains(x, y) && !g.level.At(x, y).filled() {
		return '.'
	}
	for char, known := range terrainChars {
		if known == c {
			return char
		}
	}
	return '~'
}

// sighting is a thing as it is now.
type sighting struct {
	thing     thing
	at        fixed.Vec // its centre
	cell      image.Point
	facesLeft bool
	ticksLeft int // of a scattered ring
}

// eachThing visits what is in or near an area of cells.
func (g *game) eachThing(area image.Rectangle, visit func(sighting)) {
	area = area.Intersect(g.level.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			t, cell := g.level.At(x, y).thing, image.Pt(x, y)
			gone := (t == ring || t == life) && g.isTaken(cell)
			if t > start && t < beetle && !gone && (!g.walking || t <= ring) {
				visit(sighting{thing: t, at: centreOf(cell), cell: cell})
			}
		}
	}
	if g.walking {
		return
	}
	near := func(at fixed.Vec) bool { return image.Pt(cellOf(at.X.Int()), cellOf(at.Y.Int())).In(area) }
	for _, e := range between(g.level.enemies, area.Min.X-enemyRange, area.Max.X+enemyRange) {
		if at, facesLeft := e.at(g.time); near(at) && !g.isTaken(e.home) {
			visit(sighting{thing: e.kind, at: at, facesLeft: facesLeft})
		}
	}
	for _, r := range g.scattered.Items() {
		if near(r.at) {
			visit(sighting{thing: ring, at: r.at, ticksLeft: r.ticks})
		}
	}
}

func (g *game) Report(view playfield.View) []playfield.Figure {
	figures := []playfield.Figure{
		{Label: phrases.In(view.Language, "Rings held"), Value: strconv.Itoa(g.rings)},
		{Label: phrases.In(view.Language, "Lives"), Value: strconv.Itoa(g.lives)},
	}
	if g.status == playfield.Won && len(g.levels) == 1 {
		figures = append(figures, playfield.Figure{Label: phrases.In(view.Language, "Bonus"), Value: strconv.Itoa(g.fx.timeBonus + g.fx.ringBonus)})
	}
	if len(g.levels) > 1 {
		figures = append(figures, playfield.Figure{Label: phrases.In(view.Language, "Act"), Value: strconv.Itoa(g.act + 1)})
	}
	return figures
}
