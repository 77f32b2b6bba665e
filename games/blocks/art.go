package blocks

import (
	"image"
	"math"
	"sync"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// palette is the colour of each kind.
type palette [garbage + 1]scene.Color

var (
	defaultColors = palette{
		pieceI: scene.RGB(0x2fd0ee), pieceO: scene.RGB(0xf7cf3a), pieceT: scene.RGB(0xb362f0), pieceS: scene.RGB(0x55d65c),
		pieceZ: scene.RGB(0xf2506a), pieceJ: scene.RGB(0x4a7af5), pieceL: scene.RGB(0xf8923a), garbage: scene.RGB(0x767c98),
	}
	// colorBlindColors differ in lightness as well as hue. Each kind also gets its own mark.
	colorBlindColors = palette{
		pieceI: scene.RGB(0x8fd8ff), pieceO: scene.RGB(0xf5ea5a), pieceT: scene.RGB(0xd184b0), pieceS: scene.RGB(0x0fa07a),
		pieceZ: scene.RGB(0xc8500a), pieceJ: scene.RGB(0x1560c0), pieceL: scene.RGB(0xeaa520), garbage: scene.RGB(0x767c98),
	}
	// colorBlindMarks are 4x4 bitmaps, with one hexadecimal digit for each row.
	colorBlindMarks = [garbage + 1]uint16{pieceI: 0x0ff0, pieceO: 0xf99f, pieceT: 0xf666, pieceS: 0x36c8, pieceZ: 0x9669, pieceJ: 0x6666, pieceL: 0x0660}

	white = scene.RGB(0xffffff)
	night = scene.RGB(0x0b0d1e)
)

func colorsFor(view playfield.View) *palette {
	if view.ColorBlind {
		return &colorBlindColors
	}
	return &defaultColors
}

// The sheet has a row of blocks and a row of ghosts, each indexed by kind.
var sheet = scene.Sheet{Image: "blocks", Width: 16, Height: 16, Columns: int(garbage) + 1}

const ghostRow = int(garbage) + 1

var (
	defaultSheet    = sync.OnceValue(func() scene.Asset { return paintSheet(&defaultColors, false) })
	colorBlindSheet = sync.OnceValue(func() scene.Asset { return paintSheet(&colorBlindColors, true) })
)

func paintSheet(colors *palette, marked bool) scene.Asset {
	const side, last = 16, 15
	picture := image.NewNRGBA(image.Rect(0, 0, side*sheet.Columns, 2*side))
	for k := pieceI; k <= garbage; k++ {
		base := colors[k]
		for y := range side {
			for x := range side {
				edge := min(x, y, last-x, last-y)
				c := base.Mix(white, 0.1-float64(y)/100).Mix(night, float64(y-7)/60)
				switch {
				case x == last || y == last:
					c = base.Mix(night, 0.72)
				case x == last-1 || y == last-1:
					c = base.Mix(night, 0.35)
				case edge == 0:
					c = base.Mix(white, 0.5)
				case marked && x >= 3 && x < 11 && y >= 3 && y < 11:
					if colorBlindMarks[k]>>(15-(y-3)/2*4-(x-3)/2)&1 != 0 {
						c = night.Mix(base, 0.25)
					}
				case !marked && (y == 2 && x >= 2 && x < 6 || x == 2 && y >= 2 && y < 5):
					c = base.Mix(white, 0.7) // the glint
				}
				picture.Set(int(k)*side+x, y, c)
				if edge > 0 {
					picture.Set(int(k)*side+x, side+y, base.Alpha(0.14))
				}
				if edge == 1 {
					picture.Set(int(k)*side+x, side+y, base.Mix(white, 0.2).Alpha(0.8))
				}
			}
		}
	}
	return scene.PNG(sheet.Image, picture)
}

// The backdrop is a city at dusk. It is scaled up four times on the stage.
const (
	backdropID                    = "city"
	backdropWidth, backdropHeight = 320, 180
)

var backdrop = sync.OnceValue(func() scene.Asset {
	picture := image.NewNRGBA(image.Rect(0, 0, backdropWidth, backdropHeight))
	random := playfield.NewRand(11)
	paintSky(picture, &random)
	paintTowers(picture, &random, 104, scene.RGB(0x35245e), 0)
	paintTowers(picture, &random, 124, scene.RGB(0x201a48), 12)
	paintTowers(picture, &random, 148, scene.RGB(0x100f2a), 22)
	return scene.PNG(backdropID, picture)
})

func paintSky(picture *image.NRGBA, random *playfield.Rand) {
	bands := []uint32{0x0b0d1e, 0x0f1129, 0x141536, 0x1b1944, 0x261d52, 0x35225e, 0x4a2866, 0x66306b, 0x87396c, 0xad486a, 0xcf6068}
	for y := range backdropHeight {
		for x := range backdropWidth {
			c := scene.RGB(bands[min(int((float64(y)+7*sprite.Dither(x, y))/14.4), len(bands)-1)])
			moon := math.Hypot(float64(x-280), float64(y-38))
			switch {
			case moon < 13 && math.Hypot(float64(x-274), float64(y-34)) > 11.5:
				c = scene.RGB(0xf6e7c8)
			case moon < 13:
				c = c.Mix(white, 0.05)
			case y < 100 && random.IntN(190) == 0:
				c = c.Mix(white, float64(random.Between(15, 75))/100)
			}
			picture.Set(x, y, c)
		}
	}
}

// paintTowers paints a skyline whose roofs are near the given row. lit is the percentage of
// windows that are lit.
func paintTowers(picture *image.NRGBA, random *playfield.Rand, skyline int, wall scene.Color, lit int) {
	lamps := []scene.Color{scene.RGB(0xf7cf7a), scene.RGB(0xf7cf7a), scene.RGB(0x7ad8f0), scene.RGB(0xf08aa8)}
	for start := -3; start < backdropWidth; {
		span := 3*random.Between(3, 7) + 1
		roof := skyline + random.Between(-16, 16)
		lamp := wall.Mix(lamps[random.IntN(len(lamps))], 0.25+float64(lit)/60)
		mast := start + random.IntN(3*span)
		for y := roof - 6; y < backdropHeight; y++ {
			for x := start; x < start+span; x++ {
				window := y > roof && (x-start)%3 == 2 && (y-roof)%4 == 3
				if window && random.IntN(100) < lit {
					picture.Set(x, y, lamp)
				} else if y >= roof || x == mast {
					picture.Set(x, y, wall)
				}
			}
		}
		start += span + random.IntN(3)
	}
}
