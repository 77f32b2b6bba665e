package shooter

import (
	"math"
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// Durations of effects, in ticks.
const (
	shakeTicks = 14
	fadeTicks  = 30
	popupTicks = 44
)

var enemyShotColor = palette['M']

// painter draws one frame.
type painter struct {
	*game
	art   *artwork
	frame *scene.Frame
	view  playfield.View
	top   int // of the play area on the stage
}

// playTop leaves an upright screen room for a larger HUD above the play area.
func playTop(view playfield.View) int {
	if view.Portrait {
		return 64
	}
	return 0
}

func (g *game) Stage(view playfield.View) scene.Stage {
	return scene.Stage{
		Width: width, Height: playTop(view) + height, Color: ink,
		Images: []scene.Asset{art().image}, Sounds: soundAssets(), Music: musicAssets(),
	}
}

func (g *game) Draw(frame *scene.Frame, view playfield.View) {
	p := painter{game: g, art: art(), frame: frame, view: view, top: playTop(view)}
	frame.Music = g.music()
	x, y := p.shake()
	frame.Scroll(x, y-p.top)
	p.drawScenery()
	p.drawCharge()
	p.drawEnemies()
	for _, it := range g.pickups.Items() {
		bob := fixed.Angle(g.tick*5).Sin() * 2
		p.put(p.art.items[it.item], it.pos.Add(fixed.Vec{Y: bob}), itemNames[it.item])
	}
	for _, b := range g.bullets.Items() {
		frame.Objects.Add(centered(p.art.bullets[b.weapon], b.pos).Pivoted(-b.vel.Angle().Radians()).Named("bullet"))
	}
	p.drawFighter()
	p.drawEffects(effectSpark, effectBigBlast)
	p.drawEffects(effectPoints, effectItem)
	// Hostile shots go over everything, so that no explosion hides one.
	for _, s := range g.shots.Items() {
		p.put(p.art.shot.Loop(p.blinkTick(), 6), s.pos, "enemy bullet")
	}
	p.drawTint()
	p.drawHUD()
	p.drawBanner()
	if view.Debug {
		p.drawBoxes()
	}
}

func centered(s sprite.Sprite, pos fixed.Vec) scene.Object {
	return s.Centered(pos.X.Int(), pos.Y.Int())
}

func (p *painter) put(s sprite.Sprite, pos fixed.Vec, name string) {
	p.frame.Objects.Add(centered(s, pos).Named(name))
}

// recent reports whether the event at tick happened less than ticks ago.
func (p *painter) recent(tick, ticks int) bool { return tick > 0 && p.tick-tick < ticks }

// blinkTick is the tick that blinking animations use. It stays 0 when reduced motion is on.
func (p *painter) blinkTick() int {
	if p.view.ReducedMotion {
		return 0
	}
	return p.tick
}

func (p *painter) shake() (x, y int) {
	if p.view.ReducedMotion || !p.recent(p.fx.shakeTick, shakeTicks) {
		return 0, 0
	}
	size := fixed.Of(p.fx.shakeSize*(p.fx.shakeTick+shakeTicks-p.tick)) / shakeTicks
	v := fixed.Angle(p.tick * 101).Vec(size)
	return v.X.Int(), v.Y.Int()
}

func (p *painter) drawScenery() {
	strips := p.art.scenery[p.stage()]
	if p.part == partEnding {
		strips = p.art.scenery[len(stages)]
	}
	scroll := p.tick
	if boost := p.clock - wreckTicks; p.part == partClear && boost > 0 && !p.view.ReducedMotion {
		scroll += boost * boost / 50
	}
	for _, s := range strips {
		s.sprite.Strip(&p.frame.Background, -bleed, s.y, width+2*bleed, scroll*s.speed/16-bleed)
	}
}

func (p *painter) drawEnemies() {
	enemies := p.enemies.Items()
	for i := range enemies {
		e := &enemies[i]
		if e.pos.X > fixed.Of(width+56) {
			continue
		}
		each := 5
		if e.kind == rock {
			each = 24
		}
		p.put(p.art.enemies[e.kind].Loop(p.tick, each), e.pos, kinds[e.kind].name)
		if e.kind == overseer {
			p.put(p.art.pupil, e.pos.Add(p.aim(e.pos).Vec(fixed.Of(7))), "eye")
		}
		if e.kind.isBoss() {
			p.drawFires(e.pos, 2*p.boss.phase)
		}
		aiming := e.kind == darter && e.age > darterDives-16 && e.age < darterDives
		if !p.view.ReducedMotion && (p.recent(e.hitTick, 3) || aiming) {
			// A boss is hit many times a second, so its flash is faint.
			fade := 0.4
			if e.kind.isBoss() {
				fade = 0.78
			}
			p.frame.Objects.Add(centered(p.art.flashes[e.kind].Loop(p.tick, each), e.pos).Faded(fade))
		}
	}
	if p.part == partClear && p.clock < wreckTicks {
		k := stages[p.stage()].boss
		p.put(p.art.enemies[k][0], p.boss.wreck, "wreck")
		p.frame.Objects.Add(centered(p.art.flashes[k][0], p.boss.wreck).Faded(1 - float64(p.clock)/wreckTicks))
	}
}

// drawFires shows a boss's damage.
func (p *painter) drawFires(centre fixed.Vec, count int) {
	for i := range count {
		age := (p.blinkTick() + 11*i + 8) % 32
		pos := centre.Add(fixed.Angle(40 + 150*i).Vec(fixed.Of(22))).Add(at(age/2, 0))
		p.frame.Objects.Add(centered(p.art.blast.Once(age+4, 4), pos).Sized(16, 16))
	}
}

// drawCharge marks the lane of a boss's charge, and draws its beam.
func (p *painter) drawCharge() {
	boss := p.bossEnemy()
	if boss == nil {
		return
	}
	c, ticks := p.charging()
	lane := chargeLane(boss, c)
	y := lane.Min.Y.Int()
	length := lane.Max.X.Int()
	thickness := (lane.Max.Y - lane.Min.Y).Int()
	layer := &p.frame.Objects
	switch {
	case c != noCharge && ticks < 0:
		layer.Add(scene.Rect(0, y, length, thickness, crimson[2].Alpha(0.4+0.25*float64(ticks)/telegraphTicks)).Named("danger"))
		for x := -p.blinkTick() * 2 % 12; x < length-8; x += 12 {
			layer.Add(scene.Rect(x, y, 7, 1, amber[3]), scene.Rect(x, y+thickness-1, 7, 1, amber[3]))
		}
		p.label(layer, "! ! !", 40, y+thickness/2-4, 8, amber[3], scene.Center)
	case c == beam:
		for i, color := range [...]scene.Color{palette['m'], enemyShotColor, violet[4], white} {
			inset := 3*i - 1 + p.blinkTick()/3%2*min(i, 1)
			layer.Add(scene.Rect(-bleed, y+inset, length, thickness-2*inset, color).Named("beam"))
		}
	}
}

func (p *painter) drawFighter() {
	f := &p.fighter
	if f.hp == 0 {
		return
	}
	pos := f.pos
	if leaving := p.clock - (endingTicks - 110); p.part == partEnding && leaving > 0 {
		pos = pos.Add(at(leaving*leaving/40, -leaving*leaving/200))
	}
	body := centered(p.art.fighter[1+f.vel.Y.Sign()], pos).Named("player")
	stunned := p.recent(p.fx.hurtTick, invulnerableTicks) && f.invulnerable <= invulnerableTicks
	if stunned && p.blinkTick()/4%2 == 0 {
		body = body.Faded(0.55)
	}
	p.put(p.art.exhaust.Loop(p.blinkTick(), 2), pos.Sub(at(16+int(f.vel.X.Sign()), 0)), "exhaust")
	p.frame.Objects.Add(body)
	if p.recent(p.fx.fireTick, 4) && !p.view.ReducedMotion {
		p.put(p.art.muzzle.Once(p.tick-p.fx.fireTick, 2), pos.Add(at(17, 0)), "muzzle flash")
	}
	if f.invulnerable > 1 && !stunned {
		p.frame.Objects.Add(centered(p.art.bubble.Loop(p.blinkTick(), 4), pos).Faded(1 - float64(f.invulnerable)/60).Named("shield"))
	}
}

// drawEffects draws the effects whose kinds are from first to last, oldest first.
func (p *painter) drawEffects(first, last effectKind) {
	layer := &p.frame.Objects
	for i := range maxEffects {
		m := &p.fx.active[(p.fx.next+i)%maxEffects]
		if m.kind < first || m.kind > last || !p.recent(m.tick, popupTicks) {
			continue
		}
		age := p.tick - m.tick
		play := func(animation sprite.Animation, each int) {
			if age >= len(animation)*each {
				return
			}
			o := animation.Once(age, each).Centered(m.x, m.y).Named("explosion")
			if p.view.ReducedMotion {
				o = animation[len(animation)/2].Centered(m.x, m.y).Faded(float64(age) / float64(len(animation)*each))
			}
			layer.Add(o)
		}
		switch m.kind {
		case effectSpark:
			play(p.art.spark, 2)
		case effectBlast:
			play(p.art.blast, 3)
			p.drawDebris(m, 6, age)
		case effectBigBlast:
			play(p.art.bigBlast, 4)
			p.drawDebris(m, 14, age)
		case effectPoints:
			if age >= 6 {
				p.label(layer, strconv.Itoa(m.value), min(m.x, width-16), m.y-8-age/4, 8, amber[4], scene.Center)
			}
		case effectItem:
			const margin = 32 // half of the longest name
			p.label(layer, p.displayName(itemNames[m.value]), min(max(m.x, margin), width-margin), m.y-16-age/4, 8, jade[4], scene.Center)
		}
	}
}

func (p *painter) drawDebris(m *effect, count, age int) {
	if p.view.ReducedMotion || age > 30 {
		return
	}
	for i := range count {
		sin, cos := math.Sincos(float64(i)*2.4 + float64(m.tick))
		away := (18 + 4*float64(count)*hash01(i, m.tick)) * (1 - math.Pow(0.9, float64(age)))
		size := 2 - age/16
		p.frame.Objects.Add(scene.Rect(m.x+int(away*cos), m.y+int(away*sin), size, size, flame[5-age/8]))
	}
}

// drawTint tints the play area: dark between stages and after death, red at a hit.
func (p *painter) drawTint() {
	color, opacity := ink, 0.0
	switch {
	case p.fighter.hp == 0:
		opacity = 0.5 * float64(p.fighter.dying) / dyingTicks
	case p.part == partClear:
		opacity = 1 - float64(clearTicks-p.clock)/fadeTicks
	case p.clock < fadeTicks && (p.part == partEnding || p.part == partWaves && p.tick > p.clock):
		opacity = 1 - float64(p.clock)/fadeTicks
	case p.recent(p.fx.hurtTick, 10) && !p.view.ReducedMotion:
		color, opacity = crimson[2], 0.03*float64(p.fx.hurtTick+10-p.tick)
	}
	if opacity > 0 {
		p.frame.Foreground.Add(scene.Rect(0, p.top, width, height, color.Alpha(opacity)))
	}
}

func (p *painter) drawBoxes() {
	add := func(b fixed.Box, color scene.Color) {
		size := b.Max.Sub(b.Min)
		p.frame.ToggleWithBias.Add(scene.Rect(b.Min.X.Int(), b.Min.Y.Int(), size.X.Int(), size.Y.Int(), color.Alpha(0.55)).Named("hit box"))
	}
	for _, e := range p.enemies.Items() {
		add(e.box(), crimson[2])
	}
	for _, it := range p.pickups.Items() {
		add(it.box(), amber[3])
	}
	for _, b := range p.bullets.Items() {
		add(b.box(), azure[3])
	}
	for _, s := range p.shots.Items() {
		add(shotBox(&s), crimson[2])
	}
	add(p.fighter.box(), jade[2])
}
