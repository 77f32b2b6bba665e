package raster_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/mlgame/stream"
	"github.com/playfield/playfield/internal/render/font"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/testutil"
	"github.com/playfield/playfield/scene"
)

// referenceFrame is one frame of the corpus, with the pictures that pygame drew of it.
type referenceFrame struct {
	Index                   int
	Expected, NoText, Newer string
	View                    *struct {
		Pan     [2]float64
		Zoom    float64
		Toggles bool `json:"toggles_visible"`
	}

	folder  string
	frame   scene.Frame
	painter *raster.Painter
}

func eachReferenceFrame(t *testing.T, pattern string, test func(*testing.T, *referenceFrame)) {
	folders, _ := filepath.Glob(filepath.Join(testutil.SharedPath(t, "mlgame/corpus"), pattern))
	if len(folders) == 0 {
		t.Fatal("the corpus is empty")
	}
	for _, folder := range folders {
		var c struct{ Checks []referenceFrame }
		data, _ := os.ReadFile(filepath.Join(folder, "case.json"))
		run, err := stream.Open(t.Context(), folder, stream.Options{})
		if err = cmp.Or(err, json.Unmarshal(data, &c)); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(run.Close)
		source := run.NewSource()
		painter := raster.New(source.Stage(playfield.View{}))
		for _, k := range c.Checks {
			if err := source.Seek(k.Index); err != nil {
				t.Fatal(err)
			}
			source.Draw(&k.frame, playfield.View{})
			k.folder = folder
			k.painter = painter
			t.Run(fmt.Sprint(filepath.Base(folder), "-", k.Index), func(t *testing.T) { test(t, &k) })
		}
	}
}

func (k *referenceFrame) draw(noText bool) *image.RGBA {
	options := raster.Options{NoText: noText}
	if v := k.View; v != nil {
		options.Pan = scene.Point{X: v.Pan[0], Y: v.Pan[1]}
		options.Zoom = v.Zoom
		options.HideToggles = !v.Toggles
	}
	picture := *k.painter.Draw(&k.frame, options)
	picture.Pix = slices.Clone(picture.Pix)
	return &picture
}

func (k *referenceFrame) load(t *testing.T, name string) image.Image {
	file, err := os.Open(filepath.Join(k.folder, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// differences returns the number and bounding box of the pixels in an area that differ by more
// than levels in any channel.
func differences(a, b image.Image, area image.Rectangle, levels int) (count int, box image.Rectangle) {
	apart := func(u, v uint32) bool { return max(int(u>>8)-int(v>>8), int(v>>8)-int(u>>8)) > levels }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			r2, g2, b2, _ := b.At(x, y).RGBA()
			if apart(r1, r2) || apart(g1, g2) || apart(b1, b2) {
				count++
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return count, box
}

func TestShapesMatchPygame(t *testing.T) {
	eachReferenceFrame(t, "*", func(t *testing.T, k *referenceFrame) {
		got := k.draw(true)
		want := k.load(t, cmp.Or(k.Newer, k.NoText, k.Expected))
		count, box := differences(got, want, got.Rect, 8)
		share := 100 - 100*float64(count)/float64(got.Rect.Dx()*got.Rect.Dy())
		t.Logf("%.4f%% of pixels match", share)
		if share < 99.9 || got.Rect != want.Bounds() {
			t.Errorf("%d pixels differ, in %v", count, box)
		}
	})
}

func TestTextLandsWherePygamePutsIt(t *testing.T) {
	if family, _ := font.Family("Arial"); family != "Liberation Sans" && family != "Arial" {
		t.Skip("pygame's pictures use the Liberation fonts, which are not installed")
	}
	eachReferenceFrame(t, "text", func(t *testing.T, k *referenceFrame) {
		got := k.draw(false)
		bare := k.draw(true)
		want := k.load(t, k.Expected)
		for _, o := range k.frame.Objects {
			// Where pygame has boxes for missing glyphs, we have the characters.
			if o.Kind != scene.KindText || slices.ContainsFunc([]rune(o.Text), func(r rune) bool { return r < ' ' || r > 0x2fff }) {
				continue
			}
			row := image.Rect(0, int(o.Y)-2, got.Rect.Dx(), int(o.Y)+38)
			_, ours := differences(got, bare, row, 60)
			_, theirs := differences(want, bare, row, 60)
			t.Logf("%q: %v, pygame %v", o.Text, ours, theirs)
			slack := -4
			if strings.Contains(o.Text, "Krungthep") { // pygame uses its bundled font here, and we use a substitute
				slack = -8
			}
			if !ours.In(theirs.Inset(slack)) || !theirs.In(ours.Inset(slack)) {
				t.Errorf("%q in %v covers %v, and in pygame %v", o.Text, o.Font, ours, theirs)
			}
		}
	})
}
