package shooter

import (
	"github.com/playfield/playfield/scene"
)

const (
	verdictDelay = 30  // ticks from the last fighter's fall to the verdict
	verdictClock = 400 // of the ending, at which the verdict replaces its story in a duel
	noticeTicks  = 150 // for which a duel says that a fighter is out
	forever      = 1 << 20
)

func (p *painter) drawBanner() {
	stageName := p.translate(stages[p.stage()].name)
	switch {
	case p.flying() == 0 && p.isDuel():
		p.drawVerdict(p.dying - verdictDelay)
	case p.flying() == 0:
		p.drawDefeat(p.dying-verdictDelay, stageName)
	case p.part == partWaves:
		p.banner(p.clock-10, 130, azure, stageName, p.stageNumber())
	case p.part == partWarning:
		p.banner(p.clock, warningTicks, crimson, p.translate("WARNING"), p.translate(warnings[p.stage()]))
	case p.part == partClear:
		p.drawClear(p.clock - wreckTicks - 30)
	case p.isDuel() && p.part == partEnding && p.clock >= verdictClock:
		p.drawVerdict(p.clock - verdictClock)
	case p.part == partEnding:
		p.drawEnding()
	}
	p.drawOutNotice()
}

// bannerTop is the top of an open band.
func (p *painter) bannerTop() int {
	if p.turned {
		return 96
	}
	return 44
}

// band draws a band across the stage, which opens at age 0 and has closed by age life. Once it is
// fully open, band adds the title and reports true.
func (p *painter) band(age, life, fullHeight int, r ramp, title string) bool {
	halfHeight := min(2*age, 2*(life-age), fullHeight/2)
	if halfHeight <= 0 {
		return false
	}
	layer := &p.frame.Foreground
	y := p.bannerTop() + fullHeight/2
	layer.Add(scene.Rect(0, y-halfHeight, p.stageWidth, 2*halfHeight, r[0].Mix(ink, 0.5).Alpha(0.72)).Named("banner"))
	for x := -p.blinkTick() % 24; x < p.stageWidth; x += 24 {
		layer.Add(scene.Rect(x, y-halfHeight-2, 18, 2, r[2]), scene.Rect(p.stageWidth-18-x, y+halfHeight, 18, 2, r[2]))
	}
	if halfHeight < fullHeight/2 {
		return false
	}
	p.line(title, 5, 16, r[4])
	return true
}

// line centres text in the band, y pixels from its top.
func (p *painter) line(text string, y, size int, color scene.Color) {
	p.label(&p.frame.Foreground, text, p.stageWidth/2, p.bannerTop()+y, size, color, scene.Center)
}

func (p *painter) banner(age, life int, r ramp, title, detail string) {
	open := p.band(age, life, 44, r, title)
	if open {
		p.line(detail, 28, 8, r[3])
	}
}

func (p *painter) drawClear(age int) {
	open := p.band(age, clearTicks-wreckTicks-50, 30+14*p.players, amber, p.translate("STAGE CLEAR"))
	if !open {
		return
	}
	sides := p.sides()
	for i, f := range sides[:p.players] {
		color := amber[3]
		if p.isDuel() {
			color = playerColors[f.player][3]
			p.frame.Foreground.Add(p.art.liveries[f.player].badge.At(p.stageWidth/2-72, p.bannerTop()+28+14*i))
		}
		p.line(p.frame.Sprintf(p.translate("HEALTH BONUS %d"), f.log.bonus), 28+14*i, 8, color)
	}
}

// drawOutNotice explains what becomes of a fighter that is shot down while its rival flies on.
func (p *painter) drawOutNotice() {
	if !p.isDuel() || p.flying() != 1 || p.part == partEnding {
		return
	}
	f := p.rival(p.target())
	if !p.isViewer(f.player) && !p.recent(f.log.hurtTick, noticeTicks) {
		return
	}
	text := p.translate("Back in the next stage")
	if p.round == len(stages)-1 {
		text = p.translate("Out, but the score stands")
	}
	layer := &p.frame.Foreground
	x, y := p.stageWidth/2, p.stageHeight-42
	layer.Add(p.art.liveries[f.player].badge.Centered(x, y-9))
	p.label(layer, text, x, y, 8, playerColors[f.player][3], scene.Center)
}

// drawDefeat is the last picture of a lost game for one: the score, and how far the fighter came.
func (p *painter) drawDefeat(age int, stageName string) {
	const span = 64 // of each stage on the route
	open := p.band(age, forever, 112, crimson, p.translate("SHOT DOWN"))
	if !open {
		return
	}
	p.line(stageName, 28, 8, crimson[3])
	p.line(p.number(p.fighters[0].score), 86, 16, white)

	layer := &p.frame.Foreground
	x, y := (p.stageWidth-span*len(stages))/2-4, p.bannerTop()+62
	flown := span*p.stage() + (span-26)*p.launched/len(stages[p.stage()].waves)
	layer.Add(scene.Rect(x, y-1, span*len(stages), 2, steel[1]), scene.Rect(x, y-1, flown, 2, azure[3]).Named("route"))
	for i := range stages {
		s := p.art.enemies[stages[i].boss][0]
		boss := s.Centered(x+span*(i+1), y).Sized(s.Width/4, s.Height/4)
		if i < p.stage() {
			boss = boss.Faded(0.65)
		}
		layer.Add(boss)
	}
	layer.Add(p.art.liveries[0].side[1].Centered(x+flown, y))
}

// drawVerdict is the last picture of a duel: who won, and both scores.
func (p *painter) drawVerdict(age int) {
	winner := p.leader()
	r, title := steel, p.translate("DRAW")
	switch {
	case winner == nobody:
	case p.view.Shared:
		r, title = playerColors[winner], p.frame.Sprintf(p.translate("PLAYER %d WINS"), winner+1)
	case p.isViewer(winner):
		r, title = jade, p.translate("YOU WIN")
	default:
		r, title = crimson, p.translate("YOU LOSE")
	}
	open := p.band(age, forever, 100, r, title)
	if !open {
		return
	}
	layer := &p.frame.Foreground
	top := p.bannerTop()
	for side, f := range p.sides() {
		x := p.stageWidth/2 + (2*side-1)*56
		l := &p.art.liveries[f.player]
		color := steel[3]
		if f.player == winner {
			color = white
			layer.Add(p.art.crown.Centered(x, top+35).Named("crown"))
		}
		layer.Add(l.side[1].Centered(x, top+50), l.badge.Centered(x-24, top+50))
		p.label(layer, p.playerName(f.player), x, top+62, 8, playerColors[f.player][3], scene.Center)
		p.label(layer, p.number(f.score), x, top+77, 16, color, scene.Center)
	}
}

var story = [...]string{"The Overseer is dark.", "The Foundry is cold.", "Morning comes back to the coast.", "Five bullets were enough."}

func (p *painter) drawEnding() {
	layer := &p.frame.Foreground
	x, top := p.stageWidth/2, hudStrip+2*(p.players-1) // the band hangs from the wide HUD
	if p.turned {
		top = 56
	}
	layer.Add(scene.Rect(0, top, p.stageWidth, 88, azure[0].Alpha(min(float64(p.clock)/fadeTicks, 1)*0.7)))
	if p.clock > fadeTicks {
		p.label(layer, p.translate("MISSION COMPLETE"), x, top+6, 16, amber[3], scene.Center)
	}
	for i, line := range story {
		if p.clock > 80+i*60 {
			p.label(layer, p.translate(line), x, top+29+14*i, 8, white, scene.Center)
		}
	}
	if p.clock > verdictClock {
		y := p.stageHeight - 40
		layer.Add(scene.Rect(x-56, y, 112, 26, azure[0].Alpha(0.7)), p.art.crown.Centered(x, y-4).Named("crown"))
		p.label(layer, p.number(p.fighters[0].score), x, y+4, 16, amber[3], scene.Center)
	}
}
