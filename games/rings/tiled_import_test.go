package rings

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

var red, blue = scene.RGB(0xff0000), scene.RGB(0x0000ff)

// readArt has one image of two tiles. Each is blue, with a red top left quarter.
func readArt(path string) ([]byte, error) {
	if path != "art.png" {
		return nil, fs.ErrNotExist
	}
	return scene.PNG("", sprite.NewCanvas(64, 32).Paint(func(x, y int) scene.Color {
		if x%32 < 16 && y < 16 {
			return red
		}
		return blue
	}).NRGBA).Data, nil
}

// artMap is 20 by 6 cells of 32 pixels, with its start at the top left.
func artMap(tiles, layers string) string {
	return `<map width="20" height="6" tilewidth="32" tileheight="32" backgroundcolor="#102030">
		<tileset firstgid="1" tilewidth="32" tileheight="32" tilecount="2" columns="2"><image source="art.png"/>` + tiles + `</tileset>` +
		layers + `<objectgroup><object name="Spawn Point" x="16" y="32"><point/></object></objectgroup></map>`
}

// bottomRow is a tile layer whose last row starts with the given tiles.
func bottomRow(attributes, tiles string) string {
	return `<layer width="20" height="6" ` + attributes + `><data encoding="csv">` + strings.Repeat("0,", 100) + tiles + strings.Repeat(",0", 19-strings.Count(tiles, ",")) + `</data></layer>`
}

func objects(list string) string { return `<objectgroup name="things">` + list + `</objectgroup>` }

func property(name, value string) string {
	return fmt.Sprintf(`<properties><property name=%q value=%q/></properties>`, name, value)
}

var paintedMap = artMap("", bottomRow("", "1,2")+objects(`<object class="solid" x="96" y="192"><polygon points="0,0 100,0 100,-30"/></object>`))

// loadMap returns a map's level as a recording would give it.
func loadMap(t testing.TB, text string) *level {
	t.Helper()
	packed, _, err := loadLevel(text, readArt)
	if err != nil {
		t.Fatal(err)
	}
	l := startOn(t, "run", packed).level
	expect(t, "packed again", l.pack(), packed)
	return l
}

func (l *level) isSolidAt(p image.Point) bool {
	return l.mask(l.terrain(cellOf(p.X), cellOf(p.Y), layerA)).has(p.X&15, p.Y&15)
}

func TestTerrainKeepsItsGeometry(t *testing.T) {
	const triangle = `<tile id="0"><objectgroup><object><polygon points="0,32 32,0 32,32"/></object></objectgroup></tile>`
	type points = []image.Point
	for name, c := range map[string]struct {
		tiles, layers string
		in, out       points // in the level's pixels, which are half the map's
	}{
		"rotated":      {"", objects(`<object class="solid" x="128" y="0" width="128" height="32" rotation="90"/>`), points{{48, 0}, {63, 63}}, points{{64, 8}, {47, 8}, {50, 64}}},
		"off the grid": {"", objects(`<object class="solid" x="70" y="10" width="40" height="40"/>`), points{{35, 5}, {54, 24}}, points{{34, 5}, {35, 4}, {55, 24}, {54, 25}}},
		"nearly on it": {"", objects(`<object class="solid" x="65" y="31" width="30" height="32"/>`), points{{32, 16}, {47, 31}}, points{{32, 15}}},
		"polygon":      {"", objects(`<object class="solid" x="64" y="128"><polygon points="0,0 128,0 128,-64"/></object>`), points{{95, 33}, {40, 63}}, points{{40, 55}, {96, 60}}},
		"ellipse":      {"", objects(`<object class="solid" x="64" y="0" width="128" height="64"><ellipse/></object>`), points{{33, 16}, {64, 1}}, points{{34, 2}, {93, 29}}},
		"polyline":     {"", objects(`<object class="solid" x="64" y="0"><polyline points="0,0 0,100 100,100"/></object>`), points{{32, 20}, {60, 50}}, points{{40, 40}, {60, 47}}},
		"tile object":  {"", objects(`<object class="solid" gid="1" x="64" y="64" width="96" height="32" rotation="90"/>`), points{{33, 33}, {47, 79}}, points{{50, 20}, {31, 40}}},
		"large slope":  {"", objects(`<object class="slope" x="64" y="0" width="128" height="64"/>`), points{{95, 2}, {40, 31}}, points{{40, 10}}},
		"layer offset": {"", bottomRow(`offsetx="10" offsety="-20"`, "1"), points{{5, 70}, {20, 85}}, points{{4, 70}, {10, 86}}},
		"tile's shape": {triangle, bottomRow("", "1,2147483649"), points{{14, 83}, {17, 83}}, points{{2, 83}, {29, 83}}},
		"scaled shape": {triangle, objects(`<object gid="2147483649" x="64" y="128" width="128" height="64"/>`), points{{33, 35}}, points{{90, 40}}},
	} {
		l := loadMap(t, artMap(c.tiles, c.layers))
		for _, p := range slices.Concat(c.in, c.out) {
			expect(t, fmt.Sprint(name, p), l.isSolidAt(p), slices.Contains(c.in, p))
		}
	}
}

func TestTheRunnerFollowsAPolygonsAngle(t *testing.T) {
	for rise, want := range map[int]int{32: -3, 100: -10, 150: -15} { // in 400 pixels
		l := loadMap(t, artMap("", objects(fmt.Sprintf(`<object class="solid" x="0" y="180"><polygon points="0,0 120,0 520,-%d 640,-%[1]d 640,50 0,50"/></object>`, rise))))
		g := gameOn([]*level{l}, false).hold(60, 0)
		g.holdUntil(t, keyRight, func() bool {
			x := g.runner.at[0].Int()
			if x > 80 && x < 230 && (!g.runner.grounded || int(int8(g.runner.angle)) != want) {
				t.Fatalf("rise %d: at x %d the angle is %d, want %d", rise, x, int8(g.runner.angle), want)
			}
			return x > 290
		})
	}
}

func TestWhatIsSolid(t *testing.T) {
	first := func(name, value string) string { return `<tile id="0">` + property(name, value) + `</tile>` }
	both := bottomRow(`name="Ground"`, "1,2")
	for name, c := range map[string]struct{ tiles, layers, want string }{
		"unmarked":           {"", both, "##."},
		"collides":           {first("collides", "true"), both, "#.."},
		"a variant":          {first("Is_Solid", "1"), both, "#.."},
		"does not collide":   {first("collides", "false"), both, ".#."},
		"not a truth value":  {first("collides", "maybe"), both, "##."},
		"a full shape":       {`<tile id="0"><objectgroup><object width="32" height="32"/></objectgroup></tile>`, both, "#.."},
		"one way":            {first("oneWay", "true"), both, "=#."},
		"harmful":            {first("isLethal", "true"), both, ".#."},
		"background":         {"", both + bottomRow(`name="Background 2"`, "0,0,1"), "##."},
		"background group":   {"", both + `<group name="Decor">` + bottomRow("", "0,0,1") + `</group>`, "##."},
		"parallax":           {"", both + bottomRow(`parallaxx="0.5"`, "0,0,1"), "##."},
		"foreground":         {"", both + bottomRow(`name="Foreground"`, "0,0,1"), "##."},
		"only a foreground":  {"", bottomRow(`name="Background"`, "1") + bottomRow(`name="Foreground"`, "0,0,1"), "..#"},
		"only a background":  {"", bottomRow(`name="Background"`, "1"), "#.."},
		"hidden collisions":  {"", both + bottomRow(`name="Collisions" visible="0"`, "0,0,1"), "..#"},
		"hidden":             {first("collides", "true"), bottomRow(`visible="0"`, "1"), "..."},
		"a static body":      {"", objects(`<object gid="1" x="32" y="192">` + property("bodyType", "static") + `</object><object gid="1" x="0" y="192"/>`), ".#."},
		"a layer of shapes":  {"", `<objectgroup name="Walls"><object x="0" y="160" width="64" height="32"/></objectgroup>`, "##."},
		"a shape on its own": {"", objects(`<object x="0" y="160" width="64" height="32"/>`), "..."},
	} {
		g := gameOn([]*level{loadMap(t, artMap(c.tiles, c.layers))}, false)
		expect(t, name, string([]rune{g.observedChar(0, 5), g.observedChar(1, 5), g.observedChar(2, 5)}), c.want)
	}
}

func TestEntitiesByTheirUsualNames(t *testing.T) {
	for _, attribute := range []string{`name="player"`, `class="Spawn"`, `name="player_start"`, `name="Hero" class="actor"`, `class="start"`} {
		expect(t, attribute, loadMap(t, artMap("", objects(`<object x="100" y="64" `+attribute+`/>`))).start, image.Pt(3, 1))
	}
	l := loadMap(t, artMap("", objects(`<object class="start" x="100" y="140"/><object class="solid" x="0" y="140" width="200" height="50"/>
		<object class="spikes" x="320" y="0" width="96" height="32"/><object name="Exit" x="500" y="32"/>`)))
	expect(t, "a start on ground that is off the grid", l.start, image.Pt(3, 3))
	for x, want := range map[int]entity{9: noEntity, 10: spikes, 12: spikes, 13: noEntity, 15: goal} {
		expect(t, fmt.Sprint("column ", x), l.At(x, 0).entity, want)
	}
}

// colourAt returns the colour of the map's picture at a pixel of the level, as a frame shows it.
func colourAt(t *testing.T, l *level, at image.Point) (colour scene.Color) {
	t.Helper()
	g := gameOn([]*level{l}, false)
	var frame scene.Frame
	g.Draw(&frame, playfield.View{})
	for _, o := range frame.Objects {
		p := at.Sub(image.Pt(int(o.X), int(o.Y)))
		if o.Name != "map" || !p.In(image.Rect(0, 0, o.Columns*cellSize, len(o.Cells)/o.Columns*cellSize)) {
			continue
		}
		images := g.Stage(playfield.View{}).Images
		sheet, err := png.Decode(bytes.NewReader(images[slices.IndexFunc(images, func(a scene.Asset) bool { return a.ID == o.Image })].Data))
		if err != nil {
			t.Fatal(err)
		}
		tile := o.Cells[cellOf(p.Y)*o.Columns+cellOf(p.X)].Cell()
		if c, _ := color.NRGBAModel.Convert(sheet.At(tile%sheetColumns*cellSize+p.X&15, tile/sheetColumns*cellSize+p.Y&15)).(color.NRGBA); c.A != 0 {
			colour = scene.Color(c)
		}
	}
	return colour
}

func TestAMapIsDrawnWithItsOwnImages(t *testing.T) {
	for name, c := range map[string]struct {
		layers string
		at     image.Point
		want   scene.Color
	}{
		"a tile":           {bottomRow("", "2"), image.Pt(3, 83), red},
		"its other corner": {bottomRow("", "2"), image.Pt(12, 92), blue},
		"flipped":          {bottomRow("", "2147483649"), image.Pt(12, 83), red},
		"turned right":     {bottomRow("", "2684354561"), image.Pt(12, 83), red},
		"turned left":      {bottomRow("", "1610612737"), image.Pt(3, 92), red},
		"tinted":           {bottomRow(`tintcolor="#800000"`, "1"), image.Pt(3, 83), scene.RGB(0x800000)},
		"faded":            {bottomRow(`opacity="0.2"`, "1"), image.Pt(3, 83), red.Alpha(0.2)},
		"a rotated object": {objects(`<object gid="1" x="64" y="64" width="64" height="64" rotation="90"/>`), image.Pt(60, 35), red},
		"lower on top":     {objects(`<object gid="1" x="64" y="80"/><object gid="1" x="64" y="64"/>`), image.Pt(35, 27), red},
		"a repeated image": {`<imagelayer repeatx="1" offsety="32"><image source="art.png"/></imagelayer>`, image.Pt(99, 19), red},
		"parallax":         {bottomRow(`parallaxx="0.5"`, "1"), image.Pt(83, 83), red}, // the view's centre is at 160
	} {
		expect(t, name, colourAt(t, loadMap(t, artMap("", c.layers)), c.at), c.want)
	}
	l := loadMap(t, paintedMap)
	expect(t, "the background", l.picture.background, scene.RGB(0x102030))
	expect(t, "Rings' art under a tile", l.art().at(0, 5), drawnCell{})
	expect(t, "Rings' art for a shape", l.art().at(5, 5).tile != 0, true)
	l = loadMap(t, strings.Replace(paintedMap, "art.png", "gone.png", 1))
	expect(t, "Rings' art for a missing image", l.art().at(0, 5).tile != 0, true)
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	ground := bottomRow(`name="Ground"`, "1")
	for text, want := range map[string]string{
		paintedMap: "",
		strings.Replace(paintedMap, "art.png", "gone.png", 1):                                              `the image "gone.png" is not drawn`,
		strings.Replace(paintedMap, `columns="2"`, `columns="1"`, 1):                                       "is smaller than the map says",
		artMap("", ground+bottomRow(`name="Sky"`, "0,1,1")):                                                `layer "Sky", tile 1, 5 and 1 more: not solid`,
		artMap("", bottomRow(`name="Old" visible="0"`, "1")):                                               `layer "Old", tile 0, 5: hidden`,
		artMap(`<tile id="0" class="tree"/>`, ground):                                                      `does not know "tree"`,
		artMap(`<tile id="0"><animation/></tile>`, ground):                                                 "tile animations",
		artMap(`<tile id="0">`+property("friction", "1")+`</tile>`, ground):                                `mean nothing to Rings: "friction"`,
		artMap(`<tile id="0">`+property("collides", "maybe")+`</tile>`, ground):                            `where it is "maybe"`,
		artMap("", objects(`<object id="7" name="door" x="9" y="9"/>`)):                                    `layer "things", object 7: left out`,
		artMap("", objects(`<object class="ring" x="-99" y="9"/>`)):                                        "outside the map",
		artMap("", objects(`<object gid="1" x="-99" y="9"/>`)):                                             "outside the map",
		artMap("", objects(`<object class="ring" x="64" y="0" width="99" height="9"/>`)):                   "a ring takes one cell",
		artMap("", objects(`<object class="ring" x="99" y="9"/><object class="life" x="99" y="9"/>`)):      "a cell holds one entity",
		artMap("", objects(`<object name="player" x="99" y="9"/>`)):                                        "the map has 2 starts",
		artMap("", objects(`<object class="platform" x="64" y="0" width="99" height="9" rotation="20"/>`)): "a platform must be level",
		artMap("", objects(`<object class="platform" x="64" y="10" width="99" height="9"/>`)):              "a platform's top is moved",
		artMap("", objects(`<object class="curve_1" x="64" y="0" width="99" height="99"/>`)):               "takes the nearest cell",
		artMap("", `<imagelayer name="Sketch" visible="0"><image source="art.png"/></imagelayer>`):         `layer "Sketch": hidden`,
	} {
		_, warnings, err := loadLevel(text, readArt)
		if err != nil || len(warnings) != min(len(want), 1) || !strings.Contains(strings.Join(warnings, ""), want) {
			t.Errorf("got %q, %v; want %q", warnings, err, want)
		}
	}
}

func TestTheTemplateKeepsTheFirstFormat(t *testing.T) {
	template, _ := readShipped("template.tmx")
	packed, warnings, err := loadLevel(template, func(path string) ([]byte, error) {
		text, err := readShipped(path)
		return []byte(text), err
	})
	if !strings.HasPrefix(packed, "packed 96 24\n") || warnings != nil || err != nil {
		t.Errorf("got %.20q, %q, %v", packed, warnings, err)
	}
}

func TestNoDamagedWordOfAPackedLevelIsRead(t *testing.T) {
	words := strings.Fields(loadMap(t, paintedMap).pack())
	for i := 1; i < len(words); i++ {
		damaged := slices.Concat(words[:i], []string{"x" + words[i][1:]}, words[i+1:])
		for _, text := range []string{strings.Join(damaged, " "), strings.Join(words[:i], " ") + " "} {
			if _, err := checkLevel(text); err == nil {
				t.Fatalf("word %d: it was accepted", i)
			}
		}
	}
}

func FuzzMap(f *testing.F) {
	f.Add(paintedMap)
	f.Add(artMap(`<tile id="0"><objectgroup><object width="9" height="9"><ellipse/></object></objectgroup></tile>`,
		`<objectgroup parallaxx="0.5"><object gid="1" x="64" y="64" width="99" height="9" rotation="30" class="platform"/></objectgroup>
		<imagelayer repeaty="1"><image source="art.png" trans="ff0000"/></imagelayer>`))
	f.Fuzz(func(t *testing.T, text string) {
		if packed, _, err := loadLevel(text, readArt); err == nil && isMap(text) {
			startOn(t, "run", packed).hold(30, keyRight).Draw(&scene.Frame{}, playfield.View{Debug: true})
		}
	})
}
