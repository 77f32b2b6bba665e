package rings

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
)

func TestGroundPhysics(t *testing.T) {
	for name, c := range map[string]struct {
		from, to      fixed.Num
		held          playfield.ActionSet
		ticks, pixels int
	}{
		"rest to top speed":           {0, topSpeed, keyRight, 128, 387},
		"top speed to rest, no input": {topSpeed, 0, 0, 128, 381},
		"top speed to rest, braking":  {topSpeed, 0, keyLeft, 12, 33},
		"rolling from 6 to rest":      {topSpeed, 0, keyDown, 256, 765},
	} {
		g := startOnFlat(t, "..S")
		g.runner.speed = c.from
		g.runner.rolling = c.held == keyDown
		ticks, displacement := g.holdUntil(t, c.held, func() bool { return g.runner.speed == c.to })
		expect(t, name, [2]fixed.Num{fixed.Num(ticks), displacement.X}, [2]fixed.Num{fixed.Num(c.ticks), fixed.Of(c.pixels)})
	}
}

func TestAirPhysics(t *testing.T) {
	for name, c := range map[string]struct {
		row        string
		held       playfield.ActionSet
		peak, back int
		height     fixed.Num
	}{
		"jump, held":             {"..S", keyJump, 30, 61, 25560},
		"jump, released at once": {"..S", 0, 19, 38, 9880},
		"weak spring":            {".Su", 0, 46, 0, 59800},
		"strong spring":          {".SU", 0, 72, 0, 147168},
	} {
		g := startOnFlat(t, c.row)
		if c.back == 0 {
			g.holdUntil(t, keyRight, func() bool { return !g.runner.grounded })
		} else {
			feet := g.runner.box().high[1]
			expect(t, "the feet on the tick of the press", g.hold(1, c.held, jump).runner.box().high[1], feet)
		}
		peak, displacement := g.holdUntil(t, c.held, func() bool { return g.runner.velocity.Y >= 0 })
		expect(t, name, [2]fixed.Num{fixed.Num(peak), -displacement.Y}, [2]fixed.Num{fixed.Num(c.peak), c.height})
		if c.back > 0 {
			fall, _ := g.holdUntil(t, c.held, func() bool { return g.runner.grounded })
			expect(t, name+", back", peak+fall, c.back)
		}
	}
}

func TestSteering(t *testing.T) {
	g := startOnFlat(t, "..........S")
	g.runner.speed = 8 * fixed.One
	expect(t, "input keeps a higher speed", g.hold(5, keyRight).runner.speed, 8*fixed.One)
	g.runner.speed = 100
	expect(t, "braking through zero", g.hold(1, keyLeft).runner.speed, -fixed.One/2)

	g = startOnFlat(t, "..........S").hold(1, keyJump, jump)
	expect(t, "air acceleration", g.hold(10, keyJump|keyRight).runner.velocity.X, 240)
	expect(t, "drag near the top", g.hold(3, keyJump).runner.velocity.X, 240-240/32)

	g = startOnFlat(t, "..S").hold(60, keyRight).hold(1, keyDown).hold(1, keyJump, jump)
	before := g.runner.velocity.X
	expect(t, "a jump from a roll", g.hold(5, keyJump|keyLeft).runner.velocity.X, before)
}

func TestSpinDashLaunchesAt8To12(t *testing.T) {
	for presses, want := range map[int]fixed.Num{0: 8 * fixed.One, 1: 9 * fixed.One, 2: 9*fixed.One + fixed.One/2, 9: 12 * fixed.One} {
		g := startOnFlat(t, "..S").hold(1, keyDown)
		for range presses + 1 {
			g.hold(1, keyDown, jump)
		}
		expect(t, fmt.Sprint(presses, " pushes"), g.hold(1, 0).runner.speed, want)
		expect(t, "rolling", g.runner.rolling && g.runner.grounded, true)
	}
}

func TestSlopes(t *testing.T) {
	hill := func() *game {
		return startOn(t, "run", `.S`, `###\`, `####\`, `#####\`, `######\`, `#######\`, strings.Repeat("#", 60))
	}
	for held, want := range map[playfield.ActionSet]fixed.Num{0: 22 - friction, keyDown: 56 - rollFriction} {
		g := hill()
		g.holdUntil(t, keyRight, func() bool { return g.runner.angle == 32 })
		before := g.hold(1, held).runner.speed
		expect(t, "gain on a 45 degree slope", g.hold(1, held).runner.speed-before, want)
	}
	g := hill()
	g.runner.at[0] = fixed.Of(90)
	g.runner.at[1] = fixed.Of(-40)
	g.runner.grounded = false
	g.holdUntil(t, 0, func() bool { return g.runner.grounded })
	if g.runner.speed < 2*fixed.One || g.runner.angle != 32 {
		t.Errorf("landing on a slope gave speed %d at angle %d", g.runner.speed, g.runner.angle)
	}
}

func TestWallsPlatformsAndLowRoofs(t *testing.T) {
	g := startOnFlat(t, "S...#").hold(200, keyRight)
	expect(t, "at a wall one cell high", [2]fixed.Num{g.runner.at[0], g.runner.velocity.X}, [2]fixed.Num{fixed.Of(64 - 9), 0})
	expect(t, "at the level's end", g.hold(200, keyLeft).runner.at[0], fixed.Of(9))

	g = startOn(t, "run", "=====", ".", ".", "..S", "#####").hold(80, keyJump, jump)
	expect(t, "feet on a platform, from below", g.runner.box().high[1], 0)

	tunnel := []string{"..........######", ".", ".S", strings.Repeat("#", 60)}
	expect(t, "standing, at a low roof", startOn(t, "run", tunnel...).hold(200, keyRight).runner.box().high[0], 160)
	g = startOn(t, "run", tunnel...).hold(60, keyRight).hold(200, keyDown).hold(300, keyRight)
	expect(t, "past it, by rolling", g.runner.at[0] > fixed.Of(300) && g.runner.stance == standing, true)

	g = startOn(t, "run", "##########", "#S..o...G#", "##########").hold(300, keyRight)
	expect(t, "a corridor one cell high", [2]int{g.rings, int(g.status)}, [2]int{1, int(playfield.Won)})
	g = startOn(t, "run", "#######", "#..S..#", "#.###.#", "#..G#.#", "#######").hold(90, keyLeft).hold(90, keyRight)
	expect(t, "a maze, where the runner stays small", g.status, playfield.Won)
}

// roundTheLoop runs for some cells, and returns the modes that the runner went
// through, and whether it got that far.
func roundTheLoop(g *game, speed fixed.Num, cells int) (modes string, through bool) {
	g.runner.speed = speed
	held := keyRight
	from := g.runner.at[0]
	if speed < 0 {
		held = keyLeft
	}
	for range 200 {
		mode := string("FLCR"[g.hold(1, held).runner.mode])
		if !g.runner.grounded {
			mode = "-"
		}
		if !strings.HasSuffix(modes, mode) {
			modes += mode
		}
		if (g.runner.at[0]-from)*speed.Sign() > fixed.Of(cells*cellSize) {
			return modes, true
		}
	}
	return modes, false
}

func TestALoopWorksBothWaysAtAnySpeed(t *testing.T) {
	for speed := 7 * fixed.One; speed <= speedLimit; speed += 97 {
		for row, want := range map[string]string{"S.............O": "FRCLF", "O.............S": "FLCRF"} {
			g := startOn(t, "run", strings.Repeat(".", 60)+row, strings.Repeat("#", 300))
			modes, through := roundTheLoop(g, speed*map[bool]fixed.Num{true: 1, false: -1}[row[0] == 'S'], 28)
			if modes != want || !through {
				t.Errorf("%s at speed %d: went %s, through %v", row, speed, modes, through)
			}
		}
	}
}

func TestTooSlowForAWallSlipsAndLocksTheControls(t *testing.T) {
	g := startOn(t, "run", "........S..O", strings.Repeat("#", 30))
	g.holdUntil(t, keyRight, func() bool { return !g.runner.grounded })
	expect(t, "speed and lock", [2]int{int(g.runner.speed), g.runner.controlLock}, [2]int{0, slipTicks})
	g.hold(600, keyRight)
	expect(t, "still in the loop", g.runner.at[0] < fixed.Of(15*cellSize), true)
}

// randomLevel is a cave of every shape, flip and layer, with springs and switches.
func randomLevel(r *playfield.Rand) *level {
	l := newLevel(40, 30)
	density := r.Between(3, 14)
	for y := range l.height {
		for x := range l.width {
			c := cell(r.Between(1, int(shapeCount)-1)) | cell(r.IntN(8))*flipDiagonal
			switch n := r.IntN(density * 8); {
			case y == 0 || y == l.height-1 || n < 3:
				l.setTerrain(x, y, solid)
			case n < 6:
				l.setTerrain(x, y, c)
			case n == 6:
				l.setTerrain(x, y, c, layer(r.IntN(2)))
			case n == 7:
				l.setEntity(x, y, []entity{spring, strongSpring, springLeft, springRight, toLayerA, toLayerB, groundToLayerB}[r.IntN(7)])
			}
		}
	}
	l.addLoop(r.Between(10, 30), 28)
	l.addQuarterCircle(r.IntN(30), r.IntN(20), cell(r.IntN(8))*flipDiagonal)
	l.setTerrain(5, 20, empty)
	l.setEntity(5, 20, start)
	return l.finish()
}

func TestTheRunnerIsNeverInsideTerrain(t *testing.T) {
	r := playfield.NewRand(1)
	modes := map[side]bool{}
	for round := range 150 {
		g := gameOn([]*level{randomLevel(&r)}, false)
		var held playfield.ActionSet
		for tick := range 400 {
			if r.IntN(12) == 0 {
				held = playfield.ActionSet(r.IntN(32))
			}
			if r.IntN(25) == 0 {
				randomSpeed := func() fixed.Num { return fixed.Num(r.Between(-60*256, 60*256)) }
				g.runner.speed, g.runner.velocity = randomSpeed(), fixed.Vec{X: randomSpeed(), Y: randomSpeed()}
			}
			g.hold(1, held, []playfield.Action{jump}[:r.IntN(16)/15]...)
			modes[g.runner.mode] = true
			b := g.runner.box()
			if b.low[1] < cellSize || b.high[1] > (g.level.height-1)*cellSize {
				t.Fatalf("level %d, tick %d: the runner went through the roof or the floor: %+v", round, tick, g.runner)
			}
			for y := b.low[1]; y < b.high[1]; y++ { // pixel by pixel, without the sensors
				for x := cellOf(b.low[0]); x <= cellOf(b.high[0]-1); x++ {
					if masks[g.level.terrain(x, cellOf(y), g.runner.layer)].lines[1][y&15]&spanBits(b.low[0]-x*cellSize, b.high[0]-x*cellSize) != 0 {
						t.Fatalf("level %d, tick %d: inside cell %d, %d: %+v", round, tick, x, cellOf(y), g.runner)
					}
				}
			}
		}
	}
	expect(t, "ground modes tried", len(modes), 4)
}

func TestFlipsTurnTheAngleWithTheMask(t *testing.T) {
	for shape := slope; shape < shapeCount; shape++ {
		for flips := range cell(8) {
			m := &masks[shape|flips*flipDiagonal]
			// The solid pixels lie on the side of the cell that the surface faces away from.
			var towards fixed.Num
			for i := range cellSize * cellSize {
				if x, y := i%cellSize, i/cellSize; m.has(x, y) {
					towards += fixed.Num(2*y-15)*m.angles[below].Cos() - fixed.Num(2*x-15)*m.angles[below].Sin()
				}
			}
			if towards <= 0 {
				t.Errorf("%s with flips %03b has the angle %d", shapeNames[shape], flips, m.angles[below])
			}
		}
	}
}
