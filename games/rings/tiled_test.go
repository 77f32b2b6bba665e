package rings

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

const levelsFolder = "../../examples/levels"

var update = flag.Bool("update", false, "write the Tiled tileset again from the game's art")

// tileClasses is the shipped tileset, with the quarter circle laid out as it is
// used. Users' maps hold these positions, so tiles are only ever added.
var tileClasses = strings.Fields(`
	solid  platform slope         ramp_low    ramp_high    start   goal    checkpoint     -       -       -       curve_7
	ring   life     spikes        spring      strong_spring spring_left spring_right loop -       -       -       curve_6
	beetle wasp     hopper        -           -            -       -       -              -       -       curve_4 curve_5
	layer_a layer_b ground_layer_a ground_layer_b -        -       -       -              curve_1 curve_2 curve_3 solid`)

const tileColumns = 12

func paintTile(class string) image.Image {
	c := sprite.NewCanvas(cellSize, cellSize)
	letters := sprite.Palette{'#': white}
	switch t := entityNamed(class); {
	case class == "-":
	case class == loopClass:
		c.Oval(8, 8, 8, 8, scene.RGB(themes[downs].track[1]))
		c.Oval(8, 8, 5, 5, scene.Color{})
	case t == noEntity:
		s := tileContext{own: cell(slices.Index(shapeNames[:], class))}
		return s.paint(&themes[downs], &masks[s.own])
	case t >= toLayerA:
		c.Box(0, 0, cellSize, cellSize, []scene.Color{scarf, vest}[(t-toLayerA)&1].Alpha(0.7))
		c.Stamp(letters.Parse([]string{".###. #...# #...# ##### #...# #...#", "####. #...# ####. #...# #...# ####."}[(t-toLayerA)&1]), 5, 4)
		c.Box(0, 13, cellSize*int((t-toLayerA)/2), 3, white)
	case t == start:
		c.Stamp(paintFace(), 2, 1)
	default: // crop the sprite to its most recognisable part
		pictures := paintEntity(t)
		size := pictures[0].Rect.Size()
		at := image.Pt((cellSize-size.X)/2, cellSize-size.Y)
		if t == goal || t == checkpoint {
			pictures = pictures[1:]
			at = image.Pt(-size.X/2+1, -2)
		}
		c.Stamp(pictures[0], at.X, at.Y)
	}
	return c
}

func TestTheShippedTilesetHasEveryShapeAndEntity(t *testing.T) {
	picture := sprite.NewCanvas(tileColumns*cellSize, len(tileClasses)/tileColumns*cellSize)
	tileset := fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="rings" tilewidth="16" tileheight="16" tilecount="%d" columns="%d">
 <transformations hflip="1" vflip="1" rotate="1" preferuntransformed="1"/>
 <image source="rings.png" width="%d" height="%d"/>
`, len(tileClasses), tileColumns, picture.Rect.Dx(), picture.Rect.Dy())
	for i, class := range tileClasses {
		picture.Stamp(paintTile(class), i%tileColumns*cellSize, i/tileColumns*cellSize)
		tileset += fmt.Sprintf(" <tile id=\"%d\" type=%q/>\n", i, strings.Replace(class, "-", "blank", 1))
	}
	tileset += "</tileset>\n"
	if *update {
		if os.WriteFile(levelsFolder+"/rings.tsx", []byte(tileset), 0o644) != nil || os.WriteFile(levelsFolder+"/rings.png", scene.PNG("", picture.NRGBA).Data, 0o644) != nil {
			t.Fatal("cannot write the tileset")
		}
	}
	shipped, _ := readShipped("rings.tsx")
	data, _ := os.ReadFile(levelsFolder + "/rings.png")
	if size, err := png.DecodeConfig(bytes.NewReader(data)); shipped != tileset || err != nil || size.Height != picture.Rect.Dy() {
		t.Error("the tileset is out of date; run this test with -update")
	}
	for _, info := range entities[1:] {
		expect(t, info.name, slices.Contains(tileClasses, info.name), true)
	}
	for _, name := range shapeNames[1:] {
		expect(t, name, slices.Contains(tileClasses, name), true)
	}
}

func readShipped(path string) (string, error) {
	data, err := os.ReadFile(filepath.Join(levelsFolder, path))
	return string(data), err
}

func imported(t *testing.T, text string) *game {
	t.Helper()
	packed, err := importLevel(text, readShipped)
	if err != nil {
		t.Fatal(err)
	}
	return startOn(t, "run", packed)
}

// The template's second loop is one quarter circle, flipped, on the layers A and B.
func TestTheTemplatesLoopsWorkBothWays(t *testing.T) {
	template, _ := readShipped("template.tmx")
	for _, middle := range []int{32, 56} {
		for direction, want := range map[int]string{1: "FRCLF", -1: "FLCRF"} {
			g := imported(t, template)
			g.runner = newRunner(g.level, image.Pt(middle-direction*9, 19))
			if modes, through := roundTheLoop(g, fixed.Of(8*direction), 18); modes != want || !through {
				t.Errorf("the loop at %d, going %d: went %s", middle, direction, modes)
			}
		}
	}
}

func TestTheShippedLevelsCanBeWon(t *testing.T) {
	for _, name := range []string{"template.tmx", "hills.txt"} {
		text, _ := readShipped(name)
		expect(t, name, imported(t, text).hold(1500, keyRight).status, playfield.Won)
	}
}

func mapOf(attributes, layers string) string {
	return `<map orientation="orthogonal" tilewidth="32" tileheight="32" ` + attributes + `>
		<tileset firstgid="1" source="rings.tsx"/><tileset firstgid="100" name="own" tilewidth="32" tileheight="32" tilecount="4" columns="2"/>` + layers + `</map>`
}

func TestMapsBecomeCells(t *testing.T) {
	const flippedSlope, flippedSpring = 0x80000000 + 3, 0x80000000 + 19
	g := imported(t, mapOf(`width="9" height="9" infinite="1"`, fmt.Sprintf(`
		<layer name="ground"><data encoding="csv"><chunk x="-16" y="-4" width="4" height="1">101,%d,0,13</chunk></data></layer>
		<layer name="hidden" visible="0"><data encoding="csv"><chunk x="-16" y="-4" width="4" height="1">1,1,1,1</chunk></data></layer>
		<objectgroup><object name="Start" x="-500" y="-128"><point/></object><object gid="%d" x="-448" y="-128" width="32" height="32"/>
		<object type="tree" x="900" y="900"/></objectgroup>`, flippedSlope, flippedSpring)))
	want := startOn(t, "run", `S.<.`, `#\.o`)
	expect(t, "the level", g.level.pack(), want.level.pack())

	g = imported(t, mapOf(`width="4" height="2"`, `<objectgroup><object name="start" x="0" y="0" width="32" height="32"/>
		<object class="solid" x="0" y="32" width="96" height="32"/></objectgroup>`))
	expect(t, "a rectangle", g.level.pack(), startOn(t, "run", "S...", "###.").level.pack())

	for layers, want := range map[string]string{
		``: "the map has no start",
		`<layer width="2" height="1"><data encoding="csv">6,6</data></layer>`:                                                                    "tile 1, 0: this is a second start, after the one at tile 0, 0",
		`<layer width="2" height="1"><data encoding="csv">6,0</data></layer><layer width="2" height="1"><data encoding="csv">1,0</data></layer>`: "inside terrain",
		`<objectgroup><object name="start" x="999999" y="999999"/></objectgroup>`:                                                                "limit",
	} {
		if _, err := importLevel(mapOf(`width="2" height="1"`, layers), readShipped); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
