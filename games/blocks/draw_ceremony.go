package blocks

import (
	"math"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
)

// pointDelay is how long the scoreboard shows the old score before the round is added to it.
const pointDelay = 24

// winsShown returns a player's wins, less the last until the scoreboard has awarded it.
func (v *versus) winsShown(player int) int {
	if age, ok := v.sinceKnockout(); ok && age < knockoutTicks+pointDelay && v.survivor() == player {
		return v.wins[player] - 1
	}
	return v.wins[player]
}

// knockoutShake returns how many pixels a well that has just topped out is pushed sideways.
func (v *versus) knockoutShake(player int, view playfield.View) int {
	const length = 24
	age, ok := v.sinceKnockout()
	if !ok || age >= length || !v.toppedOut(player) || view.ReducedMotion {
		return 0
	}
	return int(float64(length-age) / 3 * math.Sin(float64(age)*1.3))
}

// drawAnnouncement draws, in a player's well, whatever the state of the match calls for.
func (v *versus) drawAnnouncement(p *painter, player int) {
	age, knockout := v.sinceKnockout()
	switch {
	case v.decided():
		v.drawVerdict(p, player)
	case knockout && v.toppedOut(player):
		p.knockout(age)
	case knockout:
	case v.countingIn() || v.round == 1 && p.tick == 0:
		v.drawCountIn(p, player)
	case v.round > 1 && p.tick < countInBeat:
		p.wellText(p.translate("GO!"), 8, 64, gold, steady+float64(p.tick)/countInBeat/2)
	default:
		if t, ok := p.progress(suddenDeathStart, 150); ok && t >= 0 && (p.view.Shared || p.view.Player == player) {
			p.wellText(p.translate("SUDDEN DEATH"), 8, 24, danger, t)
		}
	}
}

// drawCountIn names the round. Before the first round the host does the counting, so the game
// only says who is playing, and to how many wins.
func (v *versus) drawCountIn(p *painter, player int) {
	if v.firstTo == 1 {
		p.wellText("VS", 3, 40, gold, steady)
		p.wellName(playerName(p.view, 1-player), 5, 32, playerColors[1-player])
		return
	}
	p.wellText(p.frame.Sprintf(p.translate("ROUND %d"), v.round), 3, 40, white, steady)
	switch {
	case v.atMatchPoint(0) && v.atMatchPoint(1):
		p.wellText(p.translate("FINAL ROUND"), 5, 24, gold, steady)
	case v.atMatchPoint(player):
		p.wellText(p.translate("MATCH POINT"), 5, 24, gold, steady)
	default:
		p.wellText(p.frame.Sprintf(p.translate("FIRST TO %d"), v.firstTo), 5, 24, labelColor, steady)
	}
	if v.countingIn() {
		beatsLeft := (v.intermission + countInBeat - 1) / countInBeat
		age := beatsLeft*countInBeat - v.intermission
		p.wellText(p.number(beatsLeft), 8, 96, p.accent, float64(age)/countInBeat*0.85)
	}
}

// knockout marks a well that topped out age ticks ago.
func (p *painter) knockout(age int) {
	if t := float64(age) / 40; t < 1 && !p.view.ReducedMotion {
		p.out.Add(scene.Rect(p.well, p.top(), width*p.cell, p.rows*p.cell, white.Alpha(0.5*(1-t)*(1-t))))
		for row := 1; row < p.rows; row += 3 {
			p.sparks(row, &p.field.kinds[row], t)
		}
	}
	p.banner(p.translate("K.O."), danger)
}

// drawVerdict draws the last frame of a match.
func (v *versus) drawVerdict(p *painter, player int) {
	score := ""
	if v.firstTo > 1 {
		score = p.frame.Sprintf("%d - %d", v.wins[player], v.wins[1-player])
	}
	switch v.leader() {
	case player:
		p.celebrate(p.translate("WINNER"))
		p.wellName(playerName(p.view, player), 13, 32, white)
		p.wellText(score, 15, 48, p.accent, steady)
	case nobody:
		p.banner(p.translate("DRAW"), white)
	default:
		p.banner(p.translate("K.O."), danger)
	}
}

// drawScoreboard covers the stage between two rounds, with the viewer on the left. The two
// players' halves slide in from the sides.
func (v *versus) drawScoreboard(p *painter) {
	const top, height, slideTicks = 240, 272, 12
	age, ok := v.sinceKnockout()
	age -= knockoutTicks
	if !ok || age < 0 {
		return
	}
	half := p.width / 2
	away := max(1-float64(min(age, scoreboardTicks-age))/slideTicks, 0)
	p.out.Add(scene.Rect(0, 0, 2*half, stageHeight, night.Alpha(0.8*(1-away))))
	caption := p.frame.Sprintf(p.translate("ROUND %d"), v.round)
	if v.survivor() == nobody {
		caption = p.translate("DRAW")
	}
	p.calloutText(caption, half, top-72, 48, white, 0.75+away/4)
	for side := range 2 {
		player := side
		if !p.view.Shared {
			player ^= p.view.Player & 1
		}
		x := side * half
		if !p.view.ReducedMotion {
			x += (2*side - 1) * int(away*away*float64(half))
		}
		v.drawScoreCard(p, player, box{x, top, half, height}, age-pointDelay)
	}
}

// drawScoreCard draws one half of the scoreboard, age ticks after the round was awarded.
func (v *versus) drawScoreCard(p *painter, player int, b box, age int) {
	const flashTicks, pipSize = 20, 24
	accent := playerColors[player]
	fill, ink := night.Mix(accent, 0.2), white
	if age >= 0 && v.survivor() == player {
		fill, ink = accent, night
		if age < flashTicks && !p.view.ReducedMotion {
			fill = fill.Mix(white, 0.6*float64(flashTicks-age)/flashTicks)
		}
	}
	p.out.Add(scene.Rect(b.x, b.y, b.w, b.h, fill), scene.Rect(b.x, b.y, b.w, 8, accent), scene.Rect(b.x, b.y+b.h-8, b.w, 8, accent))
	middle := b.x + b.w/2
	name, font := fitName(playerName(p.view, player), 40, b.w-24)
	p.out.Add(scene.Text(name, middle, b.y+48-font.Size/2, font, ink).Aligned(scene.Center))
	wins := v.winsShown(player)
	font.Size, font.Bold = 112, true
	p.out.Add(scene.Text(p.number(wins), middle, b.y+80, font, ink).Aligned(scene.Center))
	p.pips(middle-pipsWidth(v.firstTo, pipSize)/2, b.y+220, pipSize, wins, v.firstTo, night, white)
	if age >= 0 && v.atMatchPoint(player) {
		p.calloutText(p.translate("MATCH POINT"), middle, b.y+b.h+24, fitFontSize(p.translate("MATCH POINT"), 32, b.w-32), gold, steady)
	}
}
