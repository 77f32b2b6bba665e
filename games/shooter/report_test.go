package shooter

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield"
)

func TestAccuracyCountsEachBulletOnce(t *testing.T) {
	g := startWithoutWaves(t)
	expect(t, "before a shot", g.fighters[0].log.accuracy(), "-")
	g.drop(pierce, g.fighters[0].pos)
	g.addStillEnemy(drone, 150, middle)
	g.addStillEnemy(drone, 200, middle)
	g.tap(fire).hold(60).tap(fire, fire).hold(60)
	expect(t, "report", fmt.Sprint(g.Report(playfield.View{})), "[{Stage 1} {Kills 2} {Best chain 2} {Accuracy 33%}]")
	expect(t, "details", fmt.Sprint(g.Details(playfield.View{}).Sections[0].Figures), "[{Bullets fired 3} {Pick-ups 1} {Damage taken 0}]")
}

func TestEachClearedStageHasASplit(t *testing.T) {
	g := start(t, 3, "stage=2")
	var want []playfield.Split
	g.playBot(func() bool {
		if g.part == partClear && g.clock == wreckTicks {
			want = append(want, playfield.Split{Label: fmt.Sprint("Stage ", g.round+1), Ticks: g.tick})
		}
		return false
	})
	expect(t, "stages cleared", len(want), 2)
	expect(t, "splits", fmt.Sprint(g.Details(playfield.View{}).Splits), fmt.Sprint(want))
}
