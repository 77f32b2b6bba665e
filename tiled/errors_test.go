package tiled

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func object(attrs string) string { return tmx("<objectgroup><object " + attrs + "/></objectgroup>") }

func chunks(body string) string { return infinite(tmxLayer(`encoding="csv"`, body)) }

var errorCases = []struct{ text, want string }{
	{" \n", "the file is empty"},
	{"S..G", "neither XML nor JSON"},
	{"<html/>", `line 1: this holds "html", not a Tiled map`},
	{folder["sets/land.tsx"], "this is a Tiled tileset, not a map"},
	{folder["sets/things.tsj"], "this is a Tiled tileset, not a map"},
	{`{"tilecount":4}`, "this is a Tiled tileset, not a map"},
	{folder["kinds/ring.tj"], "this is a Tiled template, not a map"},
	{"<map>\n<layer>", "line 2: not valid XML (it is cut short)"},
	{tmx("<a></b>"), "line 3: not valid XML"},
	{tmj("{,}"), "line 3: not valid JSON"},
	{tmj("7"), `line 3: "7" is not a layer`},
	{tmj("\n" + `{"type":"mist"}`), `line 4: the layer's type is "mist"`},
	{`<map orientation="staggered"/>`, `line 1: the map's orientation is "staggered"`},
	{`{"orientation":"isometric"}`, `line 1: the map's orientation is "isometric"`},
	{`<map width="1" height="1"/>`, "the map's tilewidth is missing"},
	{`<map width="-1"/>`, `the map's width is "-1"; use a whole number from 0`},
	{tmx(`<group visible="perhaps"/>`), `line 3: the group's visible is "perhaps"`},

	{tmx(`<tileset firstgid="20" source="gone.tsx"/>`), "line 3: cannot read the tileset gone.tsx (file does not exist)"},
	{tmx(`<tileset firstgid="20" source="sets/bad.tsx"/>`), `line 3: tileset sets/bad.tsx: line 3: the tile's id is "x"`},
	{tmx(`<tileset firstgid="20" source="kinds/zone.tx"/>`), "a Tiled template, not a tileset"},
	{tmx(`<tileset firstgid="20" objectalignment="up"/>`), `objectalignment is "up"`},
	{object(`template="gone.tx"`), "line 3: cannot read the template gone.tx"},
	{object(`template="kinds/lost.tx"`), "template kinds/lost.tx: line 1: cannot read the tileset kinds/lost.tsx"},
	{object(`template="kinds/bare.tx"`), "a tile but no tileset"},
	{object(`template="kinds/none.tx"`), "has no object"},
	{object(`id="4" gid="15"`), "line 3: object 4: tile 15 is in no tileset"},
	{object(`gid="-1"`), `gid is "-1"`},
	{object(`x="NaN"`), `x is "NaN"`},
	{object(`y="1000001"`), "use a number from -1000000 to 1000000"},

	{tmx(`<layer name="a"/>`), `layer "a" has no data`},
	{tmxLayer(`encoding="csv"`, "0,0,0"), `line 3: layer "a": the data has 3 cells, but its width and height make 4`},
	{tmxLayer("", ""), "the data has 0 cells"},
	{tmjLayer(`"data":[0,0,0,0,0]`), `line 3: layer "a": the data has 5 cells`},
	{tmjLayer(`"data":[0,0,0,4294967296]`), `"4294967296" is not a tile's id`},
	{tmxLayer(`encoding="csv"`, "0,0,10,0"), "cell 0,1: tile 10 is in no tileset"},
	{tmxLayer(`encoding="hex"`, ""), `unknown encoding "hex"`},
	{tmxLayer(`encoding="base64"`, "!"), "not valid base64"},
	{tmxLayer(`encoding="base64"`, pack("", 0)), "the data has 1 cell,"},
	{tmxLayer(`encoding="base64" compression="lzma"`, ""), `unknown compression "lzma"`},
	{tmxLayer(`encoding="base64" compression="zlib"`, pack("zlib", 0, 0, 0, 0)[:12]), "the zlib data is damaged"},
	{tmxLayer(`encoding="base64" compression="gzip"`, pack("zlib", 0)), "the gzip data is damaged"},
	{tmxLayer(`encoding="base64" compression="zstd"`, pack("zlib", 0)), "the zstd data is damaged"},
	{chunks(strings.Repeat(`<chunk x="0" y="0" width="1" height="1">11</chunk>`, 2)), "two chunks hold cell 0,0"},
	{chunks(`<chunk x="-1000001" y="0" width="1" height="1">0</chunk>`), `the chunk's x is "-1000001"`},

	{`<map width="3000" height="3000" tilewidth="1" tileheight="1"/>`, "the map is 3000 by 3000 cells, and the limit is 4000000"},
	{chunks(strings.Repeat(`<chunk x="0" y="0" width="2000" height="1001"/>`, 2)), "more than the limit of 4000000 cells"},
	{tmx(strings.Repeat(`<group><layer width="2000" height="2000"><data/></layer></group>`, 5)), "16000000 cells in all"},
	{tmx(strings.Repeat("<group>", 64)), "deeper than the limit of 64"},
	{tmj(strings.Repeat(`{"type":"group", "layers":[`, 64) + strings.Repeat("]}", 64)), "deeper than the limit of 64"},
	{`{"properties":` + strings.Repeat(`{"a":`, 64) + "1" + strings.Repeat("}", 65), "deeper than the limit of 64"},
	{tmx(`<properties><property name="` + strings.Repeat("n", 257) + `"/></properties>`), "limit of 256 bytes"},
}

func TestErrors(t *testing.T) {
	for _, c := range errorCases {
		_, err := Parse(c.text, readFolder)
		wantError(t, err, c.want)
	}
	_, err := Parse(tmx(""), nil)
	wantError(t, err, "line 2: cannot read the tileset sets/land.tsx (only the map itself was given)")
	if _, err := Parse(object(`template="gone.tx"`), readFolder); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v does not wrap the error from read", err)
	}
}

func TestCountsAreLimited(t *testing.T) {
	numbered := func(format string, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for want, body := range map[string]string{
		"100000 objects":     "<objectgroup>" + strings.Repeat("<object/>", maxObjects+1) + "</objectgroup>",
		"1000 other files":   numbered(`<tileset firstgid="1" source="%d.tsx"/>`, maxFiles),
		"1000000 properties": "<group><properties>" + numbered(`<property name="%d"/>`, 1000) + "</properties>" + strings.Repeat("<group/>", 1000) + "</group>",
	} {
		_, err := Parse(tmx(body), func(string) (string, error) { return "<tileset/>", nil })
		wantError(t, err, want)
	}
}

func TestUnpackingStopsAtTheDeclaredSize(t *testing.T) {
	for _, compression := range []string{"zlib", "gzip", "zstd"} {
		text := tmxLayer(`encoding="base64" compression="`+compression+`"`, pack(compression, make([]uint32, 4<<20)...))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Parse(text, readFolder)
		runtime.ReadMemStats(&after)
		wantError(t, err, "the data has more than 4 cells")
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 2<<20 {
			t.Errorf("%s: spent %d bytes on 4 cells", compression, spent)
		}
	}
}

func TestTheLargestLayer(t *testing.T) {
	tiles := make([]uint32, maxLayerCells)
	tiles[len(tiles)-1] = 11
	m := parse(t, tmx(`<layer width="2000" height="2000"><data encoding="base64" compression="zstd">`+pack("zstd", tiles...)+"</data></layer>"))
	same(t, m.Layers[0].Cells, []Cell{{1999, 1999, 11}})
}

func FuzzParse(f *testing.F) {
	for _, text := range slices.Concat(encodings(), chunked, grouped, populated) {
		f.Add(text, "")
	}
	for _, c := range errorCases {
		f.Add(c.text, "")
	}
	for _, other := range folder {
		f.Add(object(`template="other"`), other)
		f.Add(tmx(`<tileset firstgid="1" source="other"/>`), other)
	}
	f.Fuzz(func(t *testing.T, text, other string) {
		Resembles(text)
		m, err := Parse(text, func(path string) (string, error) {
			if path == "other" {
				return other, nil
			}
			return readFolder(path)
		})
		if (m == nil) == (err == nil) {
			t.Fatalf("got %v and %v", m, err)
		}
		if err != nil {
			return
		}
		for _, layer := range m.Layers {
			for _, c := range layer.Cells {
				if set, _ := findTile(m.tilesets, c.Tile); set == nil || max(c.X, -c.X, c.Y, -c.Y) > maxCoordinate {
					t.Fatalf("accepted %+v", c)
				}
			}
		}
	})
}
