package blocks

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/playtest"
)

func startResearch(t testing.TB, seed uint64, settings ...string) *research {
	t.Helper()
	return Spec().New(setupOf(t, seed, append(settings, "mode=research")...)).(*research)
}

// botsMatch seats the same bot for every player.
func botsMatch(t testing.TB, bot string, seed uint64, settings ...string) *match.Match {
	t.Helper()
	spec := Spec()
	setup := setupOf(t, seed, settings...)
	seats := make([]match.Seat, spec.PlayersIn(setup))
	for i := range seats {
		seats[i], _ = match.BotSeat(spec, bot, i, seed)
	}
	return match.New(spec, setup, seats)
}

func (r *research) tap(actions ...playfield.Action) *research {
	r.Step([]playfield.Input{{Presses: actions}})
	return r
}

func TestResearchEndsBeforeLinesClear(t *testing.T) {
	const rows = "board=.GGGGGGGGG/G.GGGGGGGG"
	r := startResearch(t, 0, rows, "queue=I", "height=5").tap(rotateCCW, left, left, left, left, hardDrop)
	expect(t, "lines with room", r.Score(0), 1)
	expect(t, "status with room", r.Status(), playfield.Running)
	r = startResearch(t, 0, rows, "queue=I", "height=4").tap(rotateCCW, left, left, left, left, hardDrop)
	expect(t, "lines without", r.Score(0), 0)
	expect(t, "status without", r.Status(), playfield.Over)
	expect(t, "a board taller than the well", startResearch(t, 0, "height=4", "board="+strings.Repeat("G........./", 5)).Status(), playfield.Over)
}

func TestResearchHasNoGravityHoldOrPreview(t *testing.T) {
	r := startResearch(t, 0, "queue=TOO", "height=6")
	before := r.board.piece
	for range 200 {
		r.tap(softDrop, hold)
	}
	expect(t, "piece", r.board.piece, before)
	text, _ := json.Marshal(r.tap(hardDrop, hardDrop).Observe(0))
	for _, want := range []string{`"hold":null`, `"queue":[]`, `"pieces":1`, `"piece":"O"`, `"board":[` + strings.Repeat(`"..........",`, 4) + `"....T.....","...TTT...."]`} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s", text, want)
		}
	}
}

func TestResearchKeysValuesAndDescriptionsAgree(t *testing.T) {
	for seed := range uint64(10) {
		r := startResearch(t, seed)
		random := playfield.NewRand(seed)
		for r.Status() == playfield.Running {
			for range random.IntN(9) {
				r.tap([]playfield.Action{left, left, right, rotateCW}[random.IntN(4)])
			}
			all := r.Placements(0)
			for _, placement := range all {
				d := placement.Description.(*placementDescription)
				keyed, placed := *r, *r
				keyed.tap(actionsOf(d.Keys)...)
				placed.Step([]playfield.Input{{Value: placement.Value, HasValue: true}})
				whole, _ := json.Marshal(d)
				short, _ := json.Marshal(map[string]int{"rotation": d.Rotation, "x": d.X})
				byWhole, _ := r.Place(0, whole)
				byShort, _ := r.Place(0, short)
				if keyed.board.field != placed.board.field || placed.Moves() != r.Moves()+1 || byWhole != placement.Value || byShort != placement.Value {
					t.Fatalf("seed %d: the ways to make %s differ", seed, whole)
				}
			}
			r.Step([]playfield.Input{{Value: all[random.IntN(len(all))].Value, HasValue: true}})
		}
	}
}

func TestResearchTakesOnlyStraightDrops(t *testing.T) {
	r := startResearch(t, 0, "queue=O", "board=GG......../........../..........")
	for _, p := range []piece{{pieceO, 0, 0, 0}, {pieceO, 0, 4, 1}, {pieceO, 0, 9, 0}, {pieceT, 0, 4, 0}} {
		r.Step([]playfield.Input{{Value: landing{p, notRotated}.encode(false), HasValue: true}})
	}
	expect(t, "pieces", r.Moves(), 0)
}

func TestResearchAllocatesNothing(t *testing.T) {
	count, err := playtest.Allocations(Spec(), playfield.Values{"mode": "research"}, 3000)
	expect(t, "error", err, nil)
	expect(t, "allocations", count, 0)
	m := botsMatch(t, "dt10", 1, "mode=research", "height=20")
	expect(t, "allocations with dt10", testing.AllocsPerRun(200, func() { m.Step() }), 0)
}
