package rings

import (
	"math"

	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// The runner is a hare in a scarf, facing right. Each frame is painted from the angles of its
// joints.

var (
	white    = scene.RGB(0xffffff)
	ink      = scene.RGB(0x1c1430)
	fur      = scene.RGB(0xfff8ec)
	furShade = scene.RGB(0xc8bcd8)
	pink     = scene.RGB(0xff98b0)
	scarf    = scene.RGB(0xf03c50)
	vest     = scene.RGB(0x20a8b8)
	boots    = [2]scene.Color{scene.RGB(0xffc830), scene.RGB(0xd08820)}
)

type point struct{ x, y float64 }

func (p point) plus(x, y float64) point { return point{p.x + x, p.y + y} }

// polarOffset returns the point at a distance, at an angle forwards from straight down.
func (p point) polarOffset(angle, distance float64) point {
	return p.plus(distance*math.Sin(angle), distance*math.Cos(angle))
}

// limb paints a line whose radius changes from one end to the other.
func limb(c sprite.Canvas, from, to point, start, end float64, color scene.Color) {
	steps := int(2*math.Hypot(to.x-from.x, to.y-from.y)) + 1
	for i := range steps + 1 {
		t := float64(i) / float64(steps)
		radius := start + (end-start)*t
		c.Oval(from.x+(to.x-from.x)*t, from.y+(to.y-from.y)*t, radius, radius, color)
	}
}

// pose gives angles forwards from straight down, the near limb first.
type pose struct {
	lean, sink  float64 // of the upper body, in pixels
	thigh, knee [2]float64
	arm         [2]float64
	reach       float64 // how much longer the arms are
	ears, wind  float64 // how far back the ears lie, and the scarf streams
	flutter     float64
	eyesShut    bool
}

// poseSize is a pose's canvas. The body's centre is the canvas's.
const poseSize = 60

func (p pose) paint() sprite.Canvas {
	c := sprite.NewCanvas(poseSize, poseSize)
	hip := point{poseSize / 2, poseSize/2 + 6 + p.sink}
	chest, head := hip.plus(p.lean*0.5, -6), hip.plus(p.lean+1, -15)
	furs := [2]scene.Color{fur, furShade}
	limbs := func(side int) {
		knee := hip.polarOffset(p.thigh[side], 5.5)
		ankle := knee.polarOffset(p.thigh[side]-p.knee[side], 5)
		limb(c, hip, knee, 2.4, 1.7, furs[side])
		limb(c, knee, ankle, 1.6, 1.5, furs[side])
		limb(c, ankle, ankle.polarOffset(p.thigh[side]-p.knee[side]+math.Pi/2, 4.5), 2.4, 2, boots[side])
		elbow := chest.plus(0, -1).polarOffset(p.arm[side], 4+p.reach)
		hand := elbow.polarOffset(p.arm[side]+1.1-p.reach/4, 3.5+p.reach/2)
		limb(c, chest.plus(0, -1), elbow, 1.5, 1.4, furs[side])
		limb(c, elbow, hand, 1.4, 2, furs[side])
	}
	ear := func(side int) {
		root := head.plus(float64(side*3-2), -4)
		angle := math.Pi + p.ears - 0.3*float64(side) + 0.06*math.Sin(p.flutter)
		middle := root.polarOffset(angle, 6)
		limb(c, root, middle, 1.5, 2.5, furs[side])
		limb(c, middle, middle.polarOffset(angle+p.ears/4, 5), 2.5, 1.3, furs[side])
		if side == 0 {
			limb(c, root.polarOffset(angle, 3), middle.polarOffset(angle+p.ears/4, 2.5), 0.8, 1, pink)
		}
	}
	limbs(1)
	ear(1)
	tail := chest.plus(-3, -3)
	for i := range 4 {
		next := tail.polarOffset(-0.35-1.15*p.wind+0.45*p.wind*math.Sin(p.flutter+float64(i)*1.4), 2+1.6*p.wind)
		limb(c, tail, next, 1.7, 1.6, scarf.Mix(ink, 0.15))
		tail = next
	}
	c.Oval(hip.x-5, hip.y-1, 2.6, 2.6, fur)
	limb(c, hip.plus(0, -1), chest, 4, 4, vest)
	limbs(0)
	limb(c, chest.plus(-2.5, -3), chest.plus(3.5, -2.5), 1.9, 1.9, scarf)
	ear(0)
	c.Oval(head.x, head.y+0.6, 6.5, 5.6, furShade)
	c.Oval(head.x+0.5, head.y-0.3, 6.3, 5.2, fur)
	c.Oval(head.x+5, head.y+1.5, 3.4, 2.6, fur)
	x, y := int(head.x), int(head.y)
	c.Box(x+7, y, 2, 2, pink.Mix(scarf, 0.5))
	c.Box(x-1, y+2, 2, 1, pink)
	if p.eyesShut {
		c.Box(x+1, y-1, 4, 1, ink)
	} else {
		c.Box(x+2, y-3, 2, 4, ink)
		c.Set(x+3, y-3, white)
	}
	return c.Outlined(ink)
}

// stride is one of eight steps of a walk, at an effort from 0 to 1.
func stride(frame int, effort float64) pose {
	phase := float64(frame) * math.Pi / 4
	p := pose{lean: 1.5 + 4*effort, sink: 0.8*math.Abs(math.Sin(phase)) + effort/2, ears: 0.45 + 0.85*effort, wind: 0.45 + 0.55*effort, flutter: 2 * phase}
	for side := range 2 {
		swing := phase + float64(side)*math.Pi
		p.thigh[side] = (0.7+0.5*effort)*math.Sin(swing) + 0.15
		p.knee[side] = (0.45 + 0.45*effort) * (1 + math.Cos(swing+0.5))
		p.arm[side] = -(0.8+0.5*effort)*math.Sin(swing) - 0.4*effort
	}
	return p
}

// paintBall paints the runner curled up, at one of eight turns.
func paintBall(frame int, radius float64) sprite.Canvas {
	c := sprite.NewCanvas(int(2*radius), int(2*radius))
	c.Oval(radius, radius, radius, radius, furShade)
	c.Oval(radius+0.7, radius-1, radius-1.5, radius-1.5, fur)
	// rim returns a point in polar coordinates: an angle from this frame's rotation, and a
	// fraction of the radius.
	rim := func(round, out float64) point {
		return point{radius, radius}.polarOffset(-round-float64(frame)*math.Pi/4, out*radius)
	}
	arc := func(from, to, out, thickness float64, color scene.Color) {
		for round := from; round < to; round += 0.2 {
			limb(c, rim(round, out), rim(round+0.2, out), thickness*radius, thickness*radius, color)
		}
	}
	arc(2.2, 3.7, 0.74, 0.24, vest)
	arc(3.9, 3.95, 0.78, 0.19, scarf)
	limb(c, rim(4, 0.8), rim(3.9, 0.1), 0.16*radius, 0.13*radius, scarf)
	arc(0.4, 1.1, 0.72, 0.2, boots[0])
	arc(2.9, 4.9, 0.84, 0.15, fur) // an ear, laid back
	arc(3.2, 4.5, 0.84, 0.06, pink)
	limb(c, rim(5.3, 0.62), rim(5.4, 0.42), 0.07*radius, 0.07*radius, ink)
	arc(6.05, 6.1, 0.7, 0.08, pink)
	return c.Outlined(ink)
}

// runnerArt is the runner's poses.
type runnerArt struct {
	idle, walk, run, ball, small      sprite.Animation
	cheer                             sprite.Animation
	crouch, lookUp, rise, hurt, slump sprite.Sprite
	face                              sprite.Sprite // for the count of lives
}

func paintRunner(atlas *sprite.Atlas) runnerArt {
	stand := pose{thigh: [2]float64{-0.15, 0.25}, knee: [2]float64{-0.15, 0.25}, arm: [2]float64{-0.35, 0.1}, ears: 0.25, wind: 0.2}
	lookUp := stand
	lookUp.lean = -3
	lookUp.ears = 0.7
	return runnerArt{
		idle: atlas.Animate(8, func(i int) sprite.Canvas {
			p := stand
			p.flutter = float64(i) * math.Pi / 2
			p.eyesShut = i == 7
			p.ears += 0.1 * float64(i/2%2)
			return p.paint()
		}),
		walk:   atlas.Animate(8, func(i int) sprite.Canvas { return stride(i, 0.1).paint() }),
		run:    atlas.Animate(8, func(i int) sprite.Canvas { return stride(i, 1).paint() }),
		ball:   atlas.Animate(8, func(i int) sprite.Canvas { return paintBall(i, 13) }),
		small:  atlas.Animate(8, func(i int) sprite.Canvas { return paintBall(i, 6) }),
		crouch: atlas.Add(pose{lean: 5, sink: 7, thigh: [2]float64{1.9, 2}, knee: [2]float64{1.9, 2}, arm: [2]float64{0.2, 0.5}, ears: 1.3, wind: 0.3}.paint()),
		lookUp: atlas.Add(lookUp.paint()),
		rise:   atlas.Add(pose{thigh: [2]float64{-0.1, 0.5}, knee: [2]float64{0.5, 1.2}, arm: [2]float64{-1.2, 2}, ears: 1.1, wind: 0.1}.paint()),
		hurt:   atlas.Add(pose{lean: -4, thigh: [2]float64{1.1, 1.6}, knee: [2]float64{0.3, 0.4}, arm: [2]float64{1.4, 1.9}, ears: -0.4, wind: 0.6, eyesShut: true}.paint()),
		cheer: atlas.Animate(2, func(i int) sprite.Canvas {
			p := stand
			p.lean, p.sink = -2, -float64(i)
			p.arm = [2]float64{-2.3 - 0.3*float64(i), 1.75 + 0.2*float64(i)}
			p.reach = 3
			p.ears, p.wind, p.flutter = 0.15+0.2*float64(i), 0.6, 2*float64(i)
			return p.paint()
		}),
		slump: atlas.Add(pose{lean: 3, sink: 9, thigh: [2]float64{1.6, 1.8}, knee: [2]float64{0.1, 0.2}, arm: [2]float64{-0.4, 0.3}, ears: 1.9, eyesShut: true}.paint()),
		face:  atlas.Add(paintFace()),
	}
}

func paintFace() sprite.Canvas {
	return sprite.Palette{'w': fur, 's': furShade, 'p': pink, 'k': ink, 'r': scarf}.Parse(`
		.ww...ww..
		.wp...wp..
		.wp...wp..
		.wp...wp..
		.wwwwwww..
		wwwwwwwww.
		wwwkwwwkw.
		wwwkwwwkww
		swpwwpwwww
		.swwwwwws.
		.rrrrrrrr.
		rr........`).Outlined(ink)
}
