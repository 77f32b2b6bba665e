package planner

import (
	"context"
	"time"

	"github.com/playfield/playfield/internal/class/store"
)

// sighting says since when a job has not changed.
type sighting struct {
	heartbeat string
	since     time.Time
}

// rescue queues again the matches whose workers have gone. River would wait for a time limit, and a match
// has none. Only this machine's clock is used, so the workers' clocks do not matter.
func (p *Planner) rescue(ctx context.Context) {
	var seen map[int64]sighting
	for ctx.Err() == nil {
		sleep(ctx, p.Lease/4)
		jobs, _ := p.Store.ActiveJobs(ctx) // if the database is away, so are the heartbeats, and the leases start afresh
		seen = p.rescueOnce(ctx, jobs, seen)
	}
}

func (p *Planner) rescueOnce(ctx context.Context, jobs []store.Job, seen map[int64]sighting) map[int64]sighting {
	still, anyAlive := map[int64]sighting{}, false
	for _, job := range jobs {
		last, known := seen[job.ID]
		if !known || last.heartbeat != job.Heartbeat {
			last = sighting{job.Heartbeat, time.Now()}
		}
		still[job.ID] = last
		if time.Since(last.since) <= p.Lease {
			anyAlive = true
		} else if job.Running && p.Store.Replace(ctx, job) == nil { // after a failure, the next round tries again
			p.Log.Warn("a worker has stopped answering, so its match is queued again")
		}
	}
	p.stalled.Store(len(jobs) > 0 && !anyAlive)
	return still
}

// Stalled reports whether matches have been waiting for a while, with none being played.
func (p *Planner) Stalled() bool { return p.stalled.Load() }
