package tiled_test

import (
	"fmt"
	"log"

	"github.com/playfield/playfield/tiled"
)

func ExampleParse() {
	const level = `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
	<tileset firstgid="1" source="ground.tsx"/>
	<layer name="terrain" width="3" height="2"><data encoding="csv">0,0,0, 1,2,0</data></layer>
	<objectgroup name="things"><object id="1" name="start" x="8" y="4"/></objectgroup>
</map>`
	// Parse opens no file itself. A program would read this one from the map's folder.
	read := func(path string) (string, error) {
		fmt.Println("reading", path)
		return `<tileset name="ground" tilewidth="16" tileheight="16" tilecount="2" columns="2">
	<tile id="0" type="solid"/><tile id="1" type="spikes"/>
</tileset>`, nil
	}
	m, err := tiled.Parse(level, read)
	if err != nil {
		log.Fatal(err)
	}
	for _, layer := range m.Layers {
		for _, cell := range layer.Cells {
			fmt.Printf("%s: %s in cell %d, %d\n", layer.Name, m.Class(cell.Tile), cell.X, cell.Y)
		}
		for _, object := range layer.Objects {
			fmt.Printf("%s: %s at pixel %v, %v\n", layer.Name, object.Name, object.X, object.Y)
		}
	}
	// Output:
	// reading ground.tsx
	// terrain: solid in cell 0, 1
	// terrain: spikes in cell 1, 1
	// things: start at pixel 8, 4
}
