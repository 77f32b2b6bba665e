package rings

import (
	"image"
	"strings"

	"github.com/playfield/playfield/fixed"
)

// observation is in pixels, with y down.
type observation struct {
	Player  observedPlayer   `json:"player"`
	Rings   int              `json:"rings"`
	Lives   int              `json:"lives"`
	Act     int              `json:"act"`
	Time    int              `json:"time"`
	Terrain observedTerrain  `json:"terrain"`
	Objects []observedObject `json:"objects"`
}

type observedPlayer struct {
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

type observedTerrain struct {
	X    int      `json:"x"`
	Y    int      `json:"y"`
	Rows []string `json:"rows"`
}

type observedObject struct {
	Type string  `json:"type"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

// observedRadius is how many cells an observation covers on each side of the player.
var observedRadius = image.Pt(12, 7)

func (g *game) Observe(int) any {
	at := g.position()
	r := &g.runner
	o := observation{
		Player: observedPlayer{X: at.X.Float(), Y: at.Y.Float(), Shield: g.invulnerable, Alive: g.phase != dying},
		Rings:  g.rings, Lives: g.lives, Act: g.act + 1, Time: g.time, Objects: []observedObject{},
	}
	if !g.walking {
		p := &o.Player
		p.VX = r.velocity.X.Float()
		p.VY = r.velocity.Y.Float()
		p.Grounded = r.grounded
		p.Rolling = r.rolling
		if r.grounded {
			p.Speed, p.Angle = r.speed.Float(), int(int8(r.angle))
		}
	}
	middle := image.Pt(cellOf(at.X.Int()), cellOf(at.Y.Int()))
	area := image.Rectangle{Min: middle.Sub(observedRadius), Max: middle.Add(observedRadius).Add(image.Pt(1, 1))}
	o.Terrain.X, o.Terrain.Y = area.Min.X*cellSize, area.Min.Y*cellSize
	for y := area.Min.Y; y < area.Max.Y; y++ {
		var row strings.Builder
		for x := area.Min.X; x < area.Max.X; x++ {
			row.WriteRune(g.observedChar(x, y))
		}
		o.Terrain.Rows = append(o.Terrain.Rows, row.String())
	}
	g.eachEntity(area, func(s entityState) {
		o.Objects = append(o.Objects, observedObject{Type: entities[s.entity].name, X: s.at.X.Float(), Y: s.at.Y.Float()})
	})
	return o
}

// observedChar returns a cell's character in a text level, or "~" if it has none.
func (g *game) observedChar(x, y int) rune {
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

// entityState is an entity at the current tick.
type entityState struct {
	entity    entity
	at        fixed.Vec // its centre
	cell      image.Point
	facesLeft bool
	ticksLeft int // of a scattered ring
}

// eachEntity visits the entities in an area of cells.
func (g *game) eachEntity(area image.Rectangle, visit func(entityState)) {
	area = area.Intersect(g.level.Bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			t := g.level.At(x, y).entity
			cell := image.Pt(x, y)
			gone := (t == ring || t == life) && g.isCollected(cell)
			if t > start && t < beetle && !gone && (!g.walking || t <= ring) {
				visit(entityState{entity: t, at: centreOf(cell), cell: cell})
			}
		}
	}
	if g.walking {
		return
	}
	near := func(at fixed.Vec) bool { return image.Pt(cellOf(at.X.Int()), cellOf(at.Y.Int())).In(area) }
	for _, e := range inColumns(g.level.enemies, area.Min.X-enemyRange, area.Max.X+enemyRange) {
		if at, facesLeft := e.at(g.time); near(at) && !g.isCollected(e.home) {
			visit(entityState{entity: e.kind, at: at, facesLeft: facesLeft})
		}
	}
	for _, r := range g.scattered.Items() {
		if near(r.at) {
			visit(entityState{entity: ring, at: r.at, ticksLeft: r.ticks})
		}
	}
}
