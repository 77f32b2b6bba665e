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
		stage.Images = append(stage.Images, l.art().asset)
		for _, plane := range l.picture.planes {
			stage.Images = append(stage.Images, plane.sheet)
		}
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
	corner := image.Pt((g.fx.focus.X+g.fx.cameraLead).Int()-size.X/2, (g.fx.focus.Y+g.fx.lookOffset).Int()-size.Y/2)
	corner.X = max(min(corner.X, g.level.width*cellSize-size.X), min(g.level.width*cellSize-size.X, 0)/2)
	// A level shorter than the view is raised off the bottom edge, where the page has its
	// buttons.
	lowest := g.level.height*cellSize - size.Y
	corner.Y = min(corner.Y, lowest+min(max(-lowest/2, 0), 3*cellSize))
	p := painter{game: g, art: art(), view: view, frame: frame, window: image.Rectangle{Min: corner, Max: corner.Add(size)}}
	p.cells = image.Rect(cellOf(corner.X), cellOf(corner.Y), cellOf(p.window.Max.X)+1, cellOf(p.window.Max.Y)+1)

	frame.Scroll(corner.X, corner.Y)
	frame.Music = themes[g.level.theme].id
	p.backdrop()
	p.planes(false)
	p.plants()
	p.terrain()
	g.eachEntity(p.cells.Inset(-4), p.entity)
	p.player()
	p.bursts()
	p.planes(true)
	p.hud()
	if view.Debug {
		p.debug()
	}
}

// backdrop draws the sky and the parallax strips. Nearer strips scroll faster.
func (p *painter) backdrop() {
	s := &p.art.scenery[p.level.theme]
	out := &p.frame.Background
	w := p.window
	if colour := p.level.picture.background; colour.A != 0 {
		out.Add(scene.Rect(w.Min.X, w.Min.Y, w.Dx(), w.Dy(), colour))
		return
	}
	middle := w.Min.Y + w.Dy()/2
	out.Add(s.sky.At(w.Min.X+(w.Dx()-skyWidth)/2, middle-skyHeight/2))
	drift := p.tick / 12
	scroll := w.Min.X
	rise := min(max((p.level.start.Y*cellSize-middle)/16, -10), 24)
	if p.view.ReducedMotion {
		drift, scroll, rise = 0, 0, 0
	}
	s.clouds.Strip(out, w.Min.X, middle-104+rise/2, w.Dx(), scroll/20+drift)
	s.far.Strip(out, w.Min.X, middle-30+rise/2, w.Dx(), scroll/10)
	s.near.Strip(out, w.Min.X, middle+rise, w.Dx(), scroll/4)
}

// plants draws decorative plants at pseudo-random places on open, level ground.
func (p *painter) plants() {
	l := p.level
	if len(l.picture.planes) > 0 {
		return
	}
	bare := func(x, y int) bool {
		return l.terrain(x, y, layerA) == solid && l.At(x, y-1) == (cellContent{}) && l.drawnTerrain(x, y-3) == empty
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
	area := p.cells.Intersect(p.level.Bounds())
	tileArt := p.level.art()
	if area.Empty() {
		return
	}
	tiles := make([]scene.Tile, 0, area.Dx()*area.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		tiles = append(tiles, tileArt.tiles[y*p.level.width+area.Min.X:][:area.Dx()]...)
	}
	p.frame.Objects.Add(tileArt.sheet.Tiles(area.Min.X*cellSize, area.Min.Y*cellSize, area.Dx(), tiles).Named("terrain"))
}

func (p *painter) entity(s entityState) {
	if s.entity.canBePictured() && p.level.At(s.cell.X, s.cell.Y).entityPictured {
		return
	}
	pictures := p.art.entities[s.entity]
	x, y := s.at.X.Int(), s.at.Y.Int()
	picture := pictures.Loop(p.tick, 8)
	foot := y + cellSize/2 + 1
	state := func(on bool) {
		picture = pictures[0]
		if on {
			picture = pictures[1]
		}
	}
	switch s.entity {
	case ring:
		picture = pictures.Loop(p.tick, 4)
		foot = y + picture.Height/2
	case goal:
		if p.walking || p.level.cramped {
			picture = p.art.smallGoal
		}
	case checkpoint:
		state(p.isCollected(s.cell))
	case spring, strongSpring, springLeft, springRight:
		state(s.cell == p.fx.springCell && p.fx.springTick > 0 && p.tick-p.fx.springTick < 10)
	case beetle, wasp:
		picture = pictures.Loop(p.tick, 8-5*int(s.entity-beetle))
		foot = y + enemyHalf + 1
	case hopper:
		state((s.at.Y+fixed.Of(enemyHalf))%fixed.Of(cellSize) != 0)
		foot = y + enemyHalf + 1
	}
	o := picture.At(x-picture.Width/2, foot-picture.Height).Flipped(s.entity >= beetle && !s.facesLeft, false)
	if s.ticksLeft > 0 {
		o = o.Faded(1 - float64(s.ticksLeft)/50)
	}
	p.frame.Objects.Add(o.Named(entities[s.entity].name))
}

func (p *painter) player() {
	r := &p.runner
	poses := &p.art.runner
	x, y := r.at[0].Int(), r.at[1].Int()
	steps := p.fx.stride.Int()
	picture := poses.walk.Loop(steps, 11)
	lean := p.fx.lean
	switch speed := max(r.speed.Abs(), r.velocity.X.Abs()); {
	case p.walking:
		picture = poses.face
		x, y = p.fx.walkerPos.X.Int(), p.fx.walkerPos.Y.Int()
		p.frame.Objects.Add(picture.Centered(x, y).Flipped(p.walker.heading == left, false).Named("player"))
		return
	case p.phase == dying:
		t := p.phaseTicks
		picture = poses.hurt
		y = y - 6*t + t*t/9
		lean = 0
	case r.stance == squeezed:
		picture = poses.small.Loop(x*int(r.facing), 4)
		lean = 0
	case r.dashing:
		picture = poses.ball.Loop(p.tick, 1)
		y += 5
		lean = 0
	case r.stance == curled:
		picture = poses.ball.Loop(steps, 7)
		lean = 0
	case r.hurt:
		picture = poses.hurt
	case r.crouching:
		picture = poses.crouch
	case !r.grounded && r.velocity.Y < -fixed.One && speed < topSpeed:
		picture = poses.rise
	case r.grounded && r.speed == 0 && p.fx.lookTicks > 0:
		picture = poses.lookUp
	case r.grounded && r.speed == 0:
		picture = poses.idle.Loop(p.tick, 14)
	case speed >= 4*fixed.One:
		picture = poses.run.Loop(steps, 16)
	}
	o := picture.At(x, y).Flipped(r.facing < 0, false).Pivoted((-lean).Radians()).Named("player")
	if p.invulnerable > 0 && !r.hurt && (p.view.ReducedMotion || p.invulnerable/4%2 == 0) {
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
