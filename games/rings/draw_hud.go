package rings

import (
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/scene"
)

func (p *painter) translate(text string) string { return phrases.In(p.view.Language, text) }

func (p *painter) number(n int) string { return p.frame.Sprintf("%d", n) }

func (p *painter) title() string {
	if p.generator != nil {
		return p.frame.Sprintf(p.translate("LEVEL %d"), p.generator.number)
	}
	return p.translate(p.level.name)
}

// hudBottom is the first row below the counters.
const hudBottom = 28

// label writes text on a dark panel.
func (p *painter) label(text string, x, y, size int, color scene.Color, align scene.Align) {
	font := scene.Font{Size: size, Family: scene.PixelFamily, Bold: true}
	// Chinese needs a larger size than Latin capitals, sits lower, and is illegible in small
	// bold type.
	if strings.ContainsFunc(text, func(r rune) bool { return r >= '\u3000' }) {
		font.Size = size + 4
		font.Bold = size > 8
		y -= 2 + (size+8)/16
	}
	p.frame.Foreground.Add(scene.Text(text, x, y, font, color).Aligned(align))
}

func (p *painter) counters() {
	out := &p.frame.Foreground
	right := 185
	if p.walking { // it has no lives to lose
		right = 125
	}
	out.Add(scene.Rect(4, 4, right+1, 22, ink.Alpha(0.72)), p.art.entities[ring][0].At(8, 8))
	color := gold
	if p.rings == 0 && !p.walking {
		color = pink
	}
	p.label(p.number(p.rings), 24, 6, 16, color, scene.Left)
	if !p.walking {
		out.Add(p.art.runner.face.At(72, 8))
		p.label(p.number(p.lives), 87, 6, 16, white, scene.Left)
	}
	p.label(p.frame.Sprintf(p.translate("%d:%02d.%d"), p.time/tickRate/60, p.time/tickRate%60, p.time%tickRate/6), right, 6, 8, white, scene.Right)
	p.label(p.number(p.score), right, 15, 8, gold, scene.Right)
}

func (p *painter) hud() {
	const titleTicks = 130
	out := &p.frame.Foreground
	width := p.window.Dx()
	if p.status == playfield.Over {
		p.defeat()
	}
	p.counters()
	switch {
	case p.status == playfield.Over:
	case p.phase == tallying && p.phaseTicks >= tallyTicks:
		p.ending(p.phaseTicks - tallyTicks)
	case p.status == playfield.Won:
		p.confetti()
		p.tally("GOAL!", 1)
	case p.phase == tallying:
		p.tally("ACT CLEAR!", float64(p.phaseTicks)/14)
		if !p.lastAct() {
			p.fadeOut(p.phaseTicks - (tallyTicks - 20))
		}
	case p.phase == dying && p.lives > 1:
		p.fadeOut(p.phaseTicks - (dyingTicks - 20))
	case p.phase == playing && p.fx.hintTicks > 0:
		out.Add(scene.Rect(0, 29, width, 16, ink.Alpha(0.7)))
		p.label(p.translate("Need speed? Hold down, tap jump, let go."), width/2, 33, 8, white, scene.Center)
	case p.phase == playing && p.time < titleTicks && p.walking: // a band would hide a part of a maze
		out.Add(scene.Rect(134, 4, width-138, 22, ink.Alpha(0.72)))
		p.label(p.title(), (width+130)/2, 11, 8, white, scene.Center)
	case p.phase == playing && p.time < titleTicks:
		slide := 0
		if !p.view.ReducedMotion {
			slide = (max(16-p.time, 0) - max(p.time+16-titleTicks, 0)) * width / 16
		}
		out.Add(scene.Rect(slide, 42, width, 28, ink.Alpha(0.7)), scene.Rect(slide, 70, width, 2, gold))
		p.label(p.title(), width/2+slide, 48, 16, white, scene.Center)
	}
}

// tally shows a title and the bonuses on a band that fades in as shown goes from 0 to 1. The
// band keeps clear of a player who has stopped for good.
func (p *painter) tally(title string, shown float64) {
	const height = 52
	width, top := p.window.Dx(), hudBottom+4
	if y := p.position().Y.Int() - p.window.Min.Y; y < top+height+poseSize/2 && (p.walking || p.status == playfield.Won) {
		top = min(y+poseSize/2, p.window.Dy()-height-cellSize)
	}
	p.frame.Foreground.Add(scene.Rect(0, top, width, height, ink.Alpha(0.72*min(shown, 1))), scene.Rect(0, top+height, width, 2, gold.Alpha(shown)))
	p.label(p.translate(title), width/2, top+6, 24, gold, scene.Center)
	p.label(p.frame.Sprintf(p.translate("TIME +%d     RINGS +%d"), p.fx.timeBonus, p.fx.ringBonus), width/2, top+38, 8, white, scene.Center)
}

// confetti hangs in the air round the player, for the last frame of a win.
func (p *painter) confetti() {
	random := playfield.NewRand(0)
	centre := p.position()
	for i := range 48 {
		at := centre.Add(fixed.Angle(random.Between(120, 264)).Vec(fixed.Of(random.Between(26, 84))))
		p.frame.Objects.Add(scene.Rect(at.X.Int(), at.Y.Int(), 2+i%2, 3-i%2, festive[i/2%len(festive)]))
	}
}

// defeat is the last frame of a loss: the hare sits in a pool of light, over the dimmed level.
func (p *painter) defeat() {
	const zoom = 2
	middle := p.window.Size().Div(2)
	title := "GAME OVER"
	if p.time == p.timeLimit {
		title = "TIME UP"
	}
	hare := p.art.runner.slump
	p.frame.Foreground.Add(
		scene.Rect(0, 0, p.window.Dx(), p.window.Dy(), ink.Alpha(0.72)),
		scene.Circle(middle.X, middle.Y+24, 46, white.Alpha(0.14)),
		hare.Centered(middle.X, middle.Y+10).Sized(zoom*hare.Width, zoom*hare.Height))
	p.label(p.translate(title), middle.X, middle.Y-62, 24, pink, scene.Center)
}

var festive = [...]scene.Color{gold, pink, palette['c'], palette['g']}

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
		color := festive[rocket%len(festive)].Alpha(2 - 2*float64(age)/lasts)
		for i := range 2 * sparks {
			at := fixed.Angle(i * 128 / sparks).Vec(fixed.Of((20 + 22*(i%2)) * age / (age + 10)))
			out.Add(scene.Rect(x+at.X.Int(), y+at.Y.Int()+age*age/250, 2, 2, color))
		}
	}
	out.Add(scene.Rect(0, 36, width, 44, ink.Alpha(0.6)))
	p.label(p.translate("HOME BY MOONLIGHT"), width/2, 42, 16, gold, scene.Center)
	p.label(p.translate("Downs, canyon and glacier: you ran them all."), width/2, 65, 8, white, scene.Center)
}
