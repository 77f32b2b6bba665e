package rings

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
)

// A packed level is how a recording holds a map: "packed WIDTH HEIGHT", and then
// runs of cells in reading order, each "COUNT A B THING" in numbers.
const packedMark = "packed "

func isPacked(text string) bool { return strings.HasPrefix(text, packedMark) }

func (l *level) pack() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s%d %d", packedMark, l.width, l.height)
	at := func(i int) cellContent { return l.At(i%l.width, i/l.width) }
	for i, first := 1, 0; i <= l.width*l.height; i++ {
		if p := at(first); i == l.width*l.height || at(i) != p {
			fmt.Fprintf(&text, "\n%d %d %d %d", i-first, p.terrain[layerA], p.terrain[layerB], p.entity)
			first = i
		}
	}
	return text.String()
}

func unpack(text string) (*level, error) {
	damaged := errors.New("the packed level is damaged; load its Tiled map again")
	var numbers []int
	for word := range strings.FieldsSeq(strings.TrimPrefix(text, packedMark)) {
		n, err := strconv.ParseUint(word, 10, 31)
		numbers = append(numbers, int(n))
		if err != nil {
			return nil, damaged
		}
	}
	if len(numbers)%4 != 2 {
		return nil, damaged
	}
	l, err := sizedLevel(numbers[0], numbers[1])
	if err != nil {
		return nil, err
	}
	i := 0
	starts := 0
	for run := range slices.Chunk(numbers[2:], 4) {
		a, b := cell(run[1]), cell(run[2])
		if i+run[0] > l.width*l.height || max(run[1], run[2]) > 255 || max(a.shape(), b.shape()) >= shapeCount || run[3] >= int(entityCount) {
			return nil, damaged
		}
		for end := i + run[0]; i < end; i++ {
			l.setTerrain(i%l.width, i/l.width, a, layerA)
			l.setTerrain(i%l.width, i/l.width, b, layerB)
			l.setEntity(i%l.width, i/l.width, entity(run[3]))
		}
		if entity(run[3]) == start {
			starts += run[0]
		}
	}
	if i != l.width*l.height || starts != 1 {
		return nil, damaged
	}
	return l, l.check(tileName(image.Point{}))
}
