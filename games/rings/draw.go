package rings

import (
	"image"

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
	// A level lower than the view stands clear of the bottom, where the page has its buttons.
	lowest := g.level.height*cellSize - size.Y
	corner.Y = min(corner.Y, lowest+min(max(-lowest/2, 0), 3*cellSize))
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
	case goal:
		if p.walking || p.level.cramped {
			picture = p.art.smallGoal
		}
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
