package rings

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/scene"
)

func viewSize(view playfield.View) image.Point {
	if view.Portrait {
		return image.Pt(320, skyHeight)
	}
	return image.Pt(skyWidth, 224)
}

func (g *game) Stage(view playfield.View) scene.Stage {
	size := viewSize(view)
	stage := scene.Stage{Width: size.X, Height: size.Y, Color: ink, Images: []scene.Asset{art().asset}, Sounds: soundAssets()}
	for _, l := range g.levels {
		stage.Images = append(stage.Images, l.look().asset)
		stage.Music = append(stage.Music, musicAssets()[l.theme])
	}
	return stage
}

// painter draws one frame.
type painter struct {
	*game
	art    *artwork
	view   playfield.View
	frame  *scene.Frame
	window image.Rectangle // what is in view, in the level's pixels
	cells  image.Rectangle // the cells that reach into it
}

func (g *game) Draw(frame *scene.Frame, view playfield.View) {
	size := viewSize(view)
	corner := image.Pt((g.fx.focus.X+g.fx.lead).Int()-size.X/2, (g.fx.focus.Y+g.fx.peek).Int()-size.Y/2)
	corner.X = max(min(corner.X, g.level.width*cellSize-size.X), min(g.level.width*cellSize-size.X, 0)/2)
	corner.Y = min(corner.Y, g.level.height*cellSize-size.Y)
	p := painter{game: g, art: art(), view: view, frame: frame, window: image.Rectangle{Min: corner, Max: corner.Add(size)}}
	p.cells = image.Rect(cellOf(corner.X), cellOf(corner.Y), cellOf(p.window.Max.X)+1, cellOf(p.window.Max.Y)+1)

	frame.Scroll(corner.X, corner.Y)
	frame.Music = themes[g.level.theme].id
	p.backdrop()
	p.plants()
	p.terrain()
	g.eachThing(p.cells.Inset(-4), p.thing)
	p.player()
	p.bursts()
	p.hud()
	if view.Debug {
		p.debug()
	}
}

// backdrop draws the sky and the strips, each nearer one moving faster.
func (p *painter) backdrop() {
	s, out, w := &p.art.scenery[p.level.theme], &p.frame.Background, p.window
	middle := w.Min.Y + w.Dy()/2
	out.Add(s.sky.At(w.Min.X+(w.Dx()-skyWidth)/2, middle-skyHeight/2))
	drift, scroll := p.tick/12, w.Min.X
	rise := min(max((p.level.start.Y*cellSize-middle)/16, -10), 24)
	if p.view.ReducedMotion {
		drift, scroll, rise = 0, 0, 0
	}
	s.clouds.Strip(out, w.Min.X, middle-104+rise/2, w.Dx(), scroll/20+drift)
	s.far.Strip(out, w.Min.X, middle-30+rise/2, w.Dx(), scroll/10)
	s.near.Strip(out, w.Min.X, middle+rise, w.Dx(), scroll/4)
}

// plants grow here and there on open, level ground.
func (p *painter) plants() {
	l := p.level
	bare := func(x, y int) bool {
		return l.terrain(x, y, layerA) == solid && l.At(x, y-1) == (place{}) && l.shown(x, y-3) == empty
	}
	for x := p.cells.Min.X - 2; x < p.cells.Max.X+2; x++ {
		random := playfield.NewRand(uint64(x))
		kind := [16]int{1, 2, 3, 3}[random.IntN(16)] - 1
		for y := p.cells.Min.Y; y < p.cells.Max.Y+5 && kind >= 0; y++ {
			if l.Contains(x, y) && bare(x, y) && bare(x-1, y) && bare(x+1, y) {
				plant := p.art.scenery[l.theme].plants[kind]
				p.frame.Objects.Add(plant.At(x*cellSize+(cellSize-plant.Width)/2, y*cellSize-plant.Height+1))
			}
		}
	}
}

func (p *painter) terrain() {
	area, look := p.cells.Intersect(p.level.Bounds()), p.level.look()
	if area.Empty() {
		return
	}
	tiles := make([]scene.Tile, 0, area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		tiles = append(tiles, look.tiles[y*p.level.width+area.Min.X:][:area.Dx()]...)
	}
	p.frame.Objects.Add(look.sheet.Tiles(area.Min.X*cellSize, area.Min.Y*cellSize, area.Dx(), tiles).Named("terrain"))
}

func (p *painter) thing(s sighting) {
	pictures, x, y := p.art.things[s.thing], s.at.X.Int(), s.at.Y.Int()
	picture, foot := pictures.Loop(p.tick, 8), y+cellSize/2+1
	state := func(on bool) {
		if picture = pictures[0]; on {
			picture = pictures[1]
		}
	}
	switch s.thing {
	case ring:
		picture = pictures.Loop(p.tick, 4)
		foot = y + picture.Height/2
	case checkpoint:
		state(p.isTaken(s.cell))
	case spring, strongSpring, springLeft, springRight:
		state(s.cell == p.fx.sprung && p.fx.sprungTick > 0 && p.tick-p.fx.sprungTick < 10)
	case beetle, wasp:
		picture, foot = pictures.Loop(p.tick, 8-5*int(s.thing-beetle)), y+enemyHalf+1
	case hopper:
		state((s.at.Y+fixed.Of(enemyHalf))%fixed.Of(cellSize) != 0)
		foot = y + enemyHalf + 1
	}
	o := picture.At(x-picture.Width/2, foot-picture.Height).Flipped(s.thing >= beetle && !s.facesLeft, false)
	if s.ticksLeft > 0 {
		o = o.Faded(1 - float64(s.ticksLeft)/50)
	}
	p.frame.Objects.Add(o.Named(things[s.thing].name))
}

func (p *painter) player() {
	r, poses := &p.runner, &p.art.runner
	x, y, steps := r.at[0].Int(), r.at[1].Int(), p.fx.stride.Int()
	picture, lean := poses.walk.Loop(steps, 11), p.fx.lean
	switch pace := max(r.speed.Abs(), r.velocity.X.Abs()); {
	case p.walking:
		picture, x, y = poses.face, p.fx.shown.X.Int(), p.fx.shown.Y.Int()
		p.frame.Objects.Add(picture.Centered(x, y).Flipped(p.walker.heading == left, false).Named("player"))
		return
	case p.phase == dying:
		t := p.phaseTicks
		picture, y, lean = poses.hurt, y-6*t+t*t/9, 0
	case r.stance == squeezed:
		picture, lean = poses.small.Loop(x*int(r.facing), 4), 0
	case r.dashing:
		picture, y, lean = poses.ball.Loop(p.tick, 1), y+5, 0
	case r.stance == curled:
		picture, lean = poses.ball.Loop(steps, 7), 0
	case r.hurt:
		picture = poses.hurt
	case r.crouching:
		picture = poses.crouch
	case !r.grounded && r.velocity.Y < -fixed.One && pace < topSpeed:
		picture = poses.rise
	case r.grounded && r.speed == 0 && p.fx.gazing > 0:
		picture = poses.gaze
	case r.grounded && r.speed == 0:
		picture = poses.idle.Loop(p.tick, 14)
	case pace >= 4*fixed.One:
		picture = poses.run.Loop(steps, 16)
	}
	o := picture.At(x, y).Flipped(r.facing < 0, false).Pivoted((-lean).Radians()).Named("player")
	if p.shield > 0 && !r.hurt && (p.view.ReducedMotion || p.shield/4%2 == 0) {
		o = o.Faded(0.65)
	}
	p.frame.Objects.Add(o)
}

func (p *painter) bursts() {
	const each = 4
	for _, b := range p.fx.bursts {
		if pictures, age := p.art.bursts[b.kind], p.tick-b.tick; b.tick > 0 && age < each*len(pictures) && !p.view.ReducedMotion {
			p.frame.Objects.Add(pictures.Once(age, each).Centered(b.at.X.Int(), b.at.Y.Int()))
		}
	}
}

// label writes outlined text over the picture.
func (p *painter) label(text string, x, y, size int, color scene.Color, align scene.Align) {
	font := scene.Font{Size: size, Family: scene.PixelFamily, Bold: true}
	p.frame.Foreground.Add(scene.Text(text, x+size/8, y+size/8, font, ink).Aligned(align), scene.Text(text, x, y, font, color).Aligned(align))
}

func (p *painter) hud() {
	out, width := &p.frame.Foreground, p.window.Dx()
	out.Add(scene.Rect(4, 4, 186, 22, ink.Alpha(0.55)), p.art.things[ring][0].At(8, 8), p.art.runner.face.At(72, 8))
	color := gold
	if p.rings == 0 && !p.walking {
		color = pink
	}
	p.label(strconv.Itoa(p.rings), 24, 6, 16, color, scene.Left)
	p.label(strconv.Itoa(p.lives), 87, 6, 16, white, scene.Left)
	p.label(fmt.Sprintf("%d:%02d.%d", p.time/tickRate/60, p.time/tickRate%60, p.time%tickRate/6), 185, 6, 8, white, scene.Right)
	p.label(strconv.Itoa(p.score), 185, 15, 8, gold, scene.Right)

	switch {
	case p.status != playfield.Running:
	case p.phase == tallying:
		out.Add(scene.Rect(0, 44, width, 62, ink.Alpha(min(float64(p.phaseTicks)/20, 0.7))))
		p.label("ACT CLEAR!", width/2, 50, 24, gold, scene.Center)
		p.label(fmt.Sprintf("TIME +%d     RINGS +%d", p.fx.timeBonus, p.fx.ringBonus), width/2, 86, 8, white, scene.Center)
		p.curtain(p.phaseTicks - (tallyTicks - 20))
	case p.phase == dying && p.lives > 1:
		p.curtain(p.phaseTicks - (dyingTicks - 20))
	case p.phase == playing && p.fx.advice > 0:
		out.Add(scene.Rect(0, 30, width, 13, ink.Alpha(0.7)))
		p.label("Need speed? Hold down, tap jump, let go.", width/2, 32, 8, white, scene.Center)
	case p.phase == playing && p.time < 130:
		slide := 0
		if !p.view.ReducedMotion {
			slide = max(16-p.time, 0)*24 - max(p.time-114, 0)*24
		}
		out.Add(scene.Rect(slide, 44, width, 26, ink.Alpha(0.7)), scene.Rect(slide, 70, width, 2, gold))
		p.label(strings.ToUpper(p.level.name), width/2+slide, 48, 16, white, scene.Center)
	}
}

// curtain fades to dark as ticks goes from 0 to 20.
func (p *painter) curtain(ticks int) {
	if ticks > 0 {
		p.frame.Foreground.Add(scene.Rect(0, 0, p.window.Dx(), p.window.Dy(), ink.Alpha(float64(ticks)/20)))
	}
}
