package planner

import (
	"context"
	"slices"

	"github.com/playfield/playfield/internal/class/definition"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest"
)

// Verdict is what the short match after an upload has shown.
type Verdict string

// The verdicts. A version passes unless something is known to be wrong with it.
const (
	Pending    Verdict = "pending"
	Passed     Verdict = "passed"
	Failed     Verdict = "failed"
	GameFailed Verdict = "game-failed" // which is not the student's fault
	Skipped    Verdict = "skipped"     // a newer version has passed
)

// Check is a version's short match.
type Check struct {
	Verdict Verdict
	Match   store.ID // 0 unless it can be watched
	// Error, Printed and Remarks come from the student's own files. Fault is the game's, for the teacher.
	Error, Printed, Remarks, Fault string

	// suspect says that it timed out beside other matches, which may have been the cause.
	suspect bool
}

// checker reads the checks of one revision.
type checker struct {
	store    *store.Store
	game     *definition.Loaded
	revision int
	matches  map[store.Key]store.Match
	known    map[store.Match]Check // a finished try never changes
	// onlyKnown takes any other for pending, and so never reads the database.
	onlyKnown bool
}

// spec returns a version's check: the first stage and seed, against the first reference or else against itself.
func (c checker) spec(version store.ID) store.Spec {
	stage, own := c.game.Stages[0], &contest.Bot{}
	p := contest.Pairing{Stage: stage, Seed: stage.Seed, Sides: slices.Repeat([]*contest.Bot{own}, stage.Game.Sides())}
	for side := 1; side < len(p.Sides) && len(stage.References) > 0; side++ {
		p.Sides[side] = stage.References[0]
	}
	return definition.Spec(c.revision, 0, p, func(*contest.Bot) store.ID { return version })
}

func (c checker) check(ctx context.Context, version store.ID) (Check, error) {
	spec := c.spec(version)
	m, stored := c.matches[spec.Key()]
	if known, is := c.known[m]; is {
		return known, nil
	} else if !stored || m.State == store.Waiting || c.onlyKnown {
		return Check{Verdict: Pending}, nil
	}
	outcome, err := c.store.Outcome(ctx, m.ID)
	if err != nil {
		return Check{}, err
	}
	check := Check{Verdict: Passed, Remarks: outcome.Remarks}
	switch m.State {
	case store.Unplayable:
		check = Check{Verdict: Failed, Error: outcome.Remarks}
	case store.Failed:
		check = Check{Verdict: GameFailed, Fault: outcome.Remarks}
	case store.Played:
		stage := c.game.Stages[0]
		record, err := stage.ParseRecord(outcome.Line)
		if err != nil {
			return Check{}, err
		}
		check.Match = m.ID
		for seat, player := range slices.Backward(record.Players) {
			if player.Error != "" && spec.Sides[stage.Game.SideOf(seat)].Version != 0 {
				check.Verdict, check.Error, check.suspect = Failed, player.Error, record.Timeout > 0 && !m.Alone
				if record.Printed != nil {
					check.Printed = record.Printed[seat]
				}
			}
		}
	}
	c.known[m] = check
	return check, nil
}

// Entry is how one student stands with their versions.
type Entry struct {
	Counted store.Version
	Latest  store.Version
	Checks  map[store.ID]Check // by version

	next store.ID // the version to check now, or 0
}

// entry reads a student's versions, which have the newest first.
func (c checker) entry(ctx context.Context, versions []store.Version) (e Entry, err error) {
	e = Entry{Latest: versions[0], Checks: map[store.ID]Check{}}
	newerHasPassed := false
	for _, v := range versions {
		check, err := c.check(ctx, v.ID)
		if err != nil {
			return e, err
		}
		switch {
		case check.Verdict == Pending && newerHasPassed && !v.Chosen:
			check.Verdict = Skipped
		case check.Verdict == Pending && e.next == 0:
			e.next = v.ID
		}
		e.Checks[v.ID], newerHasPassed = check, newerHasPassed || check.Verdict == Passed
	}
	e.Counted = Counted(versions, e.Checks)
	return e, nil
}

// Counted returns the version that a student chose, or else the newest that has passed its check. With
// none, it is the newest that has not failed, or else the newest. The newest comes first in versions.
func Counted(versions []store.Version, checks map[store.ID]Check) store.Version {
	for _, counts := range []func(store.Version) bool{
		func(v store.Version) bool { return v.Chosen },
		func(v store.Version) bool { return checks[v.ID].Verdict == Passed },
		func(v store.Version) bool { return checks[v.ID].Verdict != Failed },
	} {
		if i := slices.IndexFunc(versions, counts); i >= 0 {
			return versions[i]
		}
	}
	return versions[0]
}

// read fetches an assignment's versions and checks, and returns how each student stands.
func (c *checker) read(ctx context.Context, assignment store.ID, enrolled nicknames) (versions []store.Version, all map[store.ID]Entry, err error) {
	if versions, err = c.store.Versions(ctx, assignment); err != nil {
		return nil, nil, err
	} else if c.matches, err = c.store.Matches(ctx, assignment, store.Check); err != nil {
		return nil, nil, err
	}
	all, err = c.entries(ctx, versions, enrolled)
	return versions, all, err
}

// entries reads all the versions of the students who are enrolled.
func (c checker) entries(ctx context.Context, versions []store.Version, enrolled nicknames) (all map[store.ID]Entry, err error) {
	byStudent := map[store.ID][]store.Version{}
	for _, v := range versions {
		byStudent[v.Student] = append(byStudent[v.Student], v)
	}
	all = map[store.ID]Entry{}
	for student, own := range byStudent {
		if err == nil && enrolled.has(student) {
			all[student], err = c.entry(ctx, own)
		}
	}
	return all, err
}

// nicknames has that of each student who is enrolled.
type nicknames map[store.ID]string

func (n nicknames) has(student store.ID) bool { return n[student] != "" }

func (p *Planner) enrolled(ctx context.Context) (nicknames, error) {
	students, err := p.Store.Students(ctx)
	all := nicknames{}
	for _, s := range students {
		if s.Enrolled {
			all[s.ID] = s.Nickname
		}
	}
	return all, err
}
