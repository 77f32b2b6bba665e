package session

import "time"

const (
	countInBeats = 3
	countInBeat  = 500 * time.Millisecond
)

// countIn holds the first tick back while the players get ready.
type countIn struct {
	beats int // still to come
	run   int // tells a timer that its count has been stopped
}

func (c *countIn) running() bool { return c.beats > 0 }

func (c *countIn) stop() {
	c.beats = 0
	c.run++
}

// start counts down, and then calls done.
func (c *countIn) start(env *Env, done func()) {
	c.stop()
	c.beats = countInBeats
	c.scheduleBeat(env, done)
}

func (c *countIn) scheduleBeat(env *Env, done func()) {
	run := c.run
	env.After(countInBeat, func() error {
		if c.run != run {
			return nil
		}
		if c.beats--; c.beats > 0 {
			c.scheduleBeat(env, done)
		} else {
			done()
		}
		return nil
	})
}
