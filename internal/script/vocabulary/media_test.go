package vocabulary_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playfield/playfield/internal/render/pixelfont"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/vmtest"
	"github.com/playfield/playfield/scene"
)

// level has four tiles of 10 by 10 pixels. Its second cell is flipped diagonally.
const level = `
-- maps/one.tmx
<map orientation="orthogonal" width="3" height="1" tilewidth="10" tileheight="10">
<tileset firstgid="1" tilewidth="10" tileheight="10" tilecount="4" columns="4"><image source="../images/hero.png" width="40" height="10"/><tile id="1" type="wall"/></tileset>
<layer name="Ground" width="3" height="1" opacity="0.6"><data encoding="csv">1,536870914,0</data></layer>
<objectgroup name="Things"><object id="1" name="gem" gid="4" x="5" y="30" width="10" height="10"><properties><property name="worth" type="int" value="7"/></properties></object></objectgroup>
</map>`

// inBothDialects runs a script for a tick, with a font and a track besides the usual files.
func inBothDialects(t *testing.T, text string, check func(p *vmtest.Player)) {
	t.Helper()
	for _, p := range []*vmtest.Player{vmtest.Open(text), vmtest.OpenPython(text)} {
		p.Source.Media["fonts/dots.ttf"], p.Source.Media["music/tune.wav"] = pixelfont.Regular(), p.Source.Media["sounds/boing.wav"]
		if f := p.Run(vmtest.Idle(1)...); f != nil {
			t.Fatalf("%s\n%v", text, f)
		}
		check(p)
	}
}

func brief(objects scene.Layer) string {
	var list []string
	for _, o := range objects {
		text := fmt.Sprint(o.X, ",", o.Y)
		add := func(used bool, more any) {
			if used {
				text += fmt.Sprint(" ", more)
			}
		}
		add(o.Text != "", o.Text+" in "+o.Font.Family)
		add(o.Image != "", o.Source)
		add(o.Angle != 0, fmt.Sprint("turned ", o.FlipX, o.FlipY))
		add(o.Fade != 0, fmt.Sprintf("fade %.1f", o.Fade))
		if o.Style != nil {
			add(true, fmt.Sprint("stroke ", o.Style.Stroke))
		}
		list = append(list, text)
	}
	return strings.Join(list, "; ")
}

func TestOutlinesTransparencySheetsAndFonts(t *testing.T) {
	for code, want := range map[string]string{
		`rect(1, 2, 3, 4, outline=2, alpha=0.7); circle(1, 2, 3, outline=1); line(1, 2, 3, 4, alpha=0.5)`:       "1,2 fade 0.3 stroke 2; 1,2 stroke 1; 1,2 fade 0.5",
		`text("12 3 456", 0, 0, size=8, width=25, outline=1)`:                                                   "0,0 12 3 in Playfield stroke 1; 0,10 456 in Playfield stroke 1",
		`text(image_size("hero"), 0, 0, size=8, font="dots")`:                                                   "0,8 (40, 10) in fonts/dots.ttf",
		`image("hero", 0, 0, frames=4, rows=2, frame=6); image("hero", 0, 0, frames=4, rows=2, row=1, frame=5)`: "0,0 {20 5 10 5}; 0,0 {10 5 10 5}",
		`tiles(grid([[0, 6]]), 0, 0, 32, "hero", frames=4, rows=2)`:                                             "32,0 {10 5 10 5}",
	} {
		inBothDialects(t, vmtest.Def("draw", code), func(p *vmtest.Player) {
			if got := brief(p.Objects); got != want {
				t.Errorf("%s\n got %s\nwant %s", code, got, want)
			}
		})
	}
}

func TestAMapIsStateThatCanChange(t *testing.T) {
	text := `LEVEL = tilemap("one")
def setup():
    game.level = copy(LEVEL)
    ground, gem = game.level.layers["Ground"], game.level.objects[0]
    print(ground.row(0), LEVEL.tiles[ground[1, 0]].type, gem.name, gem.x, gem.y, gem.properties["worth"] + 1)
def update():
    game.level.layers["Ground"][0, 0] = 3
    game.level.objects[0].x += 1
def draw():
    camera(2, 0)
    draw_map(game.level)` + level
	inBothDialects(t, text, func(p *vmtest.Player) {
		want := "[1, 2, 0] wall gem 5 20 8: -2,0 {20 0 10 10} fade 0.4; 8,0 {10 0 10 10} turned true false fade 0.4; 4,20 {30 0 10 10}"
		if got := p.Printed[0] + ": " + brief(p.Objects); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	})
	for code, want := range map[string]string{
		`draw_map(tilemap("one"), layer="ground")`:                      `"Ground"`,
		`draw_map(obj())`:                                               "a map from tilemap",
		`draw_map(tilemap("ones"))`:                                     `"one"`,
		`m = tilemap("one"); m.layers["Ground"][0, 0] = 9; draw_map(m)`: "none of its tilesets",
	} {
		if f := vmtest.Open(vmtest.Def("draw", code) + level).Run(); f == nil || !strings.Contains(f.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", code, f, want)
		}
	}
}

func TestVolumes(t *testing.T) {
	text := vmtest.Def("setup", `music("tune", 1)`) + vmtest.Def("update", `music("tune", 0.25); sound("boing", 0.5); sound("boing", 0.1); sound("coin")`)
	inBothDialects(t, text, func(p *vmtest.Player) {
		v := p.Frame.Voices
		if len(v) != 2 || v[0].Volume != 0.5 || v[1].Volume != 0.25 || v[1].Time == 0 || v[1].Sound != "music/tune.wav" || p.Frame.Music != host.Silence || len(p.Sounds) != 1 {
			t.Errorf("got %+v, %q and %v", v, p.Frame.Music, p.Sounds)
		}
	})
}

func TestAScriptMayDefineTheNewerNames(t *testing.T) {
	inBothDialects(t, "tilemap = [1]\ndef image_size(): return 2\ndef draw_map(): print(tilemap, image_size())\n"+vmtest.Def("setup", "draw_map()"), func(p *vmtest.Player) {
		if p.Printed[0] != "[1] 2" {
			t.Errorf("got %q", p.Printed)
		}
	})
}
