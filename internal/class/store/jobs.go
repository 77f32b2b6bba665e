package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
	"github.com/tidwall/gjson"
)

// River's queues. Checks have workers of their own, so that no long match delays the answer to an upload.
const (
	CheckQueue = "checks"
	MatchQueue = "matches"
)

// MatchJob is the job that plays a match.
type MatchJob struct {
	Match ID `json:"match"`
}

// Kind implements river.JobArgs.
func (MatchJob) Kind() string { return "match" }

// maxAttempts is high, since a job fails only while the database or its worker's machine does.
const maxAttempts = 10_000

func (s *Store) enqueue(ctx context.Context, tx *sql.Tx, purpose Purpose, matches ...ID) error {
	if len(matches) == 0 {
		return nil
	}
	options := map[Purpose]*river.InsertOpts{
		Check:    {Queue: CheckQueue},
		Final:    {Queue: MatchQueue, Priority: 1},
		Practice: {Queue: MatchQueue, Priority: 2}, // uploads could keep it coming for ever
	}[purpose]
	options.MaxAttempts = maxAttempts
	var jobs []river.InsertManyParams
	for _, id := range matches {
		jobs = append(jobs, river.InsertManyParams{Args: MatchJob{id}, InsertOpts: options})
	}
	_, err := s.jobs.InsertManyTx(ctx, tx, jobs)
	return err
}

// NewWorkerClient returns a River client on this database.
func (s *Store) NewWorkerClient(config *river.Config) (*river.Client[*sql.Tx], error) {
	return river.NewClient(s.driver, config)
}

// Heartbeat shows that a job is still being worked on. The count must differ from the last.
func (s *Store) Heartbeat(ctx context.Context, job int64, count int) error {
	_, err := s.jobs.JobUpdate(ctx, job, &river.JobUpdateParams{Output: count})
	return err
}

// Job is one of River's.
type Job struct {
	ID      int64
	Running bool // a worker has taken it
	// Heartbeat changes for as long as its worker lives.
	Heartbeat string

	row *rivertype.JobRow
}

// ActiveJobs lists those that are running, and the oldest that is waiting for a worker.
func (s *Store) ActiveJobs(ctx context.Context) (active []Job, err error) {
	for state, most := range map[rivertype.JobState]int{rivertype.JobStateRunning: 10_000, rivertype.JobStateAvailable: 1} {
		listed, err := s.jobs.JobList(ctx, river.NewJobListParams().States(state).First(most))
		if err != nil {
			return nil, err
		}
		for _, job := range listed.Jobs {
			if !gjson.GetBytes(job.Metadata, "cancel_attempted_at").Exists() {
				active = append(active, Job{job.ID, state == rivertype.JobStateRunning, fmt.Sprint(job.Attempt, " ", string(job.Output())), job})
			}
		}
	}
	return active, nil
}

// Replace cancels a job whose worker has gone, and queues its match again.
func (s *Store) Replace(ctx context.Context, job Job) error {
	var args MatchJob
	if err := json.Unmarshal(job.row.EncodedArgs, &args); err != nil {
		return err
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		if _, err := s.jobs.JobCancelTx(ctx, tx, job.ID); err != nil {
			return err
		}
		purpose, err := first(ctx, tx, column[Purpose], `SELECT purpose FROM matches WHERE id = $1 AND state = $2`, args.Match, Waiting)
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		return s.enqueue(ctx, tx, purpose, args.Match)
	})
}
