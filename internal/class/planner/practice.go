package planner

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/playfield/playfield/internal/class/definition"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
)

// rankingInterval is the least time between two rankings, which cost more than the rest of the planning.
const rankingInterval = time.Second

// practice is what the planner remembers of an assignment's checks and leaderboard, to save work.
type practice struct {
	checks     map[store.Match]Check
	records    map[store.ID]*contest.Record // by match
	gameOutput map[int]string               // by stage, from one of its matches

	ladders  *ladders
	ranking  *ranking
	rankedAt time.Time
}

// ladders is the schedule of the leaderboard, for certain versions.
type ladders struct {
	versions map[store.ID]store.ID // by student
	students map[*contest.Bot]store.ID
	stages   []*contest.Ladder
	// matches has a list for each stage, in the order of its pairings.
	matches [][]ladderMatch
	wanted  map[store.Key]bool
}

type ladderMatch struct {
	spec     store.Spec
	key      store.Key
	students []store.ID
}

func newLadders(game *definition.Loaded, revision int, versions map[store.ID]store.ID) *ladders {
	l := &ladders{versions: versions, students: map[*contest.Bot]store.ID{}, wanted: map[store.Key]bool{}}
	var bots []*contest.Bot
	for _, student := range slices.Sorted(maps.Keys(versions)) {
		name := fmt.Sprint(student)
		b := &contest.Bot{Name: name, Entrant: &roster.Entrant{Name: name}}
		bots, l.students[b] = append(bots, b), student
	}
	for i, stage := range game.Stages {
		ladder := contest.NewLadder(stage, bots)
		matches := make([]ladderMatch, len(ladder.Pairings))
		for j, pairing := range ladder.Pairings {
			m := &matches[j]
			m.spec = definition.Spec(revision, i, pairing, func(b *contest.Bot) store.ID {
				m.students = append(m.students, l.students[b])
				return versions[l.students[b]]
			})
			m.key = m.spec.Key()
			l.wanted[m.key] = true
		}
		l.stages, l.matches = append(l.stages, ladder), append(l.matches, matches)
	}
	return l
}

// planPractice schedules checks and the leaderboard's matches, and publishes the board.
func (p *Planner) planPractice(ctx context.Context, a store.Assignment, plan *plan) error {
	memory := &plan.practice
	if memory.checks == nil {
		memory.gameOutput = map[int]string{}
		memory.checks, memory.records = map[store.Match]Check{}, map[store.ID]*contest.Record{}
	}
	board := &Board{game: plan.game, closed: a.State != store.Accepting}
	enrolled, err := p.enrolled(ctx)
	if err != nil || board.closed && plan.board != nil && plan.board.closed && maps.Equal(enrolled, plan.board.nicknames) {
		return err
	} else if board.Entries, err = p.planChecks(ctx, a, plan, enrolled); err != nil {
		return err
	}
	sound := map[store.ID]store.ID{}
	for student, e := range board.Entries {
		if e.Checks[e.Counted.ID].Verdict == Passed {
			sound[student] = e.Counted.ID
		}
	}
	isDue := time.Since(memory.rankedAt) > rankingInterval || board.closed
	if memory.ladders == nil || isDue && !maps.Equal(sound, memory.ladders.versions) {
		memory.ladders = newLadders(plan.game, a.Revision, sound)
	}
	stored, err := p.Store.Matches(ctx, a.ID, store.Practice)
	if err != nil {
		return err
	}
	unplayed, err := p.planLadders(ctx, a, memory, stored)
	if err != nil {
		return err
	}
	if isDue {
		if memory.ranking, err = p.rank(ctx, plan, stored, enrolled); err != nil {
			return err
		}
		memory.rankedAt = time.Now()
		err = p.recordStandings(ctx, board.Entries, memory.ranking)
	}
	// Without a ranking now, it must come back for one.
	plan.busy = !board.closed && (plan.busy || unplayed || !isDue)
	board.ranking, board.nicknames = memory.ranking, enrolled
	p.publish(func() { plan.board = board })
	return err
}

// planChecks schedules one check at a time for each student.
func (p *Planner) planChecks(ctx context.Context, a store.Assignment, plan *plan, enrolled nicknames) (map[store.ID]Entry, error) {
	c := checker{store: p.Store, game: plan.game, revision: a.Revision, known: plan.practice.checks}
	versions, entries, err := c.read(ctx, a.ID, enrolled)
	if err != nil {
		return nil, err
	}
	occupied := occupiedStudents(c.matches, versions)
	var specs []store.Spec
	for student, e := range entries {
		if e.next != 0 && !occupied[student] && a.State == store.Accepting {
			specs = append(specs, c.spec(e.next))
		}
		plan.busy = plan.busy || e.next != 0
	}
	return entries, p.Store.Schedule(ctx, a.ID, store.Check, specs)
}

// occupiedStudents returns those with a version in a match that is waiting.
func occupiedStudents(matches map[store.Key]store.Match, versions []store.Version) map[store.ID]bool {
	waiting, occupied := map[store.ID]bool{}, map[store.ID]bool{}
	for key, m := range matches {
		if m.State == store.Waiting {
			spec, _ := key.Spec() // the planner wrote it
			for _, side := range spec.Sides {
				waiting[side.Version] = true
			}
		}
	}
	for _, v := range versions {
		occupied[v.Student] = occupied[v.Student] || waiting[v.ID]
	}
	return occupied
}

// planLadders removes the matches of versions that no longer count, and schedules more. Each student is in at
// most one that is waiting, so nobody can fill the queue or hold more than one worker.
func (p *Planner) planLadders(ctx context.Context, a store.Assignment, memory *practice, stored map[store.Key]store.Match) (unplayed bool, err error) {
	var unwanted []store.ID
	for key, m := range stored {
		if !memory.ladders.wanted[key] || m.State == store.Waiting && a.State != store.Accepting {
			unwanted = append(unwanted, m.ID)
			delete(memory.records, m.ID)
			delete(stored, key)
		}
	}
	if err := p.Store.DeleteMatches(ctx, unwanted...); err != nil || a.State != store.Accepting {
		return false, err
	}
	occupied := map[store.ID]bool{}
	occupy := func(m ladderMatch) {
		unplayed = true
		for _, student := range m.students {
			occupied[student] = true
		}
	}
	var missing []ladderMatch
	for _, stage := range memory.ladders.matches {
		for _, m := range stage {
			if state := stored[m.key].State; state == store.Waiting {
				occupy(m)
			} else if state == "" {
				missing = append(missing, m)
			}
		}
	}
	var specs []store.Spec
	for _, m := range missing {
		if !slices.ContainsFunc(m.students, func(student store.ID) bool { return occupied[student] }) {
			occupy(m)
			specs = append(specs, m.spec)
		}
	}
	return unplayed, p.Store.Schedule(ctx, a.ID, store.Practice, specs)
}
