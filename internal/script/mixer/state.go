package mixer

import "github.com/playfield/playfield/internal/script/interp"

var mixerType = interp.NewType("playfield.mixer", nil)

func init() { interp.Register[Mixer]("mixer.Mixer") }

// Type implements interp.Object. No script sees a Mixer.
func (*Mixer) Type() *interp.Type { return mixerType }

// State implements interp.Object. Sound is no part of a hash.
func (m *Mixer) State(c *interp.Codec) {
	if c.Hashing() {
		return
	}
	numbers(c, &m.Now, &m.MusicCut)
	c.Int(&m.Channels)
	c.Int(&m.lastID)
	c.Bool(&m.musicEnded)
	m.Music.state(c)
	if n := c.Len(len(m.Sounds), 0); c.Decoding() {
		m.Sounds = make([]Playback, min(n, MaxChannels+1))
	}
	for i := range m.Sounds {
		m.Sounds[i].state(c)
	}
	if n := c.Len(len(m.queue), 0); c.Decoding() {
		m.queue = make([]Clip, min(n, MaxChannels+1))
	}
	for i := range m.queue {
		m.queue[i].State(c)
	}
	c.Check(m.Channels >= 0 && max(m.Channels, len(m.Sounds), len(m.queue)) <= MaxChannels)
}

// State describes a clip to a codec.
func (clip *Clip) State(c *interp.Codec) {
	c.Name(&clip.Sound)
	numbers(c, &clip.Pitch, &clip.Duration)
}

func (p *Playback) state(c *interp.Codec) {
	p.State(c)
	for _, field := range []*int{&p.ID, &p.Owner, &p.Channel, &p.plays} {
		c.Int(field)
	}
	numbers(c, &p.Volume, &p.Gain, &p.start, &p.fadeIn, &p.fadeFrom, &p.stopAt, &p.pausedAt)
	c.Bool(&p.paused)
}

func numbers(c *interp.Codec, fields ...*float64) {
	const limit = 1e15
	for _, field := range fields {
		c.Float(field)
		c.Check(*field > -limit && *field < limit)
	}
}
