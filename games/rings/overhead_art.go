package rings

import (
	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// overhead is a theme's art for the walk mode, which is seen from above. A cell either blocks
// the walker or does not, so each is drawn as a whole wall or as floor.
type overhead struct {
	assets []scene.Asset
	floor  sprite.Sprite
	water  scene.Color // round the level
	walker [down + 1]sprite.Animation
	cheer  sprite.Sprite

	sheet                 scene.Sheet
	walls                 [1 << 4][wallVariants]scene.Tile // by the sides that are open, with a bit for each heading
	growth                [3]scene.Tile                    // on top of wide walls
	tufts                 []scene.Tile
	planks, paving, shore scene.Tile
	shadow                scene.Tile // on the floor below a wall
}

const wallVariants = 8

var overheadOf = perTheme(func(index int) *overhead {
	t := &themes[index]
	atlas := sprite.NewAtlas("floor " + t.id)
	o := &overhead{floor: atlas.Add(t.paintFloor()), water: scene.RGB([len(themes)]uint32{0x3880d0, 0x50284c, 0x183060}[index])}
	for heading := range o.walker {
		o.walker[heading] = atlas.Animate(4, func(frame int) sprite.Canvas { return paintWalker(playfield.Action(heading), frame) })
	}
	o.cheer = atlas.Add(paintCheeringWalker())

	var tiles tileSheet
	for variant := range wallVariants {
		top := t.paintWallTop(index, variant)
		for open := range o.walls {
			o.walls[open][variant] = tiles.add(t.paintWall(index, top, playfield.ActionSet(open), variant))
		}
	}
	for i := range o.growth {
		o.growth[i] = tiles.add(t.paintGrowth(index, i))
	}
	for _, tuft := range t.paintTufts(index) {
		c := sprite.NewCanvas(cellSize, cellSize)
		c.Stamp(tuft, (cellSize-tuft.Rect.Dx())/2, (cellSize-tuft.Rect.Dy())/2)
		o.tufts = append(o.tufts, tiles.add(c))
	}
	add := func(shade func(x, y int) scene.Color) scene.Tile {
		return tiles.add(sprite.NewCanvas(cellSize, cellSize).Paint(shade))
	}
	floor := scene.RGB(t.floor)
	o.planks = add(func(x, y int) scene.Color {
		return floor.Mix(scene.RGB(0xb88850), [4]float64{0.7, 0.7, 0.7, 1}[x&3]).Alpha(float64(min(y, cellSize-1-y)))
	})
	o.paving = add(func(x, y int) scene.Color {
		return floor.Mix(white, 0.45).Alpha(float64(min(x&7, y&7, x&7+y&7-2, 14-x&7-y&7)))
	})
	o.shadow = add(func(_, y int) scene.Color { return ink.Alpha(0.2 * float64(min(4-y, 1))) })
	o.shore = add(func(x, y int) scene.Color {
		switch bank := 6 + ragged[0][x]/2; {
		case y < bank:
			return t.earth(1 + y/4)
		case y < bank+2:
			return o.water.Mix(white, 0.35)
		}
		return scene.Color{}
	})
	sheet, asset := tiles.finish("walls " + t.id)
	o.sheet, o.assets = sheet, []scene.Asset{atlas.Asset(), asset}
	return o
})

// paintFloor makes a faint chequerboard, by which a player can count cells.
func (t *theme) paintFloor() sprite.Canvas {
	const columns, rows = 26, 14
	c := sprite.NewCanvas(columns*cellSize, rows*cellSize)
	light := scene.RGB(t.floor)
	squares, speck, glint := [2]scene.Color{light, light.Mix(scene.RGB(t.turf[2]), 0.14)}, light.Mix(scene.RGB(t.turf[2]), 0.45), light.Mix(white, 0.3)
	for y := range rows {
		for x := range columns {
			fill(c, x*cellSize, y*cellSize, cellSize, cellSize, squares[(x+y)&1])
			random := randomAt(x, y, 'g')
			for i := range random.IntN(4) {
				fill(c, x*cellSize+random.IntN(14), y*cellSize+random.IntN(cellSize), 2, 1, [2]scene.Color{speck, glint}[i&1])
			}
		}
	}
	return c
}

// wallColours returns a wall's shades, from light to dark: a hedge, sandstone or slate.
func (t *theme) wallColours(theme int) [4]scene.Color {
	body := scene.RGB([len(themes)]uint32{downs: 0x328148, canyon: 0x984444, glacier: 0x646c94}[theme])
	return [4]scene.Color{body.Mix(scene.RGB(t.turf[0]), 0.3), body, body.Mix(ink, 0.22), body.Mix(ink, 0.55)}
}

// paintWallTop makes one variant of the top of a wall. Any two join.
func (t *theme) paintWallTop(theme, variant int) sprite.Canvas {
	shades := t.wallColours(theme)
	c := sprite.NewCanvas(cellSize, cellSize)
	fill(c, 0, 0, cellSize, cellSize, shades[1])
	random := randomAt(theme, variant, 'w')
	for range [len(themes)]int{downs: 5, canyon: variant / 3, glacier: variant / 3}[theme] {
		x, y := random.Between(3, 12), random.Between(3, 12)
		switch theme {
		case downs:
			c.Oval(float64(x), float64(y+1), 3.5, 3, shades[2])
			c.Oval(float64(x), float64(y), 3.2, 2.6, shades[1])
			fill(c, x-1, y-2, 3, 1, shades[0])
		case canyon:
			fill(c, x-3, y, 6, 1, shades[0])
			fill(c, x-2, y+1, 6, 1, shades[2])
		default:
			limb(c, point{float64(x - 2), float64(y + 2)}, point{float64(x + 2), float64(y - 2)}, 0.7, 0.7, shades[0])
		}
	}
	if theme == downs && variant == 0 {
		fill(c, 6, 7, 2, 2, scene.RGB(t.bloom))
	}
	return c
}

// paintGrowth makes the top of a wall with a treetop, a boulder or a fir on it, in one of three sizes.
func (t *theme) paintGrowth(theme, size int) sprite.Canvas {
	shades := t.wallColours(theme)
	c := sprite.NewCanvas(cellSize, cellSize)
	fill(c, 0, 0, cellSize, cellSize, shades[1])
	x, radius := [3]float64{6, 9, 8}[size], 5+1.4*float64(size)
	c.Oval(x, 16-radius*0.7, radius, radius*0.7, shades[2])
	switch theme {
	case downs:
		c.Oval(x, 14-radius*0.85, radius-0.5, radius*0.85, t.leaf(1).Mix(shades[1], 0.4))
		c.Oval(x+1, 13-radius, radius*0.6, radius*0.5, t.leaf(1))
	case canyon:
		c.Oval(x, 14-radius*0.7, radius-1, radius*0.7, scene.RGB(t.strata[2]))
		c.Oval(x+1, 13-radius*0.85, radius*0.5, radius*0.35, scene.RGB(t.strata[4]))
	default:
		for row := range 9 + 2*size {
			half, y := row/4+row%4, 5-2*size+row
			fill(c, int(x)-half, y, 2*half+1, 1, t.leaf(2))
			fill(c, int(x), y, half+1, 1, t.leaf(min(row%4/2, 1)))
		}
	}
	return c
}

// paintWall gives a wall's top a rim on its open sides, and a face towards the viewer.
func (t *theme) paintWall(theme int, top sprite.Canvas, open playfield.ActionSet, variant int) sprite.Canvas {
	shades := t.wallColours(theme)
	face := shades[2].Mix(shades[3], 0.4)
	return sprite.NewCanvas(cellSize, cellSize).Paint(func(x, y int) scene.Color {
		distances := [down + 1]int{left: x, right: cellSize - 1 - x, up: y, down: cellSize - 1 - y}
		for heading := range distances {
			if !open.Has(playfield.Action(heading)) {
				distances[heading] = cellSize
			}
		}
		across, along := min(distances[left], distances[right]), min(distances[up], distances[down])
		brow := 5 + ragged[variant%variants][x]/2
		switch {
		case across+along < 2: // a rounded corner
			return scene.Color{}
		case across == 0 || along == 0 || across+along == 2:
			return shades[3]
		case distances[down] < brow && (x+variant)%5 == 0:
			return shades[3]
		case distances[down] < brow:
			return face
		case distances[down] == brow || across == 1 || along == 1:
			return shades[0]
		}
		return scene.Color(top.NRGBAAt(x, y))
	})
}
