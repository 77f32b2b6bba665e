package shooter

import (
	"reflect"
	"slices"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render/raster"
	"github.com/playfield/playfield/scene"
)

func TestProgressRisesFromZeroToOne(t *testing.T) {
	for _, stage := range []string{"stage=1", "stage=3"} {
		g := start(t, 1, stage)
		var last, now [3]float32
		g.WriteMeasures(0, last[:])
		expect(t, "at the start", last, [3]float32{0, maxHealth, 0})
		g.playBot(func() bool {
			g.WriteMeasures(0, now[:])
			if now[0] < last[0] || now[0] > last[0]+0.05 || now[2] < last[2] {
				t.Fatalf("tick %d: from %v to %v", g.tick, last, now)
			}
			last = now
			return false
		})
		expect(t, "at the end", last, [3]float32{1, float32(g.fighters[0].hp), float32(g.fighters[0].log.kills)})
	}
}

func TestReseedingChangesTheFutureAndNothingVisible(t *testing.T) {
	g := start(t, 1, "stage=2")
	painter := raster.New(g.Stage(playfield.View{}))
	picture := func(g *game) []byte {
		var frame scene.Frame
		g.Draw(&frame, playfield.View{})
		return slices.Clone(painter.Draw(&frame, raster.Options{}).Pix)
	}
	for range 20 {
		until := g.tick + 55
		g.playBot(func() bool { return g.tick == until })
		other := g.Clone().(*game)
		other.Reseed(7)
		expect(t, "the same picture", slices.Equal(picture(g), picture(other)), true)
		expect(t, "the same observation", reflect.DeepEqual(g.Observe(0), other.Observe(0)), true)
		expect(t, "the same future", reflect.DeepEqual(g.Clone().(*game).hold(300).Observe(0), other.hold(300).Observe(0)), false)
	}

	a, b := start(t, 1, "stage=2").hold(openingTicks), start(t, 2, "stage=2").hold(openingTicks)
	a.Reseed(7)
	b.Reseed(7)
	expect(t, "rocks that were out of sight", len(a.enemies.Items()) == 5 && slices.Equal(a.enemies.Items(), b.enemies.Items()), true)
}

func TestACopyOfABotMovesAlike(t *testing.T) {
	g, bot := start(t, 1, "mode=duel"), &dodgeBot{skill: cadet, player: 1}
	for range 400 {
		copied, _ := bot.CloneBot().Act(g)
		move, _ := bot.Act(g)
		expect(t, "the same move", slices.Equal(copied.Actions, move.Actions), true)
		g.hold(1)
	}
}
