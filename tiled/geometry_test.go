package tiled

import (
	"image"
	"image/color"
	"math"
	"testing"
)

func TestOutlinesAreRotatedAboutTheAnchor(t *testing.T) {
	for _, text := range []string{
		tmx(`<objectgroup><object x="10" y="20" width="4" height="2" rotation="90"/><object gid="11" x="10" y="5" rotation="90"/>
<object x="1" y="9" rotation="180"><polyline points="0,0 3,-4"/></object><object y="30" width="8" height="4"><ellipse/></object></objectgroup>`),
		tmj(`{"type":"objectgroup", "objects":[{"x":10, "y":20, "width":4, "height":2, "rotation":90, "ellipse":false}, {"gid":11, "x":10, "y":5, "rotation":90},
{"x":1, "y":9, "rotation":180, "polyline":[{"x":0, "y":0}, {"x":3, "y":-4}]}, {"y":30, "width":8, "height":4, "ellipse":true}]}`),
	} {
		layer := parse(t, text).Layers[0]
		o := layer.Objects
		same(t, []string{o[0].Shape, o[1].Shape, o[2].Shape, o[3].Shape}, []string{"rectangle", "rectangle", "polyline", "ellipse"})
		same(t, o[0].Outline, []Point{{10, 20}, {10, 24}, {8, 24}, {8, 20}})
		same(t, o[1].Outline, []Point{{26, 5}, {26, 21}, {10, 21}, {10, 5}})
		same(t, o[2].Outline, []Point{{1, 9}, {-2, 13}})
		for _, p := range o[3].Outline {
			same(t, math.Round(1000*math.Hypot((p.X-4)/4, (p.Y-32)/2)), 1000)
		}
		same(t, layer.DrawOrder, []int{1, 2, 0, 3})
	}
}

func TestTileInfo(t *testing.T) {
	for _, text := range []string{
		`<map width="0" height="0" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="6" margin="1" spacing="2">
<tileoffset x="3" y="4"/><image source="a/../b.png" width="20" height="16" trans="ff00ff"/><tile id="3"><properties><property name="collides" value="true"/></properties>
<objectgroup><object x="1" y="2"><point/></object></objectgroup><animation/></tile></tileset></map>`,
		`{"width":0, "height":0, "tilewidth":8, "tileheight":8, "tilesets":[{"firstgid":1, "tilewidth":8, "tileheight":6, "margin":1, "spacing":2,
"tileoffset":{"x":3, "y":4}, "image":"b.png", "imagewidth":20, "transparentcolor":"#ff00ff", "tileproperties":{"3":{"collides":true}},
"tiles":{"3":{"objectgroup":{"objects":[{"x":1, "y":2, "point":true}]}, "animation":[]}}}]}`,
	} {
		m := parse(t, text)
		same(t, m.Info(4), TileInfo{
			Image: Image{Path: "b.png", Region: image.Rect(11, 9, 19, 15), Transparent: color.NRGBA{R: 255, B: 255, A: 255}},
			Size:  image.Pt(8, 6), Offset: Point{3, 4}, Properties: map[string]string{"collides": "true"},
			Shapes: []Object{{X: 1, Y: 2, Visible: true, Shape: "point", Outline: []Point{{1, 2}}}},
		})
		same(t, m.Skipped, []string{"tile animations"})
	}
}

func TestAppearanceIsInherited(t *testing.T) {
	layer := parse(t, tmx(`<group opacity="0.5" parallaxx="0.5"><imagelayer tintcolor="#80ff0000" parallaxx="0.5" repeatx="1"><image source="sky.png"/></imagelayer></group>`)).Layers[1]
	same(t, []any{layer.Tint, layer.Parallax, layer.Image.Path, layer.RepeatX}, []any{color.NRGBA{R: 255, A: 64}, Point{0.25, 1}, "sky.png", true})
}

func TestWhatIsNotANumberIsNeverZero(t *testing.T) {
	inJSON := func(fields string) string { return tmj(`{"type":"objectgroup", "objects":[{` + fields + `}]}`) }
	for text, want := range map[string]string{
		inJSON(`"x":null`):                 `x is "null"`,
		inJSON(`"rotation":true`):          `rotation is "true"`,
		inJSON(`"gid":null`):               `gid is "null"`,
		inJSON(`"polygon":[{"x":1}]`):      `points is "1,"`,
		object(`x="NaN"`):                  `x is "NaN"`,
		object(`width=""`):                 `width is ""`,
		tmxLayer("", `<tile gid=""/>`):     `gid is ""`,
		tmjLayer(`"data":[0,null,0,0]`):    `"null" is not a tile's id`,
		tmx(`<group opacity="half"/>`):     `opacity is "half"`,
		tmx(`<group x="left"/>`):           `x is "left"`,
		tmx(`<group tintcolor="#12345"/>`): `tintcolor is "#12345"`,
		tmx(`<objectgroup><object><polygon points="0,0 1;2"/></object></objectgroup>`): "pairs of numbers",
		tmx(`<tileset firstgid="99" margin="wide"/>`):                                  `margin is "wide"`,
	} {
		_, err := Parse(text, readFolder)
		wantError(t, err, want)
	}
}

func TestLDtkIsNamed(t *testing.T) {
	for _, text := range []string{`{"__header__":{"app": "LDtk"}}`, `{"jsonVersion":"0.6", "defaultGridSize":16}`, `{"layerInstances":[]}`} {
		same(t, Resembles(text), true)
		_, err := Parse(text, nil)
		wantError(t, err, "turn on the Tiled export in LDtk's")
	}
}
