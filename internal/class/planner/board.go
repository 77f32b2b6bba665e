package planner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/class/definition"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/report"
	"github.com/playfield/playfield/internal/contest/roster"
)

// Board is how an assignment stands before its final. It never changes once it has been returned.
type Board struct {
	Entries map[store.ID]Entry // of each student who has handed in
	*ranking

	game      *definition.Loaded // its files may be gone
	nicknames nicknames
	closed    bool
}

// Stages returns the assignment's.
func (b *Board) Stages() []*contest.Stage { return b.game.Stages }

// Warnings are for the teacher. Some games say only in what they print that they have replaced a setting.
func (b *Board) Warnings() []string { return slices.Concat(b.game.Warnings, b.gameOutput) }

type ranking struct {
	Rows []*Row // the best first
	// Problems are for the teacher: a failure of the game, a metric that cannot be used, or a broken reference.
	Problems []string

	rows       map[store.ID]*Row // by student
	gameOutput []string
}

// Row returns a student's, or nil.
func (r *ranking) Row(student store.ID) *Row { return r.rows[student] }

// Row is a student's line of the leaderboard. Only its Place, Nickname, Figures and counts are for other students.
type Row struct {
	Student, Version store.ID
	Place            int // 0 until it has played
	Nickname         string
	Figures          []string // for each stage, what it is ranked by
	Played, Total    int
	// Grade is the percentage that these matches would earn. It is nil if that depends on the class, or on matches to come.
	Grade   *float64
	Matches []PracticeMatch

	meanRank float64
}

// PracticeMatch is one of a student's matches, as they may see it.
type PracticeMatch struct {
	ID        store.ID
	Stage     string
	Seed      uint64
	Outcome   contest.Outcome // empty if it has no result, and counts for nobody
	Value     float64         // of the first field that is ranked by
	Opponents []string
	// Error and Printed are those of the student's own bot.
	Error, Printed string
}

// Label returns what students call a version, or a reference of a stage. A reference's file may be named after a student.
func (b *Board) Label(stage int, side store.Side) string {
	if side.Version == 0 {
		return referenceLabel(b.Stages()[stage].References[side.Reference], side.Reference)
	}
	for student, e := range b.Entries {
		if _, owns := e.Checks[side.Version]; owns {
			return b.nicknames[student]
		}
	}
	return "?"
}

// ReferenceLabels returns the Label of each of a stage's references.
func (b *Board) ReferenceLabels(stage int) (labels []string) {
	for i, reference := range b.Stages()[stage].References {
		labels = append(labels, referenceLabel(reference, i))
	}
	return labels
}

func referenceLabel(b *contest.Bot, index int) string {
	if b.Entrant == nil {
		return b.Name
	}
	return fmt.Sprint("reference/", index+1)
}

// rank ranks each stage by the contest's own code, and orders the students by their mean rank, weighted as the grade is.
func (p *Planner) rank(ctx context.Context, plan *plan, stored map[store.Key]store.Match, names nicknames) (*ranking, error) {
	l, r := plan.practice.ladders, &ranking{rows: map[store.ID]*Row{}}
	for student, version := range l.versions {
		if names.has(student) {
			r.rows[student] = &Row{Student: student, Version: version, Nickname: names[student], Figures: slices.Repeat([]string{"-"}, len(l.stages))}
			r.Rows = append(r.Rows, r.rows[student])
		}
	}
	whole := contest.Contest{Config: &plan.game.Config, Roster: &roster.Roster{}}
	for i, ladder := range l.stages {
		records, ids := make([]*contest.Record, len(l.matches[i])), map[*contest.Record]store.ID{}
		for j, m := range l.matches[i] {
			record, err := p.readPractice(ctx, plan, r, m, stored[m.key])
			if err != nil {
				return nil, err
			}
			records[j], ids[record] = record, stored[m.key].ID
		}
		results := ladder.Rank(records)
		r.addStage(i, results, l, ids, names)
		whole.Stages = append(whole.Stages, results)
		if printed := plan.practice.gameOutput[i]; printed != "" {
			r.gameOutput = append(r.gameOutput, fmt.Sprintf("%s: the game printed: %s", results.Stage.Name, printed))
		}
	}
	if broken := whole.Err(); broken != nil {
		r.Problems = append(r.Problems, broken.Error())
	}
	isAbsolute := !slices.ContainsFunc(plan.game.Stages, func(s *contest.Stage) bool { return s.Relative() && s.Weight > 0 })
	for b, student := range l.students {
		if row := r.rows[student]; row != nil && isAbsolute {
			row.Grade = whole.Grade(b.Entrant).Percent
		}
	}
	r.sort()
	return r, nil
}

// readPractice counts a match in its students' rows, and returns its record if it has one.
func (p *Planner) readPractice(ctx context.Context, plan *plan, r *ranking, m ladderMatch, stored store.Match) (*contest.Record, error) {
	stage, isOver := plan.game.Stages[m.spec.Stage], stored.State != "" && stored.State != store.Waiting
	for _, student := range m.students {
		row := cmp.Or(r.rows[student], &Row{})
		row.Total++
		if stored.State == store.Played {
			row.Played++
		} else if isOver {
			row.Matches = append(row.Matches, PracticeMatch{Stage: stage.Name, Seed: m.spec.Seed})
		}
	}
	record := plan.practice.records[stored.ID]
	if record != nil || stored.State != store.Played && (stored.State != store.Failed || r.Problems != nil) {
		return record, nil
	}
	outcome, err := p.Store.Outcome(ctx, stored.ID)
	switch {
	case errors.Is(err, store.ErrNotFound): // it has just been deleted
		return nil, nil
	case err != nil:
		return nil, err
	case stored.State == store.Failed:
		r.Problems = append(r.Problems, outcome.Remarks)
		return nil, nil
	}
	if record, err = stage.ParseRecord(outcome.Line); err == nil {
		plan.practice.records[stored.ID] = record
		plan.practice.gameOutput[m.spec.Stage] = cmp.Or(plan.practice.gameOutput[m.spec.Stage], outcome.Remarks)
	}
	return record, err
}

func (r *ranking) addStage(index int, results *contest.Results, l *ladders, ids map[*contest.Record]store.ID, names nicknames) {
	format := report.MeanFormatter(results)
	for _, s := range results.Standings {
		row := r.rows[l.students[s.Bot]]
		if row == nil {
			continue
		}
		row.Figures[index] = format(s)
		row.meanRank += results.Stage.Weight * float64(s.Rank)
		for _, a := range s.Appearances {
			m := PracticeMatch{ID: ids[a.Record], Stage: results.Stage.Name, Seed: a.Seed, Outcome: a.Outcome, Value: a.Values[0]}
			m.Error, m.Printed = a.Failure()
			for _, opponent := range a.Opponents() {
				name := names[l.students[opponent.Bot]]
				if opponent.Bot.Reference {
					name = referenceLabel(opponent.Bot, slices.Index(results.Stage.References, opponent.Bot))
				}
				m.Opponents = append(m.Opponents, name)
			}
			row.Matches = append(row.Matches, m)
		}
	}
}

func (r *ranking) sort() {
	compare := func(a, b *Row) int {
		return cmp.Or(cmp.Compare(min(b.Played, 1), min(a.Played, 1)), cmp.Compare(float32(a.meanRank), float32(b.meanRank))) // equal but for rounding is equal
	}
	slices.SortFunc(r.Rows, func(a, b *Row) int { return cmp.Or(compare(a, b), strings.Compare(a.Nickname, b.Nickname)) })
	for i, row := range r.Rows {
		if row.Played > 0 {
			row.Place = i + 1
		}
		if i > 0 && compare(r.Rows[i-1], row) == 0 {
			row.Place = r.Rows[i-1].Place
		}
	}
}

// recordStandings stores the figures of each version that has just played all its matches, so that its student can compare it with later ones.
func (p *Planner) recordStandings(ctx context.Context, entries map[store.ID]Entry, r *ranking) error {
	for _, row := range r.Rows {
		if v := entries[row.Student].Counted; v.ID == row.Version && v.Standing == "" && row.Total > 0 && row.Played == row.Total {
			if err := p.Store.SetStanding(ctx, v.ID, strings.Join(row.Figures, " · ")); err != nil {
				return err
			}
		}
	}
	return nil
}
