package shooter

import (
	"strings"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

func (p *painter) translate(text string) string { return phrases.In(p.view.Language, text) }

func (p *painter) number(n int) string { return p.frame.Sprintf("%d", n) }

// displayName translates the name of an item or an enemy, in capitals.
func (p *painter) displayName(name string) string { return p.translate(capitals[name]) }

// capitals has the names of the items and the enemies, and warnings the line that announces each stage's boss. They
// are made once, so that drawing does not allocate.
var capitals, warnings = func() (capitals map[string]string, warnings [len(stages)]string) {
	capitals = map[string]string{}
	for _, name := range itemNames {
		capitals[name] = strings.ToUpper(name)
	}
	for i := range kinds {
		capitals[kinds[i].name] = strings.ToUpper(kinds[i].name)
	}
	for i := range stages {
		warnings[i] = "THE " + capitals[kinds[stages[i].boss].name] + " APPROACHES"
	}
	return capitals, warnings
}()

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

// nameLetters is the room for a player's name, in Latin letters.
const nameLetters = 14

// playerName returns what to call a player, cut to fit.
func (p *painter) playerName(player int) string {
	name := p.view.Names[player]
	switch {
	case name != "":
	case p.isViewer(player):
		return p.translate("YOU")
	default:
		return p.frame.Sprintf(p.translate("PLAYER %d"), player+1)
	}
	perLetter := 1
	if hasCJK(name) {
		perLetter = 2
	}
	if letters := []rune(name); len(letters)*perLetter > nameLetters {
		return string(letters[:(nameLetters-1)/perLetter]) + ".."
	}
	return name
}

// isViewer reports whether the screen is that player's alone, in a duel.
func (p *painter) isViewer(player int) bool {
	return p.isDuel() && !p.view.Shared && p.view.Player == player
}

// sides returns the fighters as the HUD shows them from left to right: the viewer's first.
func (p *painter) sides() [maxPlayers]*fighter {
	if p.isViewer(1) {
		return [...]*fighter{&p.fighters[1], &p.fighters[0]}
	}
	return [...]*fighter{&p.fighters[0], &p.fighters[1]}
}

// hudStrip is the height of the HUD over the wide picture.
const hudStrip = 15

func (p *painter) drawHUD() {
	barX, barY := 108, 23
	switch {
	case p.turned:
		p.drawRails()
		barX, barY = (turnedWidth-bossBarLength)/2, width-9 // at the top it would hide the boss
	case p.isDuel():
		p.drawDuelStrip()
	default:
		p.drawStrip()
		barY = 19
	}
	if boss := p.bossEnemy(); boss != nil && p.dying < verdictDelay {
		p.drawBossBar(boss, barX, barY)
	}
}

func (p *painter) drawStrip() {
	layer := &p.frame.Foreground
	f := &p.fighters[0]
	layer.Add(scene.Rect(0, 0, width, hudStrip, ink.Alpha(0.55)))
	p.drawHearts(f, 4, 3, 11, 0)
	p.drawSlots(f, 64, 3, 7, 0)
	if f.weapon != plain {
		color := weaponColors[f.weapon]
		name := p.displayName(itemNames[f.weapon])
		p.label(layer, name, 108, 2, 8, color, scene.Left)
		y := 11
		if hasCJK(name) {
			y += 3 // the bar goes under the taller name
		}
		layer.Add(scene.Rect(108, y, 1+34*f.weaponTicks/weaponTicks, 1, color).Named("weapon time"))
	}
	p.drawScore(f, 170, 3, scene.Left)
}

// drawDuelStrip mirrors the two players about the middle, and names them in the bottom corners.
func (p *painter) drawDuelStrip() {
	layer := &p.frame.Foreground
	layer.Add(scene.Rect(0, 0, width, hudStrip, ink.Alpha(0.7)))
	for side, f := range p.sides() {
		inward, align := 1-2*side, [...]scene.Align{scene.Left, scene.Right}[side]
		// left returns the left end of a thing that is some way from this side's edge.
		left := func(inset, size int) int { return side*(width-size) + inward*inset }
		badge := p.art.liveries[f.player].badge
		layer.Add(badge.At(left(2, 10), 2).Named("badge"), badge.At(left(2, 10), height-13))
		p.drawHearts(f, left(15, 10), 3, 11*inward, 0)
		p.drawSlots(f, left(73, 6), 3, 7*inward, 0)
		p.drawWeapon(f, left(111, 14), 0)
		p.drawScore(f, width/2-4*inward, 3, scene.Right-align)
		p.label(layer, p.playerName(f.player), left(15, 0), height-13, 8, playerColors[f.player][3], align)
	}
	p.drawLead(0, hudStrip, width)
}

// drawRails draws the HUD of the turned picture. The gauges are low down, near the fighter.
func (p *painter) drawRails() {
	const right, bottom = turnedWidth - railWidth, width - 14
	layer := &p.frame.Foreground
	layer.Add(
		scene.Rect(0, 0, railWidth, width, ink), scene.Rect(railWidth-1, 0, 1, width, steel[1]),
		scene.Rect(right, 0, railWidth, width, ink), scene.Rect(right, 0, 1, width, steel[1]))
	if !p.isDuel() {
		f := &p.fighters[0]
		p.drawHearts(f, 2, bottom, 0, -12)
		p.drawSlots(f, right+5, bottom, 0, -12)
		p.drawWeapon(f, right+1, bottom-70)
		p.drawScore(f, railWidth+4, 5, scene.Left)
		p.label(layer, p.stageNumber(), right-4, 5, 8, steel[4], scene.Right)
		return
	}
	for side, f := range p.sides() {
		rail, align := side*(right+1), [...]scene.Align{scene.Left, scene.Right}[side]
		x := railWidth + 4 + side*(height-8)
		badge := p.art.liveries[f.player].badge
		layer.Add(badge.At(rail+2, 6).Named("badge"), badge.At(rail+2, bottom))
		p.drawHearts(f, rail+2, bottom-15, 0, -12)
		p.drawSlots(f, rail+4, bottom-80, 0, -11)
		p.drawWeapon(f, rail, bottom-144)
		p.label(layer, p.playerName(f.player), x, 7, 8, playerColors[f.player][3], align)
		p.drawScore(f, x, 20, align)
	}
	p.drawLead(railWidth, 0, height)
}

func (p *painter) stageNumber() string { return p.frame.Sprintf(p.translate("STAGE %d"), p.round+1) }

func (p *painter) drawHearts(f *fighter, x, y, dx, dy int) {
	p.drawGauge([2]string{"spent heart", "heart"}, p.art.heart, f.hp, maxHealth, x, y, dx, dy)
}

func (p *painter) drawSlots(f *fighter, x, y, dx, dy int) {
	p.drawGauge([2]string{"spent slot", "slot"}, p.art.liveries[f.player].slot, f.bullets.Free(), maxBullets, x, y, dx, dy)
}

// drawGauge draws count sprites from x, y in steps of dx, dy, of which the first are full.
func (p *painter) drawGauge(names [2]string, sprites [2]sprite.Sprite, full, count, x, y, dx, dy int) {
	for i := range count {
		state := 0
		if i < full {
			state = 1
		}
		p.frame.Foreground.Add(sprites[state].At(x+i*dx, y+i*dy).Named(names[state]))
	}
}

var weaponColors = [...]scene.Color{pierce: amber[3], homing: jade[3]}

// drawWeapon shows a weapon as its pick-up, which darkens from the top as it runs out.
func (p *painter) drawWeapon(f *fighter, x, y int) {
	const side = 14
	if f.weapon == plain || f.hp == 0 {
		return
	}
	icon := p.art.items[f.weapon]
	icon.Region = scene.Region{X: icon.X + 1, Y: icon.Y + 1, Width: side, Height: side} // without its outline
	p.frame.Foreground.Add(icon.At(x, y), scene.Rect(x, y, side, side-side*f.weaponTicks/weaponTicks, ink.Alpha(0.7)).Named("weapon time"))
}

// drawScore draws a score that starts or ends at x, and the multiplier beyond it.
func (p *painter) drawScore(f *fighter, x, y int, align scene.Align) {
	layer := &p.frame.Foreground
	p.label(layer, p.frame.Sprintf("%07d", f.score), x, y, 8, white, align)
	if f.multiplier() == 1 {
		return
	}
	beyond := 47
	if align == scene.Right {
		beyond = -beyond
	}
	p.label(layer, p.frame.Sprintf("x%d", f.multiplier()), x+beyond, y, 8, amber[3], align)
}

// drawLead divides a bar between the players by their scores.
func (p *painter) drawLead(x, y, length int) {
	const steadying = 2000 // points, so that the first kill does not take the whole bar
	sides := p.sides()
	share := length * (sides[0].score + steadying) / (sides[0].score + sides[1].score + 2*steadying)
	p.frame.Foreground.Add(
		scene.Rect(x, y, share, 2, playerColors[sides[0].player][2]).Named("lead"),
		scene.Rect(x+share, y, length-share, 2, playerColors[sides[1].player][3]),
		scene.Rect(x+share-1, y, 2, 3, white))
}

const bossBarLength = 168

func (p *painter) drawBossBar(boss *enemy, x, y int) {
	const length = bossBarLength
	layer := &p.frame.Foreground
	filled := min((length*boss.hp+p.boss.maxHP-1)/p.boss.maxHP, length*p.clock/arriveTicks)
	if name := p.displayName(kinds[boss.kind].name); p.turned {
		p.label(layer, name, x+length/2, y-13, 8, crimson[4], scene.Center)
	} else {
		p.label(layer, name, x-5, y-2, 8, crimson[4], scene.Right)
	}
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
