package batch

import (
	"errors"
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/replay"
)

// history is a ring buffer of the latest actions of all games, with a row for each step. An
// episode can be replayed from its seed and these actions, so recording adds almost nothing to
// a step.
type history struct {
	actions []byte
	games   int
	steps   int
}

// historyBytes is the size of the buffer. Its pages do not become resident until they are
// written.
const historyBytes = 64 << 20

func newHistory(games int) history {
	return history{actions: make([]byte, historyBytes/games*games), games: games}
}

func (h *history) rows() int          { return len(h.actions) / h.games }
func (h *history) at(step int) []byte { return row(h.actions, step%h.rows(), h.games) }
func (h *history) next() []byte       { return h.at(h.steps) }

// episode is a seed, and the range of steps from start up to end. end is -1 while it is in
// progress.
type episode struct {
	seed       uint64
	start, end int
}

// episodeState is the state of one game that most steps do not touch.
type episodeState struct {
	seeds             playfield.Rand
	current, previous episode
	begun             int
	legalSlots        [maxActions / 64]uint64 // a bit for each slot with a placement
}

func (e *episodeState) begin(seed *uint64, step int) uint64 {
	e.previous = e.current
	if e.previous.end < 0 {
		e.previous.end = step
	}
	if seed == nil {
		e.current.seed = e.seeds.Uint64() >> 11 // 53 bits, which a JSON number holds exactly
	} else {
		e.current.seed = *seed
		e.seeds = playfield.NewRand(^*seed)
	}
	e.current.start = step
	e.current.end = -1
	e.begun++
	return e.current.seed
}

func (e *episodeState) setMask(mask []byte) {
	clear(e.legalSlots[:])
	for slot, legal := range mask {
		e.legalSlots[slot/64] |= uint64(legal&1) << (slot % 64)
	}
}

func (e *episodeState) nearestSlot(slot, slots int) int {
	for distance := range slots {
		for _, candidate := range [2]int{slot - distance, slot + distance} {
			if candidate >= 0 && candidate < slots && e.legalSlots[candidate/64]>>(candidate%64)&1 != 0 {
				return candidate
			}
		}
	}
	return slot
}

// Recording returns a recording of game i's current episode so far, or of the previous
// episode.
func (b *Batch) Recording(i int, previous bool) (*replay.Recording, error) {
	e := b.episodes[i].current
	needed := 1
	if previous {
		e = b.episodes[i].previous
		needed = 2
	}
	if b.episodes[i].begun < needed {
		return nil, errors.New("there is no such episode yet")
	} else if b.history.steps-e.start > b.history.rows() {
		return nil, fmt.Errorf("that episode began more than %d steps ago, which is as far back as a batch of %d remembers; use fewer environments",
			b.history.rows(), len(b.envs))
	}
	if e.end < 0 {
		e.end = b.history.steps
	}
	// Replay the episode in a batch of one game, through a match that a recorder can watch.
	single := &Batch{
		Shape: b.Shape, config: b.config, players: b.players, actionTable: b.actionTable,
		envs: make([]env, 1), episodes: make([]episodeState, 1), slotValues: make([]int32, b.Slots),
	}
	w := &worker{Batch: single}
	setup := b.config.Setup
	w.startEpisode(0, &e.seed)
	g := &single.envs[0]
	mask := make([]byte, b.Slots)
	features := make([]float32, b.Slots*b.Features)
	setup.Seed = e.seed
	g.match = w.newMatch(g.Game, setup)
	recorder := replay.Record(g.match)
	for step := e.start; step < e.end && w.inProgress(g); step++ {
		if action := b.history.at(step)[i]; b.config.Placements {
			g.Game.(playfield.Afterstates).WriteSlots(0, mask, single.slotValues, features)
			single.episodes[0].setMask(mask)
			w.stepPlacement(0, int(action))
		} else {
			w.stepKeys(g, &b.actionTable[action])
		}
	}
	return recorder.Recording(), nil
}
