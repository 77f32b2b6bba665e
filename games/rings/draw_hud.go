package rings

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/scene"
)

func (p *painter) translate(text string) string { return phrases.In(p.view.Language, text) }

// label writes outlined text over the picture.
func (p *painter) label(text string, x, y, size int, color scene.Color, align scene.Align) {
	font := scene.Font{Size: size, Family: scene.PixelFamily, Bold: true}
	shadow := size / 8
	// Chinese needs a larger size than Latin capitals, sits lower, and is illegible in small
	// bold type.
	if strings.ContainsFunc(text, func(r rune) bool { return r >= '\u3000' }) {
		font.Size = size + 4
		font.Bold = size > 8
		shadow = max(size/12, 1)
		y -= 2 + (size+8)/16
	}
	p.frame.Foreground.Add(scene.Text(text, x+shadow, y+shadow, font, ink).Aligned(align), scene.Text(text, x, y, font, color).Aligned(align))
}

func (p *painter) hud() {
	out := &p.frame.Foreground
	width := p.window.Dx()
	out.Add(scene.Rect(4, 4, 186, 22, ink.Alpha(0.55)), p.art.entities[ring][0].At(8, 8), p.art.runner.face.At(72, 8))
	color := gold
	if p.rings == 0 && !p.walking {
		color = pink
	}
	p.label(strconv.Itoa(p.rings), 24, 6, 16, color, scene.Left)
	p.label(strconv.Itoa(p.lives), 87, 6, 16, white, scene.Left)
	p.label(fmt.Sprintf(p.translate("%d:%02d.%d"), p.time/tickRate/60, p.time/tickRate%60, p.time%tickRate/6), 185, 6, 8, white, scene.Right)
	p.label(strconv.Itoa(p.score), 185, 15, 8, gold, scene.Right)

	switch {
	case p.phase == tallying && p.phaseTicks >= tallyTicks:
		p.ending(p.phaseTicks - tallyTicks)
	case p.status == playfield.Over && p.time == timeLimit:
		p.label(p.translate("TIME UP"), width/2, 50, 24, pink, scene.Center)
	case p.status == playfield.Over:
		p.label(p.translate("GAME OVER"), width/2, 50, 24, pink, scene.Center)
	case p.status == playfield.Won:
		p.label(p.translate("GOAL!"), width/2, 50, 24, gold, scene.Center)
	case p.phase == tallying:
		out.Add(scene.Rect(0, 40, width, 64, ink.Alpha(min(float64(p.phaseTicks)/20, 0.7))))
		p.label(p.translate("ACT CLEAR!"), width/2, 50, 24, gold, scene.Center)
		p.label(fmt.Sprintf(p.translate("TIME +%d     RINGS +%d"), p.fx.timeBonus, p.fx.ringBonus), width/2, 86, 8, white, scene.Center)
		if !p.lastAct() {
			p.fadeOut(p.phaseTicks - (tallyTicks - 20))
		}
	case p.phase == dying && p.lives > 1:
		p.fadeOut(p.phaseTicks - (dyingTicks - 20))
	case p.phase == playing && p.fx.hintTicks > 0:
		out.Add(scene.Rect(0, 29, width, 16, ink.Alpha(0.7)))
		p.label(p.translate("Need speed? Hold down, tap jump, let go."), width/2, 33, 8, white, scene.Center)
	case p.phase == playing && p.time < 130:
		slide := 0
		if !p.view.ReducedMotion {
			slide = (max(16-p.time, 0) - max(p.time-114, 0)) * width / 16
		}
		out.Add(scene.Rect(slide, 42, width, 28, ink.Alpha(0.7)), scene.Rect(slide, 70, width, 2, gold))
		p.label(p.translate(strings.ToUpper(p.level.name)), width/2+slide, 48, 16, white, scene.Center)
	}
}

// fadeOut fades to dark as ticks goes from 0 to 20.
func (p *painter) fadeOut(ticks int) {
	if ticks > 0 {
		p.frame.Foreground.Add(scene.Rect(0, 0, p.window.Dx(), p.window.Dy(), ink.Alpha(float64(ticks)/20)))
	}
}

// ending draws the fireworks and the closing text at the last goal.
func (p *painter) ending(ticks int) {
	const each, lasts, sparks = 22, 70, 16
	out := &p.frame.Foreground
	width := p.window.Dx()
	for rocket := max(ticks-lasts+each, 0) / each; rocket*each <= ticks && !p.view.ReducedMotion; rocket++ {
		random := playfield.NewRand(uint64(rocket))
		age := ticks - rocket*each
		x, y := random.Between(20, width-20), random.Between(40, p.window.Dy()/2)
		color := [...]scene.Color{gold, pink, palette['c'], palette['g']}[rocket%4].Alpha(2 - 2*float64(age)/lasts)
		for i := range 2 * sparks {
			at := fixed.Angle(i * 128 / sparks).Vec(fixed.Of((20 + 22*(i%2)) * age / (age + 10)))
			out.Add(scene.Rect(x+at.X.Int(), y+at.Y.Int()+age*age/250, 2, 2, color))
		}
	}
	out.Add(scene.Rect(0, 36, width, 44, ink.Alpha(0.6)))
	p.label(p.translate("HOME BY MOONLIGHT"), width/2, 42, 16, gold, scene.Center)
	p.label(p.translate("Downs, canyon and glacier: you ran them all."), width/2, 65, 8, white, scene.Center)
}
