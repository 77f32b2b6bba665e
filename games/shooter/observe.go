package shooter

import (
	"strconv"

	"github.com/playfield/playfield"
)

// observation is what a player can see, in pixels from the top left.
type observation struct {
	Player       observedPlayer   `json:"player"`
	Bullets      []observedObject `json:"bullets"`
	Enemies      []observedEnemy  `json:"enemies"`
	EnemyBullets []observedBody   `json:"enemy_bullets"`
	Pickups      []observedObject `json:"pickups"`
	Boss         *observedBoss    `json:"boss"`
	Stage        int              `json:"stage"`
	Part         string           `json:"part"`
	Multiplier   int              `json:"multiplier"`
}

type observedBody struct {
	X  float64 `json:"x"`
	Y  float64 `json:"y"`
	VX float64 `json:"vx"`
	VY float64 `json:"vy"`
}

type observedObject struct {
	observedBody
	Kind string `json:"kind"`
}

type observedEnemy struct {
	observedObject
	HP     int `json:"hp"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

type observedPlayer struct {
	observedBody
	HP           int    `json:"hp"`
	Invulnerable int    `json:"invulnerable"`
	Weapon       string `json:"weapon"`
	FreeSlots    int    `json:"free_slots"`
}

type observedBoss struct {
	HP     int         `json:"hp"`
	MaxHP  int         `json:"max_hp"`
	Phase  int         `json:"phase"`
	Danger *[2]float64 `json:"danger"`
}

var partNames = [...]string{"waves", "warning", "boss", "clear", "ending"}

func (b *body) observed() observedBody {
	return observedBody{X: b.pos.X.Float(), Y: b.pos.Y.Float(), VX: b.vel.X.Float(), VY: b.vel.Y.Float()}
}

func (g *game) Observe(int) any {
	f := &g.fighter
	o := observation{
		Player:  observedPlayer{f.observed(), f.hp, f.invulnerable, itemNames[f.weapon], g.bullets.Free()},
		Bullets: []observedObject{}, Enemies: []observedEnemy{}, EnemyBullets: []observedBody{}, Pickups: []observedObject{},
		Stage: g.round + 1, Part: partNames[g.part], Multiplier: g.multiplier(),
	}
	for _, b := range g.bullets.Items() {
		o.Bullets = append(o.Bullets, observedObject{b.observed(), itemNames[b.weapon]})
	}
	for _, e := range g.enemies.Items() {
		if e.inView() {
			k := &kinds[e.kind]
			o.Enemies = append(o.Enemies, observedEnemy{observedObject{e.observed(), k.name}, e.hp, 2 * k.halfWidth, 2 * k.halfHeight})
		}
	}
	for _, s := range g.shots.Items() {
		o.EnemyBullets = append(o.EnemyBullets, s.observed())
	}
	for _, p := range g.pickups.Items() {
		o.Pickups = append(o.Pickups, observedObject{p.observed(), itemNames[p.item]})
	}
	if boss := g.bossEnemy(); boss != nil {
		o.Boss = &observedBoss{HP: boss.hp, MaxHP: g.boss.maxHP, Phase: g.boss.phase + 1}
		if c, _ := g.charging(); c != noCharge {
			lane := chargeLane(boss, c)
			o.Boss.Danger = &[2]float64{lane.Min.Y.Float(), lane.Max.Y.Float()}
		}
	}
	return o
}

func (g *game) Report(view playfield.View) []playfield.Figure {
	return []playfield.Figure{
		{Label: phrases.In(view.Language, "Stage"), Value: strconv.Itoa(g.round + 1)},
		{Label: phrases.In(view.Language, "Kills"), Value: strconv.Itoa(g.fx.kills)},
		{Label: phrases.In(view.Language, "Best chain"), Value: strconv.Itoa(g.fx.bestChain)},
	}
}
