package tiled

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/testutil"
)

type mapSummary struct {
	Orientation                          string
	Width, Height, TileWidth, TileHeight int
	Infinite                             bool
	Tilesets                             int      `json:"tileset_count"`
	External                             []string `json:"external_tilesets"`
	Objects                              int      `json:"object_count"`
	Layers                               []layerSummary
}

type layerSummary struct {
	Name                    string
	Type                    Kind
	Depth, Flipped, Objects int
	NonEmpty                int `json:"non_empty"`
	Sum                     int `json:"gid_sum"`
	Bounds                  []int
	CRC32                   uint32
}

func summarize(layer Layer) layerSummary {
	f := layerSummary{Name: layer.Name, Type: layer.Kind, Depth: layer.Depth, Objects: len(layer.Objects), NonEmpty: len(layer.Cells)}
	var data []byte
	for _, c := range layer.Cells {
		if f.Bounds == nil {
			f.Bounds = []int{c.X, c.Y, c.X, c.Y}
		}
		f.Bounds = []int{min(f.Bounds[0], c.X), min(f.Bounds[1], c.Y), max(f.Bounds[2], c.X), max(f.Bounds[3], c.Y)}
		f.Sum += c.Tile.ID()
		if c.Tile != Tile(c.Tile.ID()) {
			f.Flipped++
		}
		for _, word := range []uint32{uint32(c.X), uint32(c.Y), uint32(c.Tile)} {
			data = binary.LittleEndian.AppendUint32(data, word)
		}
	}
	f.CRC32 = crc32.ChecksumIEEE(data)
	return f
}

func TestMapsFromOtherProjects(t *testing.T) {
	folder := testutil.SharedPath(t, "tiled")
	data, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var corpus struct{ Maps map[string]mapSummary }
	if err := json.Unmarshal(data, &corpus); err != nil || len(corpus.Maps) == 0 {
		t.Fatalf("no maps: %v", err)
	}
	for name, want := range corpus.Maps {
		t.Run(want.Orientation+"/"+name, func(t *testing.T) {
			var asked []string
			read := func(path string) (string, error) {
				asked = append(asked, path)
				return files.ReadText(filepath.Join(folder, filepath.Dir(name), path), 8<<20)
			}
			text, err := read(filepath.Base(name))
			if err != nil || !Resembles(text) {
				t.Fatalf("not taken for a map: %v", err)
			}
			m, err := Parse(text, read)
			if want.Orientation != "orthogonal" {
				wantError(t, err, `orientation is "`+want.Orientation)
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			got := mapSummary{"orthogonal", m.Width, m.Height, m.TileWidth, m.TileHeight, m.Infinite, len(m.tilesets), want.External, 0, []layerSummary{}}
			if strings.Contains(text, "template") { // which may bring tilesets of their own
				got.Tilesets = min(got.Tilesets, want.Tilesets)
			}
			for _, layer := range m.Layers {
				got.Layers = append(got.Layers, summarize(layer))
				got.Objects += len(layer.Objects)
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
			for _, path := range want.External {
				if !slices.Contains(asked, path) {
					t.Errorf("read %q, but not %s", asked, path)
				}
			}
		})
	}
}
