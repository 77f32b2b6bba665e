package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image/color"
	"io"
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

// folder holds the files beside the maps of these tests.
var folder = map[string]string{
	"sets/land.tsx": `<?xml version="1.0" encoding="UTF-16"?>
<tileset tilewidth="16" tileheight="16" tilecount="4">
 <tile id="0" type="solid"/>
 <tile id="1" class="spring"><properties><property name="power" value="10"/><property name="colour" value="red"/></properties></tile>
</tileset>`,
	"sets/things.tsj": `{"type":"tileset", "tilewidth":8, "tileheight":8, "tilecount":1, "objectalignment":"center",
 "tiles":[{"id":7, "type":"ring", "imagewidth":10, "imageheight":6}]}`,
	"kinds/spring.tx": `<template><tileset firstgid="1" source="..\sets\land.tsx"/>
<object name="big" gid="2147483650" width="32" height="16"><properties><property name="power" value="16"/></properties></object></template>`,
	"kinds/ring.tj": `{"type":"template", "tileset":{"firstgid":1, "source":"../sets/things.tsj"}, "object":{"gid":8}}`,
	"kinds/zone.tx": `<template><object type="goal" width="5" height="6" rotation="90" visible="0"/></template>`,
	"kinds/lost.tx": `<template><tileset firstgid="1" source="lost.tsx"/><object gid="1"/></template>`,
	"kinds/bare.tx": `<template><object gid="1"/></template>`,
	"kinds/none.tx": `<template/>`,
	"sets/bad.tsx":  "<tileset>\n\n<tile id=\"x\"/></tileset>",
}

func readFolder(path string) (string, error) {
	if text, ok := folder[path]; ok {
		return text, nil
	}
	return "", fs.ErrNotExist
}

// tmx returns a map of 2 by 2 cells whose body starts on line 3.
func tmx(body string) string {
	return `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="11" source="sets/land.tsx"/>
` + body + "</map>"
}

// tmj is tmx in JSON.
func tmj(layers string) string {
	return `{"type":"map", "orientation":"orthogonal", "width":2, "height":2, "tilewidth":16, "tileheight":16,
"tilesets":[{"firstgid":11, "source":"sets\/land.tsx"}], "layers":[
` + layers + "]}"
}

func tmxLayer(attrs, data string) string {
	return tmx(`<layer name="a" width="2" height="2"><data ` + attrs + `>` + data + `</data></layer>`)
}

func tmjLayer(fields string) string {
	return tmj(`{"type":"tilelayer", "name":"a", "width":2, "height":2, ` + fields + `}`)
}

func infinite(text string) string {
	return strings.NewReplacer("<map ", `<map infinite="1" `, `{"type":"map",`, `{"type":"map", "infinite":true,`).Replace(text)
}

func pack(compression string, tiles ...uint32) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, tiles)
	if w != nil {
		_, _ = w.Write(data) // a buffer cannot fail
		_ = w.Close()
		data = packed.Bytes()
	}
	return base64.StdEncoding.EncodeToString(data)
}

func parse(t *testing.T, text string) *Map {
	t.Helper()
	m, err := Parse(text, readFolder)
	if err != nil || !Resembles(text) {
		t.Fatalf("%s\ngot %v; resembles: %v", text, err, Resembles(text))
	}
	return m
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

// plain leaves out the geometry and appearance, which have their own tests.
func plain(layers []Layer) []Layer {
	for i := range layers {
		layer := &layers[i]
		layer.Tint, layer.Parallax = color.NRGBA{}, Point{}
		for j := range layer.Objects {
			layer.Objects[j].Shape, layer.Objects[j].Outline = "", nil
		}
	}
	return layers
}

// encodings returns one map in every format. Its second cell is flags alone.
func encodings() []string {
	const csv = "11,2147483648,\n0, 4026531852"
	texts := []string{
		tmxLayer(`encoding="csv"`, "\n"+csv+"\n"),
		tmxLayer("", `<tile gid="11"/> <tile gid="2147483648"/> <tile/> <tile gid="4026531852"/> `),
		tmjLayer(`"data":[` + csv + `]`),
		`<?xml version="1.0" encoding="UTF-16"?><!-- <a> --><!DOCTYPE map SYSTEM "map.dtd">` + tmxLayer(`encoding="csv"`, csv),
	}
	for _, compression := range []string{"", "zlib", "gzip", "zstd"} {
		data := pack(compression, 11, 1<<31, 0, 0xf000000c)
		texts = append(texts,
			tmxLayer(`encoding="base64" compression="`+compression+`"`, "\n  "+data+"\n "),
			tmjLayer(fmt.Sprintf(`"data":%q, "encoding":"base64", "compression":%q`, data, compression)))
	}
	return texts
}

func TestEncodingsParseTheSame(t *testing.T) {
	for _, text := range encodings() {
		m := parse(t, text)
		same(t, []int{m.Width, m.Height, m.TileWidth, m.TileHeight}, []int{2, 2, 16, 16})
		same(t, plain(m.Layers), []Layer{{Name: "a", Kind: TileLayer, Visible: true, Cells: []Cell{{0, 0, 11}, {1, 1, 0xf000000c}}}})
	}
}

func TestFlagsAreSplitFromIDs(t *testing.T) {
	m := parse(t, tmx(""))
	for flags := range Tile(16) {
		tile := flags<<28 | 12
		same(t, []any{tile.ID(), tile.FlipX(), tile.FlipY(), tile.FlipDiagonal(), m.Class(tile)},
			[]any{12, flags&8 != 0, flags&4 != 0, flags&2 != 0, "spring"})
	}
	same(t, []string{m.Class(0), m.Class(10), m.Class(11), m.Class(13), m.Class(99)}, []string{"", "", "solid", "", ""})
}

func TestEmbeddedTilesetsNeedNoFiles(t *testing.T) {
	const head = `{"width":0, "height":0, "tilewidth":1, "tileheight":1, "tilesets":`
	for _, text := range []string{
		`<map width="0" height="0" tilewidth="1" tileheight="1"><tileset firstgid="9"><tile id="1" type="ice"/></tileset><tileset firstgid="1"/></map>`,
		head + `[{"firstgid":9, "tiles":[{"id":1, "class":"ice"}]}]}`,
		head + `[{"firstgid":9, "tiles":{"1":{"type":"ice"}}}]}`,
	} {
		if m, err := Parse(text, nil); err != nil || m.Class(10) != "ice" {
			t.Errorf("%s: got %+v, %v", text, m, err)
		}
	}
}

var chunked = []string{
	infinite(tmx(`<layer><data encoding="csv"><chunk x="0" y="-1" width="1" height="2">11,12</chunk>
<chunk x="-2" y="-1" width="2" height="2">0,13,14,0</chunk></data></layer><layer width="2" height="2"><data encoding="csv"/></layer>`)),
	infinite(tmj(`{"type":"tilelayer", "chunks":[{"x":0, "y":-1, "width":1, "height":2, "data":[11,12]},
{"x":-2, "y":-1, "width":2, "height":2, "data":[0,13,14,0]}]}, {"type":"tilelayer", "width":2, "height":2, "chunks":[]}`)),
}

func TestInfiniteMaps(t *testing.T) {
	for _, text := range chunked {
		m := parse(t, text)
		same(t, m.Infinite, true)
		same(t, m.Layers[0].Cells, []Cell{{-1, -1, 13}, {0, -1, 11}, {-2, 0, 14}, {0, 0, 12}})
		same(t, m.Layers[1].Cells, nil)
	}
}

var grouped = []string{
	tmx(`<group name="g" visible="0" offsetx="1.5"><properties><property name="a" value="1"/><property name="b">x
y</property></properties><group name="h" offsety="-2"><imagelayer name="i" offsetx="1"><properties><property name="a" type="bool" value="true"/>
<property name="c" type="class"><properties><property name="d" value="0.5"/></properties></property></properties></imagelayer></group></group><objectgroup name="o"/>`),
	tmj(`{"type":"group", "name":"g", "visible":false, "offsetx":1.5, "properties":{"a":1, "b":"x\ny"}, "layers":[
{"type":"group", "name":"h", "offsety":-2, "layers":[{"type":"imagelayer", "name":"i", "offsetx":1,
"properties":[{"name":"a", "value":true}, {"name":"c", "type":"class", "value":{"d":0.5}}]}]}]}, {"type":"objectgroup", "name":"o"}`),
}

func TestLayersInheritFromGroups(t *testing.T) {
	outer := map[string]string{"a": "1", "b": "x\ny"}
	for _, text := range grouped {
		same(t, plain(parse(t, text).Layers), []Layer{
			{Name: "g", Kind: Group, OffsetX: 1.5, Properties: outer},
			{Name: "h", Kind: Group, Depth: 1, OffsetX: 1.5, OffsetY: -2, Properties: outer},
			{Name: "i", Kind: ImageLayer, Depth: 2, OffsetX: 2.5, OffsetY: -2, Properties: map[string]string{"a": "true", "b": "x\ny", "c.d": "0.5"}},
			{Name: "o", Kind: ObjectLayer, Visible: true},
		})
	}
}

var populated = []string{
	tmx(`<objectgroup><object id="1" name="here" type="start" x="3" y="4.5"><point/></object>
<object id="2" gid="1073741835" x="16" y="32"/>
<object id="3" template="kinds/spring.tx" x="0" y="16"/>
<object id="4" template="kinds\spring.tx" class="trap" gid="11" x="0" y="16" height="4"><properties><property name="power" value="1"/></properties></object>
<object id="5" template="kinds/ring.tj" x="20" y="20"/>
<object id="6" template="./kinds/zone.tx" x="1" y="2"/></objectgroup>`),
	tmj(`{"type":"objectgroup", "objects":[{"id":1, "name":"here", "type":"start", "x":3, "y":4.5, "point":true},
{"id":2, "gid":1073741835, "x":16, "y":32, "width":0, "height":0},
{"id":3, "template":"kinds/spring.tx", "x":0, "y":16},
{"id":4, "template":"kinds\\spring.tx", "class":"trap", "gid":11, "x":0, "y":16, "height":4, "properties":[{"name":"power", "value":1}]},
{"id":5, "template":"kinds/ring.tj", "x":20, "y":20},
{"id":6, "template":"./kinds/zone.tx", "x":1, "y":2}]}`),
}

func TestObjectsAndTemplates(t *testing.T) {
	for _, text := range populated {
		m := parse(t, text)
		same(t, plain(m.Layers)[0].Objects, []Object{
			{ID: 1, Name: "here", Class: "start", X: 3, Y: 4.5, Visible: true},
			{ID: 2, Class: "solid", X: 16, Y: 16, Width: 16, Height: 16, Tile: flipY | 11, Visible: true},
			{ID: 3, Name: "big", Class: "spring", Width: 32, Height: 16, Tile: flipX | 12, Visible: true, Properties: map[string]string{"power": "16", "colour": "red"}},
			{ID: 4, Name: "big", Class: "trap", Y: 12, Width: 32, Height: 4, Tile: 11, Visible: true, Properties: map[string]string{"power": "1"}},
			{ID: 5, Class: "ring", X: 15, Y: 17, Width: 10, Height: 6, Tile: 22, Visible: true},
			{ID: 6, Class: "goal", X: 1, Y: 2, Width: 5, Height: 6, Rotation: 90},
		})
		same(t, m.Class(22), "ring")
	}
}

func TestEachFileIsReadOnce(t *testing.T) {
	var asked []string
	_, err := Parse(populated[0], func(path string) (string, error) {
		asked = append(asked, path)
		return readFolder(path)
	})
	same(t, err, nil)
	same(t, asked, []string{"sets/land.tsx", "kinds/spring.tx", "kinds/ring.tj", "sets/things.tsj", "kinds/zone.tx"})
}

func TestAbsolutePathsStayAsTheyAre(t *testing.T) {
	for source, want := range map[string]string{`C:\a\b.tsx`: "C:/a/b.tsx", "/a/b.tsx": "/a/b.tsx", `\\host\b.tsx`: "//host/b.tsx", "../../b.tsx": "../b.tsx"} {
		n := node{attrs: map[string]string{"source": source}, doc: &document{path: "kinds/a.tx"}}
		same(t, n.resolve("source"), want)
	}
}

func TestResembles(t *testing.T) {
	for text, want := range map[string]bool{
		"<map":                             true,
		`{ "compressionlevel":-1, "hei`:    true,
		folder["sets/land.tsx"]:            true,
		folder["kinds/ring.tj"]:            true,
		"":                                 false,
		"S..o\n####":                       false,
		"<<<S>>>":                          false,
		"<html><map></map></html>":         false,
		`{"level":"{\"tilewidth\": 16}"}`:  false,
		`{"type":"rect", "width":4}`:       false,
		`a note on "tilewidth": it is 16.`: false,
	} {
		if Resembles(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
