package shooter

import (
	"fmt"
	"testing"

	"github.com/playfield/playfield"
)

// startBossFight begins a stage's boss fight, with the boss in its place.
func startBossFight(t *testing.T, stage int, settings ...string) *game {
	t.Helper()
	g := start(t, 0, append(settings, fmt.Sprint("stage=", stage))...)
	g.launchBoss()
	return g.hold(arriveTicks)
}

func TestAChargeIsTelegraphedBeforeItHurts(t *testing.T) {
	for stage := 1; stage <= len(stages); stage++ {
		for _, inLane := range []bool{true, false} {
			g := startBossFight(t, stage)
			g.bossEnemy().hp = 1
			seen := g.hold(1).Observe(0).(observation).Boss
			if seen.Phase != phaseCount || seen.Danger == nil {
				t.Fatalf("stage %d: the last phase opens with %+v", stage, seen)
			}
			want := maxHealth - 1
			g.fighters[0].pos = at(100, int(seen.Danger[0]))
			if !inLane {
				g.fighters[0].pos = at(100, int(seen.Danger[0])-4)
				want = maxHealth
			}
			g.pickups.Clear()
			expect(t, "health after the warning", g.hold(telegraphTicks).fighters[0].hp, maxHealth)
			for range strikeTicks - 1 {
				g.hold(1).shots.Clear()
			}
			expect(t, fmt.Sprint("stage ", stage, ", health after the blow"), g.fighters[0].hp, want)
		}
	}
}

func TestWhatFollowsTheLastBoss(t *testing.T) {
	for mode, want := range map[string]playfield.Status{"campaign": playfield.Won, "endless": playfield.Running} {
		g := startBossFight(t, len(stages), "mode="+mode)
		g.fighters[0].hp = 1
		g.shots.Add(body{pos: at(width/2, middle), vel: at(-2, 0)})
		g.bossEnemy().hp = 1
		g.boss.phase = phaseCount - 1
		g.fighters[0].bullets.Add(bullet{body: g.bossEnemy().body})
		expect(t, "shots left", len(g.hold(1).shots.Items()), 0)
		expect(t, "score", g.hold(clearTicks).fighters[0].score, kinds[overseer].points+healthBonus)
		if g.endless {
			expect(t, "next stage", g.stage(), 0)
			expect(t, "health", g.fighters[0].hp, 1+clearRepair)
		}
		expect(t, mode+", before the ending is over", g.hold(endingTicks-1).status, playfield.Running)
		expect(t, mode, g.hold(1).status, want)
	}
}
