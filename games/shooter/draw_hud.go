package shooter

import (
	"fmt"
	"strings"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

func (p *painter) translate(text string) string { return phrases.In(p.view.Language, text) }

// displayName translates the name of an item or an enemy, in capitals.
func (p *painter) displayName(name string) string { return p.translate(strings.ToUpper(name)) }

// minCJKSize is the smallest size at which Chinese can be read.
const minCJKSize = 12

func hasCJK(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= '\u3000' })
}

// label adds text with a shadow, so that it reads over any scenery.
func (p *painter) label(layer *scene.Layer, text string, x, y, size int, color scene.Color, align scene.Align) {
	font := scene.PixelFont(size)
	shadow := size / 8
	if hasCJK(text) { // enlarge it about its centre, and raise it, since it sits lower than capitals
		font.Size = max(size, minCJKSize)
		shadow = 1
		y -= (font.Size-size)/2 + 1
	}
	layer.Add(scene.Text(text, x+shadow, y+shadow, font, ink).Aligned(align), scene.Text(text, x, y, font, color).Aligned(align))
}

// hudLayout places the HUD. In landscape it stays to the left of the page's own buttons.
type hudLayout struct {
	scale                        int
	hearts, slots, weapon, score [2]int
	bar                          [2]int // the boss's health
}

var (
	wideHUD = hudLayout{1, [2]int{4, 3}, [2]int{64, 3}, [2]int{108, 2}, [2]int{170, 3}, [2]int{108, 19}}
	tallHUD = hudLayout{2, [2]int{8, 8}, [2]int{8, 36}, [2]int{102, 34}, [2]int{254, 8}, [2]int{108, 68}}
)

// hudStrip is the height of the HUD when it lies over the play area.
const hudStrip = 15

func (p *painter) drawHUD() {
	layer := &p.frame.Foreground
	l := &wideHUD
	f := &p.fighter
	if p.view.Portrait {
		l = &tallHUD
		layer.Add(scene.Rect(0, 0, width, p.top, ink), scene.Rect(0, p.top-2, width, 2, steel[1]))
		p.label(layer, fmt.Sprintf(p.translate("STAGE %d"), p.round+1), l.score[0], l.slots[1], 16, steel[3], scene.Left)
	} else {
		layer.Add(scene.Rect(0, 0, width, hudStrip, ink.Alpha(0.55)))
	}
	size := 8 * l.scale
	gauge := func(name string, sprites [2]sprite.Sprite, place [2]int, full, count int) {
		for i := range count {
			s, state := sprites[0], "spent "
			if i < full {
				s, state = sprites[1], ""
			}
			layer.Add(s.At(place[0]+i*(s.Width+1)*l.scale, place[1]).Sized(s.Width*l.scale, s.Height*l.scale).Named(state + name))
		}
	}
	gauge("heart", p.art.heart, l.hearts, f.hp, maxHealth)
	gauge("slot", p.art.slot, l.slots, p.bullets.Free(), maxBullets)

	if f.weapon != plain {
		x, y := l.weapon[0], l.weapon[1]
		color := [...]scene.Color{pierce: amber[3], homing: jade[3]}[f.weapon]
		name := p.displayName(itemNames[f.weapon])
		p.label(layer, name, x, y, size, color, scene.Left)
		if hasCJK(name) && size < minCJKSize {
			y += 3 // the bar goes under the taller name
		}
		layer.Add(scene.Rect(x, y+9*l.scale, 1+34*l.scale*f.weaponTicks/weaponTicks, l.scale, color).Named("weapon time"))
	}
	p.label(layer, fmt.Sprintf("%07d", p.score), l.score[0], l.score[1], size, white, scene.Left)
	if p.multiplier() > 1 {
		p.label(layer, fmt.Sprint("x", p.multiplier()), l.score[0]+47*l.scale, l.score[1], size, amber[3], scene.Left)
	}
	if boss := p.bossEnemy(); boss != nil {
		p.drawBossBar(boss, l.bar[0], l.bar[1])
	}
}

func (p *painter) drawBossBar(boss *enemy, x, y int) {
	const length = 168
	layer := &p.frame.Foreground
	filled := min((length*boss.hp+p.boss.maxHP-1)/p.boss.maxHP, length*p.clock/arriveTicks)
	p.label(layer, p.displayName(kinds[boss.kind].name), x-5, y-2, 8, crimson[4], scene.Right)
	layer.Add(
		scene.Rect(x-1, y-1, length+2, 7, ink),
		scene.Rect(x, y, length, 5, steel[0]),
		scene.Rect(x, y, filled, 5, crimson[2]).Named("boss health"),
		scene.Rect(x, y, filled, 1, crimson[4]),
		scene.Rect(x, y+4, filled, 1, crimson[1]))
	for i := 1; i < phaseCount; i++ {
		layer.Add(scene.Rect(x+length*i/phaseCount, y, 1, 5, ink))
	}
}

func (p *painter) drawBanner() {
	switch {
	case p.fighter.hp == 0:
		p.banner(p.fighter.dying-30, dyingTicks, crimson, p.translate("SHOT DOWN"), p.translate(stages[p.stage()].name))
	case p.part == partWaves:
		p.banner(p.clock-10, 130, azure, p.translate(stages[p.stage()].name), fmt.Sprintf(p.translate("STAGE %d"), p.round+1))
	case p.part == partWarning:
		p.banner(p.clock, warningTicks, crimson, p.translate("WARNING"), p.translate("THE "+strings.ToUpper(kinds[stages[p.stage()].boss].name)+" APPROACHES"))
	case p.part == partClear:
		p.banner(p.clock-wreckTicks-30, clearTicks-wreckTicks-50, amber, p.translate("STAGE CLEAR"), fmt.Sprintf(p.translate("HEALTH BONUS %d"), p.fx.bonus))
	case p.part == partEnding:
		p.drawEnding()
	}
}

// banner draws a band across the play area, which opens at age 0 and has closed by age life.
func (p *painter) banner(age, life int, r ramp, title, detail string) {
	const centre, fullHalfHeight = 66, 22
	halfHeight := min(2*age, 2*(life-age), fullHalfHeight)
	if halfHeight <= 0 {
		return
	}
	layer := &p.frame.Foreground
	y := p.top + centre
	layer.Add(scene.Rect(0, y-halfHeight, width, 2*halfHeight, r[0].Mix(ink, 0.5).Alpha(0.72)).Named("banner"))
	for x := -p.blinkTick() % 24; x < width; x += 24 {
		layer.Add(scene.Rect(x, y-halfHeight-2, 18, 2, r[2]), scene.Rect(width-18-x, y+halfHeight, 18, 2, r[2]))
	}
	if halfHeight == fullHalfHeight {
		p.label(layer, title, width/2, y-17, 16, r[4], scene.Center)
		p.label(layer, detail, width/2, y+6, 8, r[3], scene.Center)
	}
}

func (p *painter) drawEnding() {
	layer := &p.frame.Foreground
	top := max(p.top, hudStrip) // of the band, which hangs from the HUD
	layer.Add(scene.Rect(0, top, width, p.top+91-top, azure[0].Alpha(min(float64(p.clock)/fadeTicks, 1)*0.7)))
	for i, line := range [...]string{"The Overseer is dark. The Foundry is cold.", "Morning comes back to the coast.", "Five bullets were enough."} {
		if p.clock > 110+i*90 {
			p.label(layer, p.translate(line), width/2, p.top+46+14*i, 8, white, scene.Center)
		}
	}
	if p.clock > fadeTicks {
		p.label(layer, p.translate("MISSION COMPLETE"), width/2, p.top+22, 16, amber[3], scene.Center)
	}
}
