package vocabulary

import (
	"slices"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/mixer"
)

// A sound at full volume is a plain event, and such music a plain name. The rest goes through the mixer.
var soundBuiltins = []definition{
	{usage: "sound(name, volume=1)", phase: inLogicHooks, impl: func(c *call) interp.Value {
		id, volume := c.soundArg(0, false), c.shareArg(1)
		if volume < 1 || host.IsTrack(id) {
			c.playSound(id, volume)
		} else if !slices.Contains(c.Sounds, id) {
			c.Sounds = append(c.Sounds, id)
		}
		return none
	}},
	{usage: "music(name, volume=1)", phase: inLogicHooks, impl: func(c *call) interp.Value {
		id := host.Silence
		if c.hasArg(0) {
			id = c.soundArg(0, true)
		}
		c.Music = id
		if !c.hasArg(1) && !host.HasMixer(c.in) {
			return none
		}
		m := host.Mixer(c.in)
		switch {
		case id == m.Music.Sound:
		case id != host.Silence && c.hasArg(1):
			m.PlayMusic(c.Clip(id), mixer.Forever)
		default:
			m.Music = mixer.Playback{}
		}
		m.MusicCut = 1 - c.shareArg(1)
		return none
	}},
}

func (c *call) soundArg(i int, music bool) string {
	const lookupSteps = 200
	c.in.Step(lookupSteps)
	id, f := c.FindSound(c.stringArg(i), music)
	c.fail(f)
	return id
}

// playSound plays a sound once in a tick, however often it is asked for. If too many are playing, the oldest makes way.
func (c *call) playSound(id string, volume float64) {
	const leastChannels = 32
	m := host.Mixer(c.in)
	m.Channels = max(m.Channels, leastChannels)
	c.in.Step(len(m.Sounds) * len(m.Sounds) / 8)
	for i := range m.Sounds {
		if p := &m.Sounds[i]; p.Sound == id && p.Time(m.Now) == 0 {
			p.Volume = max(p.Volume, volume)
			return
		}
	}
	channel := m.FreeChannel()
	if channel < 0 {
		channel = m.Sounds[0].Channel
	}
	m.Play(channel, c.Clip(id), 1).Volume = volume
}
