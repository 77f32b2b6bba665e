package shooter

import (
	"math"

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
	projection
	art   *artwork
	frame *scene.Frame
	view  playfield.View
}

func (g *game) Stage(view playfield.View) scene.Stage {
	p := projectionFor(view)
	return scene.Stage{
		Width: p.stageWidth, Height: p.stageHeight, Color: ink, Turned: p.turned, PixelArt: true,
		Images: []scene.Asset{art().image, p.scenery().image}, Sounds: soundAssets(), Music: musicAssets(),
	}
}

func (g *game) Draw(frame *scene.Frame, view playfield.View) {
	p := painter{game: g, projection: projectionFor(view), art: art(), frame: frame, view: view}
	frame.Music = g.music()
	frame.Scroll(p.shake())
	p.drawScenery()
	p.drawCharge()
	p.drawEnemies()
	for _, it := range g.pickups.Items() {
		bob := fixed.Angle(g.tick*5).Sin() * 2
		frame.Objects.Add(p.upright(p.art.items[it.item], it.pos.Add(fixed.Vec{Y: bob})).Named(itemNames[it.item]))
	}
	// The viewer's fighter goes over the rival's.
	sides := p.sides()
	for i := g.players - 1; i >= 0; i-- {
		p.drawBullets(sides[i])
		p.drawFighter(sides[i])
	}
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

func (p *painter) put(s sprite.Sprite, pos fixed.Vec, name string) {
	p.frame.Objects.Add(p.centered(s, pos).Named(name))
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
	place := p.stage()
	if p.part == partEnding {
		place = len(stages)
	}
	scroll := p.tick
	if boost := p.clock - wreckTicks; p.part == partClear && boost > 0 && !p.view.ReducedMotion {
		scroll += boost * boost / 50
	}
	strips := p.scenery().places[place]
	if p.turned {
		for _, s := range strips {
			for y := scroll*s.speed/16%width - 2*width; y < width+bleed; y += width {
				if y+width > -bleed {
					p.frame.Background.Add(s.sprite.At(railWidth+s.y, y))
				}
			}
		}
		return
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
			p.put(p.art.pupil, e.pos.Add(p.target().pos.Sub(e.pos).Angle().Vec(fixed.Of(7))), "eye")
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
			p.frame.Objects.Add(p.centered(p.art.flashes[e.kind].Loop(p.tick, each), e.pos).Faded(fade))
		}
	}
	if p.part == partClear && p.clock < wreckTicks {
		k := stages[p.stage()].boss
		p.put(p.art.enemies[k][0], p.boss.wreck, "wreck")
		p.frame.Objects.Add(p.centered(p.art.flashes[k][0], p.boss.wreck).Faded(1 - float64(p.clock)/wreckTicks))
	}
}

// drawFires shows a boss's damage.
func (p *painter) drawFires(centre fixed.Vec, count int) {
	for i := range count {
		age := (p.blinkTick() + 11*i + 8) % 32
		pos := centre.Add(fixed.Angle(40 + 150*i).Vec(fixed.Of(22))).Add(at(age/2, 0))
		p.frame.Objects.Add(p.upright(p.art.blast.Once(age+4, 4), pos).Sized(16, 16))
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
		layer.Add(p.rect(0, y, length, thickness, crimson[2].Alpha(0.4+0.25*float64(ticks)/telegraphTicks)).Named("danger"))
		for x := -p.blinkTick() * 2 % 12; x < length-8; x += 12 {
			layer.Add(p.rect(x, y, 7, 1, amber[3]), p.rect(x, y+thickness-1, 7, 1, amber[3]))
		}
		markX, markY := p.point(40, y+thickness/2)
		p.label(layer, "! ! !", markX, markY-4, 8, amber[3], scene.Center)
	case c == beam:
		for i, color := range [...]scene.Color{palette['m'], enemyShotColor, violet[4], white} {
			inset := 3*i - 1 + p.blinkTick()/3%2*min(i, 1)
			layer.Add(p.rect(-bleed, y+inset, length, thickness-2*inset, color).Named("beam"))
		}
	}
}

func (p *painter) drawBullets(f *fighter) {
	sprites, name := &p.art.bullets, "bullet"
	if l := &p.art.liveries[f.player]; p.isDuel() && p.view.ColorBlind {
		sprites = &l.banded
	} else if p.isDuel() {
		sprites = &l.bullets
	}
	fade := 0.0
	if !p.concerns(p.view, f.player) {
		fade, name = 0.4, "rival's bullet"
	}
	for _, b := range f.bullets.Items() {
		o := p.centered(sprites[b.weapon], b.pos)
		p.frame.Objects.Add(o.Pivoted(o.Angle - b.vel.Angle().Radians()).Faded(fade).Named(name))
	}
}

func (p *painter) drawFighter(f *fighter) {
	if f.hp == 0 {
		return
	}
	pos := f.pos
	if leaving := p.clock - (verdictClock - 110); p.isDuel() && p.part == partEnding && leaving > 0 {
		pos.X += fixed.Of(leaving * leaving / 40) // out of the verdict's way
	}
	l := &p.art.liveries[f.player]
	sprites, name := &l.side, "player"
	if p.turned {
		sprites = &l.above
	}
	if !p.concerns(p.view, f.player) {
		name = "rival"
	}
	body := p.centered(sprites[1+f.vel.Y.Sign()], pos).Named(name)
	stunned := p.recent(f.log.hurtTick, invulnerableTicks) && f.invulnerable <= invulnerableTicks
	if stunned && p.blinkTick()/4%2 == 0 {
		body = body.Faded(0.55)
	}
	p.put(p.art.exhaust.Loop(p.blinkTick(), 2), pos.Sub(at(16+int(f.vel.X.Sign()), 0)), "exhaust")
	p.frame.Objects.Add(body)
	if p.recent(f.log.fireTick, 4) && !p.view.ReducedMotion {
		p.put(p.art.muzzle.Once(p.tick-f.log.fireTick, 2), pos.Add(at(17, 0)), "muzzle flash")
	}
	if f.invulnerable > 1 && !stunned {
		p.frame.Objects.Add(p.centered(p.art.bubble.Loop(p.blinkTick(), 4), pos).Faded(1 - float64(f.invulnerable)/60).Named("shield"))
	}
	if p.isDuel() {
		p.drawTag(f, pos)
	}
}

// drawTag marks a fighter with its number, and at the start of a stage shows the viewer theirs.
func (p *painter) drawTag(f *fighter, pos fixed.Vec) {
	const pointingTicks = 180
	behind := at(-22, 10)
	if p.turned {
		behind = at(-8, 17)
	}
	if f.player == p.duel.upper {
		behind.Y = -behind.Y // so that both show when the fighters overlap
	}
	p.frame.Objects.Add(p.upright(p.art.liveries[f.player].badge, pos.Add(behind)).Named("tag"))
	if p.isViewer(f.player) && p.part == partWaves && p.clock < pointingTicks {
		p.popup(p.translate("YOU"), pos.X.Int()+34, pos.Y.Int(), 4, 16, white)
	}
}

// popup centres text some way above a place in the play area, but at least margin from its sides.
func (p *painter) popup(text string, x, y, above, margin int, color scene.Color) {
	x, y = p.point(x, y)
	y -= above
	if p.turned {
		margin = max(margin, 16) + railWidth
		y = min(max(y, 34), p.stageHeight-36) // clear of the scores and the boss's name
	}
	p.label(&p.frame.Objects, text, min(max(x, margin), p.stageWidth-margin), y, 8, color, scene.Center)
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
			o := p.upright(animation.Once(age, each), at(m.x, m.y)).Named("explosion")
			if p.view.ReducedMotion {
				o = p.upright(animation[len(animation)/2], at(m.x, m.y)).Faded(float64(age) / float64(len(animation)*each))
			}
			layer.Add(o)
		}
		tint := func(alone scene.Color) scene.Color {
			if p.isDuel() {
				return playerColors[m.player][3]
			}
			return alone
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
				// A shared kill has two popups, so each player's has its own height.
				p.popup(p.number(m.value), min(m.x, width-16), m.y, 8+10*int(m.player)+age/4, 0, tint(amber[4]))
			}
		case effectItem:
			const margin = 32 // half of the longest name
			p.popup(p.displayName(itemNames[m.value]), m.x, m.y, 16+age/4, margin, tint(jade[4]))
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
		p.frame.Objects.Add(p.rect(m.x+int(away*cos), m.y+int(away*sin), size, size, flame[5-age/8]))
	}
}

// drawTint tints the play area: dark between stages and after death, red at a hit.
func (p *painter) drawTint() {
	color, opacity := ink, 0.0
	hurtTick := 0
	for i := range p.players {
		if p.concerns(p.view, i) {
			hurtTick = max(hurtTick, p.fighters[i].log.hurtTick)
		}
	}
	switch {
	case p.flying() == 0:
		opacity = 0.5 * float64(p.dying) / dyingTicks
	case p.part == partClear:
		opacity = 1 - float64(clearTicks-p.clock)/fadeTicks
	case p.clock < fadeTicks && (p.part == partEnding || p.part == partWaves && p.tick > p.clock):
		opacity = 1 - float64(p.clock)/fadeTicks
	case p.recent(hurtTick, 10) && !p.view.ReducedMotion:
		color, opacity = crimson[2], 0.03*float64(hurtTick+10-p.tick)
	}
	if opacity > 0 {
		p.frame.Foreground.Add(scene.Rect(0, 0, p.stageWidth, p.stageHeight, color.Alpha(opacity)))
	}
}

func (p *painter) drawBoxes() {
	add := func(b fixed.Box, color scene.Color) {
		size := b.Max.Sub(b.Min)
		p.frame.ToggleWithBias.Add(p.rect(b.Min.X.Int(), b.Min.Y.Int(), size.X.Int(), size.Y.Int(), color.Alpha(0.55)).Named("hit box"))
	}
	for _, e := range p.enemies.Items() {
		add(e.box(), crimson[2])
	}
	for _, it := range p.pickups.Items() {
		add(it.box(), amber[3])
	}
	for _, s := range p.shots.Items() {
		add(shotBox(&s), crimson[2])
	}
	for i := range p.players {
		f := &p.fighters[i]
		for _, b := range f.bullets.Items() {
			add(b.box(), azure[3])
		}
		add(f.box(), jade[2])
	}
}
