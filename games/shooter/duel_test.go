package shooter

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/scene"
)

// startQuietDuel begins a duel in which no wave comes. Player 0 is at y 60, and player 1 at 160.
func startQuietDuel(t *testing.T, seed uint64) *game {
	t.Helper()
	g := start(t, seed, "mode=duel")
	g.nextWave = 1 << 30
	g.fighters[0].pos, g.fighters[1].pos = at(startX, 60), at(startX, 160)
	return g
}

// tapEach has each player press fire some times within one tick.
func (g *game) tapEach(first, second int) *game {
	presses := slices.Repeat([]playfield.Action{fire}, max(first, second))
	g.Step([]playfield.Input{{Presses: presses[:first]}, {Presses: presses[:second]}})
	return g
}

// playDuel lets two bots play to the end.
func (g *game) playDuel(first, second skill) *game {
	bots := [...]dodgeBot{{skill: first}, {skill: second, player: 1}}
	inputs := make([]playfield.Input, maxPlayers)
	for g.status == playfield.Running {
		inputs[0].Held, inputs[1].Held = bots[0].choose(g), bots[1].choose(g)
		g.Step(inputs)
	}
	return g
}

func (g *game) shootDown(player int) {
	g.fighters[player].hp, g.fighters[player].invulnerable = 1, 0
	g.hurt(&g.fighters[player])
}

func (g *game) scores() [2]int { return [...]int{g.Score(0), g.Score(1)} }

func TestEachPlayerHasFiveBullets(t *testing.T) {
	g := startQuietDuel(t, 0).tapEach(7, 2)
	expect(t, "the first's free slots", g.fighters[0].bullets.Free(), 0)
	expect(t, "the second's free slots", g.fighters[1].bullets.Free(), 3)
	expect(t, "the second's bullets", len(g.tapEach(0, 7).fighters[1].bullets.Items()), 5)
}

func TestKillsPickupsAndDamageAreEachPlayersOwn(t *testing.T) {
	g := startQuietDuel(t, 0)
	g.fighters[0].pos = at(100, 160) // in the second's line of fire
	g.fighters[0].chain, g.fighters[1].chain = 30, 10
	g.addStillEnemy(drone, 200, 160)
	g.drop(homing, g.fighters[1].pos)
	g.shots.Add(body{pos: g.fighters[0].pos})
	g.tapEach(0, 1).hold(30)
	expect(t, "scores", g.scores(), [...]int{0, itemPoints + 2*kinds[drone].points})
	for player, want := range [...]string{"4 plain 0", "5 homing 11"} {
		f := &g.fighters[player]
		expect(t, "health, weapon and chain", fmt.Sprint(f.hp, " ", itemNames[f.weapon], " ", f.chain), want)
	}
}

func TestPointsAreSharedByDamage(t *testing.T) {
	g := startQuietDuel(t, 0)
	e := g.addStillEnemy(cruiser, 300, middle)
	g.damage(&g.fighters[0], e, 7)
	g.damage(&g.fighters[1], e, 2) // of which only 1 is left to do
	expect(t, "scores", g.scores(), [...]int{700, 100})
	expect(t, "the finisher's chain", g.fighters[1].chain, 1)
}

func TestWhatBothReachAtOnceGoesToEither(t *testing.T) {
	var kills, gems [maxPlayers]int
	for seed := range uint64(200) {
		g := startQuietDuel(t, seed)
		g.fighters[1].pos = g.fighters[0].pos
		g.addStillEnemy(drone, 100, 60)
		g.drop(gem, g.fighters[0].pos)
		g.tapEach(1, 1).hold(10)
		expect(t, "points in all", g.Score(0)+g.Score(1), gemPoints+kinds[drone].points)
		for i := range kills {
			kills[i] += g.fighters[i].log.kills
			gems[i] += g.fighters[i].log.pickups
		}
	}
	if min(kills[0], kills[1], gems[0], gems[1]) < 80 {
		t.Errorf("of 200 ties, the players got %v kills and %v gems", kills, gems)
	}
}

func TestEnemiesAimAtEachInTurn(t *testing.T) {
	// volleys returns how many of six shots go up, towards player 0.
	volleys := func(g *game) (upwards int) {
		e := g.addStillEnemy(gunner, 300, 110)
		for range 6 {
			e.reload = 0
			if g.hold(1).shots.Items()[0].vel.Y < 0 {
				upwards++
			}
			g.shots.Clear()
		}
		return upwards
	}
	expect(t, "with both flying", volleys(startQuietDuel(t, 0)), 3)
	for player, want := range [...]int{0, 6} {
		g := startQuietDuel(t, 0)
		g.shootDown(player)
		expect(t, "with one out", volleys(g), want)
		g = startQuietDuel(t, 0)
		g.fighters[player].pos.X = fixed.Of(340)
		expect(t, "with one behind the enemy", volleys(g), want)
	}
}

func TestAPlayerWhoIsOutRejoinsInTheNextStage(t *testing.T) {
	for out := range maxPlayers {
		g := startQuietDuel(t, 0)
		g.shootDown(out)
		expect(t, "status", g.hold(3*dyingTicks, fire).status, playfield.Running)
		expect(t, "bullets from the wreck", g.fighters[out].log.fired, 0)
		g.launchBoss()
		expect(t, "the boss's health against one", g.boss.maxHP, kinds[manta].hp)
		g.damage(&g.fighters[1-out], g.bossEnemy(), g.boss.maxHP)
		g.boss.phase = phaseCount
		g.enemies.Clear()
		g.hold(1 + clearTicks)
		expect(t, "stage", g.stage(), 1)
		expect(t, "health", g.fighters[out].hp, clearRepair)
		expect(t, "place", g.fighters[out].pos, g.startOf(out))
		expect(t, "score", g.Score(out), 0)
		g.launchBoss()
		expect(t, "the boss's health against two", g.boss.maxHP, kinds[urchin].hp*3/2)
	}
}

func TestTheHigherScoreWinsWhoeverFallsLast(t *testing.T) {
	for _, c := range []struct {
		scores            [2]int
		status            playfield.Status
		forSecond, shared string
	}{
		{[2]int{200, 100}, playfield.Won, "YOU LOSE", "PLAYER 1 WINS"},
		{[2]int{100, 200}, playfield.Over, "YOU WIN", "PLAYER 2 WINS"},
		{[2]int{100, 100}, playfield.Over, "DRAW", "DRAW"},
	} {
		g := startQuietDuel(t, 0)
		g.fighters[0].score, g.fighters[1].score = c.scores[0], c.scores[1]
		g.shootDown(0)
		g.hold(50).shootDown(1)
		expect(t, "status", g.hold(dyingTicks).status, c.status)
		expect(t, c.forSecond, slices.Contains(texts(g, playfield.View{Player: 1}), c.forSecond), true)
		expect(t, c.shared, slices.Contains(texts(g, playfield.View{Shared: true}), c.shared), true)
	}
}

// With the opening toss reversed and the seats exchanged, a whole duel gives the same scores.
// So no rule depends on a seat's number.
func TestTheSeatsDifferOnlyByTheToss(t *testing.T) {
	t.Parallel()
	for seed, pair := range [][2]skill{{pilot, pilot}, {ace, cadet}, {rookie, cadet}, {rookie, rookie}} {
		g, swapped := start(t, uint64(seed), "mode=duel"), start(t, uint64(seed), "mode=duel")
		swapped.duel = newDuel(1 - g.duel.upper)
		swapped.fighters[0].pos, swapped.fighters[1].pos = swapped.startOf(0), swapped.startOf(1)
		g.playDuel(pair[0], pair[1])
		swapped.playDuel(pair[1], pair[0])
		expect(t, "scores", swapped.scores(), [...]int{g.Score(1), g.Score(0)})
		expect(t, "ticks", swapped.tick, g.tick)
	}
	upper := 0
	for seed := range uint64(1000) {
		upper += start(t, seed, "mode=duel").duel.upper
	}
	if upper < 450 || upper > 550 {
		t.Errorf("the second seat won %d of 1000 tosses", upper)
	}
}

func TestEachDifficultyBeatsTheOneBeforeFromEitherSeat(t *testing.T) {
	t.Parallel()
	ladder := []skill{rookie, cadet, pilot, ace}
	for i := range ladder[1:] {
		expect(t, "as the second", start(t, 1, "mode=duel").playDuel(ladder[i], ladder[i+1]).leader(), 1)
		expect(t, "as the first", start(t, 2, "mode=duel").playDuel(ladder[i+1], ladder[i]).leader(), 0)
	}
}

func TestEachPlayerObservesFromTheirOwnSide(t *testing.T) {
	g := startQuietDuel(t, 0).tapEach(1, 2)
	g.fighters[1].score = 25_000
	data, err := json.Marshal(g.Observe(1))
	for _, want := range []string{`"player":{"x":56,"y":160,`, `"you":1,"score":25000,"rival":{"x":56,"y":60,`, `"free_slots":4,"bullets":[{"x":56,"y":60,`} {
		if !strings.Contains(string(data), want) {
			t.Errorf("no %s in %s, %v", want, data, err)
		}
	}
	data, _ = json.Marshal(start(t, 0).Observe(0))
	expect(t, "a rival of a player alone", strings.Contains(string(data), "rival"), false)

	expect(t, "floats alone", start(t, 0).TensorLayout().Floats, 154)
	floats := make([]float32, g.TensorLayout().Floats)
	g.WriteTensor(1, nil, floats)
	expect(t, "own y", floats[1], 160.0/height)
	expect(t, "the rival", [rivalFloats]float32(floats[154:]), [...]float32{0, -100.0 / height, 1, 0, 0.8, 0, 0.5})
}

func TestAViewerHearsOnlyTheirOwnGun(t *testing.T) {
	g := startQuietDuel(t, 0).tapEach(0, 1)
	for view, want := range map[playfield.View]string{{}: "", {Player: 1}: "fire", {Shared: true}: "fire"} {
		expect(t, fmt.Sprint(view), strings.Join(g.AppendViewSounds(nil, view), ","), want)
	}
}

// texts returns the texts of the HUD, without their shadows.
func texts(g *game, view playfield.View) (texts []string) {
	var frame scene.Frame
	g.Draw(&frame, view)
	for _, o := range frame.Foreground {
		if o.Kind == scene.KindText && o.Color != ink {
			texts = append(texts, o.Text)
		}
	}
	return texts
}

func TestTheHUDPutsTheViewerFirst(t *testing.T) {
	g := startQuietDuel(t, 0)
	g.fighters[1].score = 500
	for view, want := range map[playfield.View]string{
		{}:             "YOU,0000000,PLAYER 2,0000500",
		{Player: 1}:    "YOU,0000500,PLAYER 1,0000000",
		{Shared: true}: "PLAYER 1,0000000,PLAYER 2,0000500",
		{Player: 1, Names: [4]string{"A name that is far too long", "Bo %d"}}: "Bo %d,0000500,A name that i..,0000000",
	} {
		view.Portrait = true
		expect(t, fmt.Sprint(view), strings.Join(texts(g, view), ","), want)
	}
}

func TestADuelsResultHasBothColumns(t *testing.T) {
	g := start(t, 0, "mode=duel", "stage=2").playDuel(pilot, ace)
	table := g.Details(playfield.View{}).Sections[0].Table
	expect(t, "rows", table[0].Label+","+table[1].Label+","+table[2].Label+","+table[3].Label, "Score,Stage 2,Stage 3,Kills")
	for player := range maxPlayers {
		number := func(row int) int {
			n, _ := strconv.Atoi(table[row].Values[player])
			return n
		}
		expect(t, "score", number(0), g.Score(player))
		expect(t, "the sum of the stages", number(1)+number(2), g.Score(player))
		expect(t, "both stages scored", min(number(1), number(2)) > 0, true)
	}
}
