package planner

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/class/definition"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
)

// finalContest is a final as an ordinary contest, whose matches are played by the workers.
type finalContest struct {
	store      *store.Store
	assignment store.Assignment
	run        *finalRun
	config     contest.Config
	sheet      store.FinalSheet // play fills in its grades
	notes      []string

	versions map[string]store.ID // by the name of their bot
	// failure is the database's or the disk's. It holds the final up, where a failure of the game only leaves grades blank.
	failure error
}

func (f *finalContest) play(ctx context.Context) error {
	c := &f.config
	c.Bots, c.Program, c.Pseudonyms = "the class", "playfield", true
	c.Note = func(n roster.Note) { f.notes = append(f.notes, n.Name+": "+n.Text) }
	c.Remote = func(ctx context.Context, batch []contest.Pairing, finished func(int, contest.Attempt) error) error {
		f.failure = cmp.Or(f.failure, f.playBatch(ctx, batch, finished))
		return f.failure
	}
	var nicknames map[string]string
	c.Report = func(played *contest.Contest) error {
		f.failure = cmp.Or(f.failure, report.WritePseudonyms(c.Out, nicknames), report.Write(played))
		return f.failure
	}
	nicknames, err := f.enter(ctx)
	if err != nil {
		return err
	}
	played, err := contest.Run(ctx, *c)
	isCutShort := func(r *contest.Results) bool { return r.Played()+len(r.Faults) < r.Total }
	if played == nil || f.failure != nil || ctx.Err() != nil || slices.ContainsFunc(played.Stages, isCutShort) {
		return cmp.Or(f.failure, err, ctx.Err())
	}
	for _, problem := range []error{err, played.Err()} { // the first can only be the knockout's
		if problem != nil {
			f.notes = slices.Insert(f.notes, 0, problem.Error())
		}
	}
	return f.readGrades(played)
}

// enter writes out the hand-ins, and returns the nicknames by the bots' names.
func (f *finalContest) enter(ctx context.Context) (nicknames map[string]string, err error) {
	list, members, err := f.sheet.ClassList()
	if err != nil {
		return nil, err
	}
	f.config.ClassList, f.config.HandIns = list, make([]string, len(members))
	f.versions, nicknames = map[string]store.ID{}, map[string]string{}
	for i, e := range f.sheet.Entries {
		if e.Version == 0 {
			continue
		}
		f.versions[members[i].Name], nicknames[members[i].Name] = e.Version, e.Nickname
		if f.config.HandIns[i], err = definition.WriteHandIn(ctx, f.store, f.config.Workspace, e.Version); err != nil {
			return nil, err
		}
	}
	return nicknames, nil
}

func (f *finalContest) playBatch(ctx context.Context, batch []contest.Pairing, finished func(int, contest.Attempt) error) error {
	specs := make([]store.Spec, len(batch))
	for i, p := range batch {
		stage := slices.Index(f.config.Stages, p.Stage)
		if stage < 0 { // the knockout plays the last stage's game
			stage = len(f.config.Stages) - 1
		}
		specs[i] = definition.Spec(f.assignment.Revision, stage, p, func(b *contest.Bot) store.ID { return f.versions[b.Name] })
	}
	f.run.update(func(now *Progress) { *now = Progress{Waiting: len(batch), Total: now.Total + len(batch)} })
	if err := f.store.Schedule(ctx, f.assignment.ID, store.Final, specs); err != nil {
		return err
	} else if err := f.wait(ctx); err != nil {
		return err
	}
	stored, err := f.store.Matches(ctx, f.assignment.ID, store.Final)
	for i := 0; i < len(specs) && err == nil; i++ {
		var attempt contest.Attempt
		if attempt, err = f.attempt(ctx, stored[specs[i].Key()].ID); err == nil {
			err = finished(i, attempt)
		}
	}
	return err
}

// wait returns once every match has been played, and then each suspect one again.
func (f *finalContest) wait(ctx context.Context) error {
	for {
		waiting, err := f.store.CountWaiting(ctx, f.assignment.ID, store.Final)
		if err == nil && waiting == 0 {
			waiting, err = f.store.RetrySuspects(ctx, f.assignment.ID)
		}
		if err != nil {
			return err
		}
		f.run.update(func(now *Progress) { now.Waiting = waiting })
		if waiting == 0 {
			return nil
		}
		sleep(ctx, busyInterval)
	}
}

func (f *finalContest) attempt(ctx context.Context, match store.ID) (a contest.Attempt, err error) {
	outcome, err := f.store.Outcome(ctx, match)
	if err != nil {
		return a, err
	} else if outcome.State != store.Played {
		return contest.Attempt{Fault: &contest.Fault{Reason: outcome.Remarks}}, nil
	}
	a.Line, a.GameOutput = outcome.Line, strings.FieldsFunc(outcome.Remarks, func(r rune) bool { return r == '\n' })
	a.Recording, err = f.store.Recording(ctx, match)
	return a, err
}

// readGrades takes each student's row from the report's own file.
func (f *finalContest) readGrades(played *contest.Contest) error {
	text, err := files.ReadText(filepath.Join(f.config.Out, report.GradesFile), 1<<30)
	if err != nil {
		return err
	}
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		return fmt.Errorf("%s: %w", report.GradesFile, err)
	}
	head := len(rows) - len(f.sheet.Entries)
	f.sheet.GradeHead = rows[:head]
	for i, student := range played.Roster.Students {
		e := &f.sheet.Entries[i]
		e.GradeRow, e.Grade, e.Forfeits = rows[head+i], "", 0
		if student.Entrant == nil {
			continue
		}
		grade := played.Grade(student.Entrant)
		if grade.Percent != nil {
			e.Grade = strconv.FormatFloat(math.Round(*grade.Percent*100)/100, 'f', -1, 64)
		}
		for _, stage := range grade.Stages {
			e.Forfeits += cmp.Or(stage.Standing, &contest.Standing{}).Forfeits
		}
	}
	return nil
}
