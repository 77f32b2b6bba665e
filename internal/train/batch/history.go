package batch

import (
	"errors"
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/replay"
)

// history keeps the latest actions of all games, a row for each step. With a seed
// they make an episode again, so that recording costs a step almost nothing.
type history struct {
	actions []byte
	games   int
	steps   int
}

// historyBytes is untouched, and so not resident, until it is needed.
const historyBytes = 64 << 20

func newHistory(games int) history {
	return history{actions: make([]byte, historyBytes/games*games), games: games}
}

func (h *history) rows() int          { return len(h.actions) / h.games }
func (h *history) at(step int) []byte { return row(h.actions, step%h.rows(), h.games) }
func (h *history) next() []byte       { return h.at(h.steps) }

// episode is a seed, and the steps from start up to end. Its end is -1 while it lasts.
type episode struct {
	seed       uint64
	start, end int
}

// episodes is what a game needs only now and then.
type episodes struct {
	seeds     playfield.Rand
	now, last episode
	begun     int
	open      [maxChoices / 64]uint64 // a bit for each slot with a placement
}

func (e *episodes) begin(seed *uint64, step int) uint64 {
	if e.last = e.now; e.last.end < 0 {
		e.last.end = step
	}
	if seed == nil {
		e.now.seed = e.seeds.Uint64() >> 11 // which JSON holds exactly
	} else {
		e.now.seed, e.seeds = *seed, playfield.NewRand(^*seed)
	}
	e.now.start, e.now.end = step, -1
	e.begun++
	return e.now.seed
}

func (e *episodes) noteMask(mask []byte) {
	clear(e.open[:])
	for slot, open := range mask {
		e.open[slot/64] |= uint64(open&1) << (slot % 64)
	}
}

func (e *episodes) nearestSlot(slot, slots int) int {
	for away := range slots {
		for _, near := range [2]int{slot - away, slot + away} {
			if near >= 0 && near < slots && e.open[near/64]>>(near%64)&1 != 0 {
				return near
			}
		}
	}
	return slot
}

// Recording returns game i's episode as it stands, or the one before.
func (b *Batch) Recording(i int, previous bool) (*replay.Recording, error) {
	e, needed := b.episodes[i].now, 1
	if previous {
		e, needed = b.episodes[i].last, 2
	}
	if b.episodes[i].begun < needed {
		return nil, errors.New("there is no such episode yet")
	} else if b.history.steps-e.start > b.history.rows() {
		return nil, fmt.Errorf("that episode began more than %d steps ago, which is as far back as a batch of %d remembers; use fewer environments",
			b.history.rows(), len(b.games))
	}
	if e.end < 0 {
		e.end = b.history.steps
	}
	// A batch of one plays it again, in a loop that can be watched.
	again := &Batch{
		Shape: b.Shape, config: b.config, players: b.players, choices: b.choices,
		games: make([]game, 1), episodes: make([]episodes, 1), values: make([]int32, b.Slots),
	}
	w, setup := &worker{Batch: again}, b.config.Setup
	w.start(0, &e.seed)
	g, mask, features := &again.games[0], make([]byte, b.Slots), make([]float32, b.Slots*b.Features)
	setup.Seed = e.seed
	g.loop = w.newLoop(g.Game, setup)
	recorder := replay.Record(g.loop)
	for step := e.start; step < e.end && w.goesOn(g); step++ {
		if action := b.history.at(step)[i]; b.config.Placements {
			g.Game.(playfield.Afterstates).WriteSlots(0, mask, again.values, features)
			again.episodes[0].noteMask(mask)
			w.place(0, int(action))
		} else {
			w.press(g, &b.choices[action])
		}
	}
	return recorder.Recording(), nil
}
