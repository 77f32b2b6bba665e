package export

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/web/export/worker"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/scene"
)

// poster is a game that only draws.
type poster struct {
	playfield.Game
	width, height int
}

func (p poster) Stage(playfield.View) scene.Stage {
	return scene.Stage{Width: p.width, Height: p.height, Color: scene.RGB(0x000028)}
}

func (poster) Draw(frame *scene.Frame, view playfield.View) {
	font, white, box := scene.PixelFont(16), scene.RGB(0xffffff), scene.RGB(0xc80000)
	if view.ColorBlind {
		box = scene.RGB(0x0064c8)
	}
	frame.Scroll(5, 3)
	frame.Objects.Add(scene.Text("under", 10, 10, font, white), scene.Rect(10, 10, 20, 20, box), scene.Text("scrolled", 10, 40, font, white))
	frame.Foreground.Add(scene.Text(view.Language, 10, 70, font, white))
}

func posterSpec(width, height int) *playfield.Spec {
	return &playfield.Spec{
		Name: "poster", Title: "Poster", Players: 1, TickRate: 60,
		Phrases: playfield.Phrases{{"en", "de"}, {"Poster", "Plakat"}},
		Cover:   func() playfield.Game { return poster{width: width, height: height} },
	}
}

func readFrontPage(t *testing.T, spec *playfield.Spec) (Files, map[string][]card) {
	t.Helper()
	files, err := FrontPage([]*playfield.Spec{spec})
	must(t, err)
	var cards map[string][]card
	must(t, json.Unmarshal(files[frontPageFile], &cards))
	return files, cards
}

func TestCoversLookAsTheGameDrawsThemAndLanguagesShareTheirPictures(t *testing.T) {
	spec := posterSpec(160, 90)
	files, cards := readFrontPage(t, spec)
	if len(files) != 3 || len(cards) < 5 || cards["de"][0].Game.Title != "Plakat" {
		t.Fatalf("want an index, two pictures and a German title; got %v and %+v", files.names(), cards["de"])
	}
	for language, list := range cards {
		for colorBlind, flat := range map[bool]cover{false: list[0].Cover, true: list[0].ColorBlindCover} {
			stage, frame := session.Cover(spec, playfield.View{Language: language, ColorBlind: colorBlind})
			flat.Stage.Images[0].Data = files[flat.Stage.Images[0].Path]
			want, got := raster.New(stage).Draw(frame, raster.Options{}), raster.New(flat.Stage).Draw(flat.Frame, raster.Options{})
			if !bytes.Equal(got.Pix, want.Pix) {
				t.Errorf("the cover in %s differs from the game's (colour-blind: %v)", language, colorBlind)
			}
		}
	}
}

func TestALargeCoverIsScaledDown(t *testing.T) {
	files := Files{}
	flat, err := drawCover(posterSpec(2560, 100), playfield.View{}, files)
	must(t, err)
	picture, err := png.Decode(bytes.NewReader(files[flat.Stage.Images[0].Path]))
	must(t, err)
	if size := picture.Bounds().Size(); size != image.Pt(1280, 50) {
		t.Errorf("the picture is %v", size)
	}
}

func TestACoverThatCannotBeDrawnIsAnError(t *testing.T) {
	crashing := posterSpec(1, 1)
	crashing.Cover = func() playfield.Game { panic("no art") }
	for want, spec := range map[string]*playfield.Spec{"poster has a stage of 0x90": posterSpec(0, 90), "its cover: no art": crashing} {
		if _, err := FrontPage([]*playfield.Spec{spec}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnArcadeRunsItsFrontPageFirst(t *testing.T) {
	files, _ := readFrontPage(t, posterSpec(160, 90))
	site, err := Assemble("", worker.Plan{}, files)
	must(t, err)
	page := string(site["index.html"])
	for _, found := range link.FindAllStringSubmatch(page, -1) {
		if site[found[2]] == nil {
			t.Errorf("the page links to %s, which is missing", found[2])
		}
	}
	before, _, _ := strings.Cut(page, "/main.js")
	if !strings.Contains(before, "/"+frontPageScript) || !strings.Contains(before, "/languages/de.js") {
		t.Errorf("the page is:\n%s", page)
	}
	if page := assembled(t, "one")["index.html"]; bytes.Contains(page, []byte(frontPageScript)) {
		t.Error("one game's site has a front page")
	}
}
