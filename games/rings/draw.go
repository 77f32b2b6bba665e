package rings

import (
	"image"
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/scene"
)

func (g *game) Stage(view playfield.View) scene.Stage {
	size := viewSize(view)
	stage := scene.Stage{Width: size.X, Height: size.Y, Color: ink, PixelArt: true, Images: []scene.Asset{art().asset}, Sounds: soundAssets()}
	if g.generator != nil { // the stage must not depend on the seed
		for theme := range themes {
			stage.Images = slices.Concat(stage.Images, sceneryOf(theme).assets, generatedTiles(theme).assets)
			stage.Music = append(stage.Music, musicOf(theme))
		}
		return stage
	}
	for _, l := range g.levels {
		if g.walking {
			stage.Images = append(stage.Images, overheadOf(l.theme).assets...)
		} else {
			stage.Images = slices.Concat(stage.Images, sceneryOf(l.theme).assets, l.art().assets)
		}
		for _, plane := range l.picture.planes {
			stage.Images = append(stage.Images, plane.sheet)
		}
		stage.Music = append(stage.Music, musicOf(l.theme))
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
	window := g.cameraWindow(viewSize(view))
	p := painter{game: g, art: art(), view: view, frame: frame, window: window, cells: cellsIn(window)}
	frame.Scroll(window.Min.X, window.Min.Y)
	frame.Music = themes[g.level.theme].id
	if g.walking {
		p.overheadView()
	} else {
		p.sideView()
	}
	p.bursts()
	p.planes(true)
	p.hud()
	if view.Debug {
		p.debug()
	}
}

func (p *painter) sideView() {
	p.backdrop()
	p.planes(false)
	p.props()
	p.terrain()
	p.loops(backHalf)
	p.eachEntity(p.cells.Inset(-4), p.entity)
	p.player()
	p.loops(frontHalf)
}

// addIfSeen adds an unrotated picture to the objects, unless it is out of view.
func (p *painter) addIfSeen(o scene.Object) {
	if image.Rect(int(o.X), int(o.Y), int(o.X+o.Width), int(o.Y+o.Height)).Overlaps(p.window) {
		p.frame.Objects.Add(o)
	}
}

// fill colours an area of the background.
func (p *painter) fill(area image.Rectangle, color scene.Color) {
	if !area.Empty() {
		p.frame.Background.Add(scene.Rect(area.Min.X, area.Min.Y, area.Dx(), area.Dy(), color))
	}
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
	p.addIfSeen(o.Named(entities[s.entity].name))
}

func (p *painter) player() {
	r := &p.runner
	poses := &p.art.runner
	x, y := r.at[0].Int(), r.at[1].Int()
	steps := p.fx.stride.Int()
	picture := poses.walk.Loop(steps, 11)
	lean := p.fx.lean
	switch speed := max(r.speed.Abs(), r.velocity.X.Abs()); {
	case p.status == playfield.Over:
		return // it is on the closing card
	case r.stance != squeezed && (p.status == playfield.Won || p.phase == tallying && r.grounded && r.speed == 0):
		picture = poses.cheer.Loop(p.phaseTicks, 16)
		if r.mode == floorMode { // it may have been curled up
			y -= halfSizes[standing][1] - halfSizes[r.stance][1]
		}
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
