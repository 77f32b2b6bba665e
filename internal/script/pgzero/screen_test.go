package pgzero_test

import (
	"bytes"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/render/pixelfont"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/internal/script/vmtest"
	"github.com/playfield/playfield/scene"
)

// openDrawing returns a game with a font, an image in a subfolder and two tracks of 0.1 seconds.
func openDrawing(text string) *vmtest.Player {
	p := vmtest.OpenPython("import pygame\n" + text)
	files := p.Source.Media
	files["fonts/dots.ttf"], files["images/more/Rock.PNG"] = pixelfont.Regular(), files["images/hero.png"]
	files["music/a.wav"], files["music/b.wav"] = files["sounds/boing.wav"], files["sounds/boing.wav"]
	return p
}

func playDrawing(t *testing.T, text string, ticks int) *vmtest.Player {
	t.Helper()
	p := openDrawing(text)
	if f := p.Run(vmtest.Idle(ticks)...); f != nil {
		t.Fatalf("%s\n%v", text, f)
	}
	return p
}

func pictureOf(p *vmtest.Player) *image.RGBA {
	return raster.New(p.Program.Stage()).Draw(&p.Frame, raster.Options{})
}

// litBox returns the place and size of all that is not black.
func litBox(picture *image.RGBA) string {
	var box image.Rectangle
	for i := 0; i < len(picture.Pix); i += 4 {
		if x, y := i%picture.Stride/4, i/picture.Stride; [3]byte(picture.Pix[i:]) != [3]byte{} {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return fmt.Sprint(box.Min.X, box.Min.Y, box.Dx(), box.Dy())
}

// The boxes of the shapes, and the heights of the texts, are those that Pygame Zero gives.
func TestWhatIsDrawnCoversItsBox(t *testing.T) {
	const hi = `screen.draw.text("Hi", fontsize=60, background="red", `
	for code, want := range map[string]string{
		`screen.draw.rect(Rect(10, 10, 20, 20), "red", 5)`:                       "8 8 24 24",
		`screen.draw.filled_rect(ZRect(10.6, 10.6, 20.6, 20.6), (9, 0, 0, 0))`:   "10 10 20 20",
		`screen.draw.filled_rect(Rect(30, 30, -20, -20), "red")`:                 "0 0 0 0",
		`screen.draw.filled_circle((50.6, 50.5), 10.7, "red")`:                   "41 40 20 20",
		`screen.draw.circle((50, 50), 10, "red", 4)`:                             "40 40 20 20",
		`screen.draw.line((10.6, 10.5), (20.6, 10.5), "red")`:                    "11 10 11 1",
		`screen.draw.polygon([(1.6, 1.6), (20, 5), (9, 9)], "red")`:              "2 2 19 8",
		`screen.fill("red"); screen.blit("hero", (0, -0.6)); screen.clear()`:     "0 0 0 0",
		`screen.surface.set_clip(5, 6, 7, 8); screen.fill("red", gcolor="blue")`: "5 6 7 8",
		`pygame.draw.ellipse(screen.surface, "red", (10, 20, 31, 15), 2)`:        "10 20 31 15",
		`pygame.draw.rect(screen.surface, "red", (10, 20, 30, 16), 2, 6)`:        "10 20 30 16",
		hi + `pos=(100, 100))`:                   "100 100 42 41",
		hi + `bottomright=(100, 100), owidth=2)`: "48 49 52 51",
		hi + `pos=(100, 100), shadow=(-2, -2))`:  "100 100 48 47",
		hi + `centerx=100, bottom=100)`:          "79 59 42 41",
		hi + `topleft=(100, 100), angle=90)`:     "100 59 41 42",
		`screen.draw.text("12 3 456", (0, 0), fontname="dots", fontsize=8, width=25, lineheight=2, background="red")`: "0 0 22 30",
		`screen.draw.textbox("12 34", (0, 0, 200, 20), fontname="dots", background="red")`:                            "72 0 56 20",
	} {
		if got := litBox(pictureOf(playDrawing(t, "WIDTH = HEIGHT = 200\n"+vmtest.Def("draw", code), 1))); got != want {
			t.Errorf("%s\n got %s\nwant %s", code, got, want)
		}
	}
}

func TestSurfacesImagesAndSoundsAnswerAsInPygame(t *testing.T) {
	const prelude = "s = pygame.Surface((4, 2), pygame.SRCALPHA); s.set_at((0, 0), 'red'); T = pygame.transform\n"
	for code, want := range map[string]string{
		`print(images.hero, images.hero is images.load("hero"), images.more.rock.get_rect(center=(0, 0)))`: "Warning: game.py:3: Pygame Zero would refuse \"more/rock\" for the file images/more/Rock.PNG. Write both names in lower case.\n" +
			"<Surface(40x10x32 SW)> True <rect(-20, -5, 40, 10)>",
		`print(hasattr(images, "nope"), hasattr(sounds, "boing"), screen.bounds().size)`:                                           "False True (800, 600)",
		`print(T.rotate(s, 90).get_at((0, 3)), T.flip(s, 1, 1).get_at((3, 1)), T.rotate(images.hero, 33).get_size())`:              "(255, 0, 0, 255) (255, 0, 0, 255) (38, 30)",
		`print(T.scale(s.subsurface(0, 0, 2, 2), (6, 6)).get_bounding_rect())`:                                                     "<rect(0, 0, 3, 3)>",
		`s.fill((0, 0, 0, 200)); pygame.draw.line(s, (0, 0, 0, 0), (0, 1), (1, 1)); print(s.get_at((1, 1)).a, s.get_at((2, 1)).a)`: "0 200",
		`s.fill((128, 9, 9), special_flags=pygame.BLEND_MULT); print(s.get_at((0, 0)))`:                                            "(128, 0, 0, 255)",
		`c = s.convert(); c.set_colorkey("black"); c.set_alpha(51); screen.fill("blue"); screen.blit(c, (0, 0))
print(screen.surface.get_at((0, 0)), screen.surface.get_at((1, 0)))`: "(51, 0, 204, 255) (0, 0, 255, 255)",
		`m = pygame.mask.from_surface(s); print(pygame.mask.from_surface(images.hero).overlap(m, (3, 4)), m.overlap(m, (1, 0)), m.count())`: "(3, 4) None 1",
		`print(pygame.font.Font("fonts/dots.ttf", 8).render("12", True, "red").get_size())`:                                                 "(12, 10)",
		`b = sounds.boing; b.set_volume(0.3); print(round(b.get_length(), 2), b.get_volume(), [b.play() is None for i in range(9)][7:])`:    "0.1 0.296875 [False, True]",
	} {
		if got := strings.Join(playDrawing(t, prelude+code+"\ndef draw(): pass", 0).Printed, "\n"); got != want {
			t.Errorf("%s\n got %s\nwant %s", code, got, want)
		}
	}
}

func TestDrawingMistakesAreExplained(t *testing.T) {
	for code, want := range map[string]string{
		`screen.blit("heor", (0, 0))`:                    `Did you mean "hero"?`,
		`screen.blit("ship", (0, 0))`:                    "images/ship.png",
		`sounds.bang.play()`:                             "sounds/bang.wav",
		`music.play("theme")`:                            "music/theme",
		`screen.draw.text(5, (0, 0))`:                    "str(score)",
		`screen.draw.text("a")`:                          "needs a position",
		`screen.draw.text("a", (0, 0), fontname="dot")`:  `"dots"`,
		`screen.draw.filled_rect((0, 0, 5, 5), "red")`:   "Rect(x, y, width, height)",
		`screen.fill(0, 0, 128)`:                         "((red, green, blue))",
		`screen.blit(Actor("hero"), (0, 0))`:             ".draw()",
		`pygame.draw.rect(screen, "red", (0, 0, 5, 5))`:  "screen.surface",
		`tone.play("H4", 1)`:                             `"A#5"`,
		`images.hero.subsurface(0, 0, 1, 1).fill("red")`: "subsurface",
		`pygame.Surface((8000, 8000)).get_at((0, 0))`:    "16 million",
	} {
		if f := openDrawing(vmtest.Def("draw", code)).Run(vmtest.Idle(1)...); f == nil || !strings.Contains(f.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", code, f, want)
		}
	}
}

func TestAScreenThatIsNeverClearedSurvivesASnapshot(t *testing.T) {
	p := playDrawing(t, `import random
WIDTH = HEIGHT = 100
trail = pygame.Surface((10, 10))
def update():
    trail.set_at((random.randrange(10), random.randrange(10)), "green")
    for i in range(20):
        screen.draw.filled_circle((random.randrange(100), random.randrange(100)), 3, (random.randrange(256), 0, 0))
def draw():
    screen.blit(trail, (random.randrange(100), 0))
    screen.draw.text("Hi", (0, 50), owidth=1)
`, 130)
	snapshot := p.Machine.Snapshot()
	var pictures [2][]byte
	for i := range pictures {
		if f := p.Step(vmtest.Idle(70)...); f != nil || len(p.Objects) > 1100 {
			t.Fatalf("%d objects, %v", len(p.Objects), f)
		}
		pictures[i] = fmt.Append(pictureOf(p).Pix, p.Machine.Steps())
		p.Machine = snapshot.Restore()
	}
	if !bytes.Equal(pictures[0], pictures[1]) {
		t.Error("the restored game drew another picture, or took other steps")
	}
}

func TestMusicEndsInGameTime(t *testing.T) {
	p := playDrawing(t, `music.play_once("a")
music.queue("b")
music.set_volume(0.5)
tone.play("A5", 1)
def on_music_end():
    print(ticks(), music.is_playing())
    if not music.is_playing():
        music.play("a")
def update(): pass
`, 30)
	if got := strings.Join(p.Printed, ", "); got != "6 True, 12 False" {
		t.Errorf("got %s", got)
	}
	for i := range p.Frame.Voices {
		p.Frame.Voices[i].Time = float64(int(p.Frame.Voices[i].Time*60 + 0.5))
	}
	want := []scene.Voice{{ID: 2, Pitch: 880, Time: 30, Length: 1, Volume: 1}, {ID: 4, Sound: "music/a.wav", Time: 18, Volume: 0.5, Music: true}}
	if fmt.Sprint(p.Frame.Voices) != fmt.Sprint(want) {
		t.Errorf("got %+v", p.Frame.Voices)
	}
}
