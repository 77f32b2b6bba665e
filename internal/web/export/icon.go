package export

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"regexp"
	"strconv"

	"github.com/playfield/playfield/scene"
)

const backgroundColor = "#0b0d1e"

// iconSizes are the sizes that phones ask for.
var iconSizes = []int{192, 512}

func iconName(side int) string { return fmt.Sprintf("icon-%d.png", side) }

// bar is one of the boxes that the page's icon is made of, on a grid of 16.
var bar = regexp.MustCompile(`d="M(\d+) (\d+)h(\d+)v(\d+)[^"]*" fill="([^"]+)"`)

// icon draws the page's icon with a margin, since phones cut off the corners.
func icon(svg []byte, side int) []byte {
	const margin, cells = 4, 24
	paint := func(name string) color.Color {
		c, _ := scene.ParseColor(name) // the colours are our own, and valid
		return c
	}
	picture := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{paint(backgroundColor)})
	for _, found := range bar.FindAllStringSubmatch(string(svg), -1) {
		var n [4]int
		for i := range n {
			n[i], _ = strconv.Atoi(found[i+1])
		}
		box := image.Rect(n[0], n[1], n[0]+n[2], n[1]+n[3]).Add(image.Pt(margin, margin))
		box.Min, box.Max = box.Min.Mul(side).Div(cells), box.Max.Mul(side).Div(cells)
		picture.Palette = append(picture.Palette, paint(found[5]))
		draw.Draw(picture, box, image.NewUniform(paint(found[5])), image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // into memory
	return file.Bytes()
}
