package shooter

import (
	"math"

	"github.com/playfield/playfield/sprite"
)

// pulse rises and falls over an enemy's frames, from 0 to 2.
func pulse(frame int) float64 { return [enemyFrames]float64{0, 1, 2, 1}[frame] }

// spokeAngle returns the angle of spoke i of count. Over an enemy's frames each spoke turns to
// the position of the next, so the animation loops.
func spokeAngle(i, count, frame int) float64 {
	return (float64(i) + float64(frame)/enemyFrames) * 2 * math.Pi / float64(count)
}

// jet paints an engine's flame, which points right from x, y.
func jet(c sprite.Canvas, x, y, length float64, frame int) {
	length += pulse(frame)
	c.Oval(x, y, length, 2.6, flame[2])
	c.Oval(x, y, length*0.75, 1.8, flame[4])
	c.Oval(x, y, length*0.45, 1, white)
}

// lamps paints a row of lights that chase each other.
func lamps(c sprite.Canvas, x, y, count, frame int) {
	for i := range count {
		c.Box(x+4*i-1, y-1, 4, 4, ink)
		c.Box(x+4*i, y, 2, 2, amber[1+(i+frame)%enemyFrames])
	}
}

func paintMine(frame int) sprite.Canvas {
	c := sprite.NewCanvas(20, 20)
	for i := range 6 {
		spoke(c, amber, spokeAngle(i, 6, frame), 4, -0.7, 10.5, 0, 4, 0.7)
	}
	orb(c, steel[2:], 10, 10, 5.5, 5.5)
	c.Oval(10, 10, 3, 3, ink)
	c.Oval(10, 10, 2, 2, crimson[2+int(pulse(frame))])
	return c
}

func paintCruiser(frame int) sprite.Canvas {
	c := sprite.NewCanvas(50, 28)
	jet(c, 42, 9, 6, frame)
	jet(c, 42, 19, 6, frame)
	plates(c, steel, 2, 8, 18, 8, 18, 11, 2, 11)
	plates(c, crimson, 14, 8, 24, 1, 40, 0, 36, 8)
	plates(c, steel, 30, 6, 43, 6, 43, 12, 30, 12)
	plate(c, steel, 4, 14, 12, 8, 34, 7, 38, 14, 34, 21, 12, 20)
	orb(c, crimson, 15, 14, 4, 3)
	lamps(c, 23, 13, 3, frame)
	return c
}

func paintManta(frame int) sprite.Canvas {
	c := sprite.NewCanvas(96, 80)
	flap := pulse(frame)
	jet(c, 78, 29, 10, frame)
	jet(c, 78, 51, 10, frame)
	plate(c, steel, 66, 36, 96, 39, 96, 41, 66, 44)
	plates(c, steel, 26, 15, 50, 14, 50, 19, 26, 18)
	plates(c, crimson, 22, 32, 36, 18, 54, 6+flap, 80, flap, 70, 12, 66, 32)
	plates(c, amber, 52, 9+flap, 76, 2+flap, 71, 8+flap, 50, 14+flap/2)
	plates(c, crimson[:5], 32, 30, 44, 19, 64, 16, 62, 30)
	plates(c, steel, 54, 24, 74, 23, 79, 26, 79, 32, 54, 35)
	plates(c, steel, 4, 33, 12, 27, 32, 25, 36, 34, 16, 33)
	plate(c, steel, 14, 40, 22, 31, 44, 27, 66, 32, 74, 40, 66, 48, 44, 53, 22, 49)
	plate(c, crimson, 46, 35, 66, 36, 70, 40, 66, 44, 46, 45)
	lamps(c, 50, 39, 4, frame)
	lamps(c, 46, 22, 3, frame)
	lamps(c, 46, 56, 3, frame)
	orb(c, steel[:3], 32, 40, 10, 9)
	orb(c, azure, 31, 40, 6+flap/2, 6+flap/2)
	return c
}

func paintUrchin(frame int) sprite.Canvas {
	c := sprite.NewCanvas(88, 88)
	for i := range 8 {
		spoke(c, azure, spokeAngle(i, 8, frame)+math.Pi/8, 20, -0.2, 29, -0.12, 37, 0, 29, 0.12, 20, 0.2)
	}
	for i := range 8 {
		spoke(c, violet, spokeAngle(i, 8, frame), 18, -0.3, 30, -0.16, 44, 0, 30, 0.16, 18, 0.3)
	}
	orb(c, violet[:4], 44, 44, 25, 25)
	for i := range 6 {
		spoke(c, steel, -spokeAngle(i, 6, frame), 15, -0.42, 23, -0.42, 25, 0, 23, 0.42, 15, 0.42, 16, 0)
	}
	orb(c, jade[:2], 44, 44, 13, 13)
	orb(c, jade, 44, 44, 8+pulse(frame), 8+pulse(frame))
	return c
}

func paintOverseer(frame int) sprite.Canvas {
	c := sprite.NewCanvas(112, 104)
	gape := pulse(frame)
	for _, y := range [...]float64{34, 52, 70} {
		jet(c, 99, y, 11, frame)
		plate(c, steel, 76, y-7, 96, y-6, 100, y-3, 100, y+3, 96, y+6, 76, y+7)
	}
	plates(c, violet, 56, 22, 72, 4, 102, 0, 90, 12, 84, 30)
	plates(c, amber, 74, 7, 97, 2, 91, 8, 72, 12)
	plates(c, steel, 2, 32-gape, 14, 16-gape, 38, 8, 62, 12, 66, 28, 40, 26, 20, 25-gape)
	plates(c, crimson, 16, 19-gape, 38, 11, 56, 14, 56, 19, 38, 18)
	orb(c, steel[:4], 56, 52, 33, 33)
	for i := range 10 {
		spoke(c, violet, spokeAngle(i, 10, frame), 24, -0.25, 33, -0.25, 34, 0, 33, 0.25, 24, 0.25)
	}
	orb(c, crimson[:3], 56, 52, 22, 22)
	orb(c, steel[2:], 55, 52, 19, 18)
	lamps(c, 42, 14, 4, frame)
	lamps(c, 42, 88, 4, frame)
	return c
}

// paintPupil paints the part of the overseer's eye that follows the fighter.
func paintPupil() sprite.Canvas {
	c := sprite.NewCanvas(22, 22)
	orb(c, crimson, 11, 11, 10, 10)
	c.Oval(11, 11, 5.5, 7.5, amber[3])
	c.Oval(11, 11, 2.5, 7, ink)
	c.Box(6, 5, 2, 2, white)
	return c
}
