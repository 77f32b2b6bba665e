package shooter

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
	*observedDuel
}

// observedDuel is what a duel adds. The rest is always from the observing player's side.
type observedDuel struct {
	You   int           `json:"you"`
	Score int           `json:"score"`
	Rival observedRival `json:"rival"`
}

type observedRival struct {
	observedPlayer
	Bullets    []observedObject `json:"bullets"`
	Score      int              `json:"score"`
	Multiplier int              `json:"multiplier"`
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

func (f *fighter) observedPlayer() observedPlayer {
	return observedPlayer{f.observed(), f.hp, f.invulnerable, itemNames[f.weapon], f.bullets.Free()}
}

func (f *fighter) observedBullets() []observedObject {
	bullets := []observedObject{}
	for _, b := range f.bullets.Items() {
		bullets = append(bullets, observedObject{b.observed(), itemNames[b.weapon]})
	}
	return bullets
}

func (g *game) Observe(player int) any {
	f := &g.fighters[player]
	o := observation{
		Player: f.observedPlayer(), Bullets: f.observedBullets(),
		Enemies: []observedEnemy{}, EnemyBullets: []observedBody{}, Pickups: []observedObject{},
		Stage: g.round + 1, Part: partNames[g.part], Multiplier: f.multiplier(),
	}
	if g.isDuel() {
		r := g.rival(f)
		o.observedDuel = &observedDuel{player, f.score, observedRival{r.observedPlayer(), r.observedBullets(), r.score, r.multiplier()}}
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
