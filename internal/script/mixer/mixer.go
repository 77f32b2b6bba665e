// Package mixer keeps track of what a script's game is playing. It works in game time, so what a script
// can read of it, and the moment at which a track ends, are the same in every replay.
package mixer

import (
	"slices"

	"github.com/playfield/playfield/scene"
)

const (
	// DefaultChannels is how many sounds can play at once, as in pygame.
	DefaultChannels = 8
	// MaxChannels limits Mixer.Channels, and the queue of tracks.
	MaxChannels = 256
	// Forever is the number of plays that loops without end.
	Forever = 0
)

// Clip is something that can be played.
type Clip struct {
	Sound    string  // the ID of a sound of the stage
	Pitch    float64 // in place of Sound: a tone, in hertz
	Duration float64 // in seconds
}

// Playback is one playing of a clip. Its times are seconds of the game.
type Playback struct {
	Clip
	ID      int
	Owner   int // identifies the object that started it
	Channel int
	Volume  float64
	// Gain is its channel's own volume.
	Gain float64

	start  float64
	plays  int
	fadeIn float64
	// The volume falls from fadeFrom to stopAt, where it ends, if that is above 0.
	fadeFrom, stopAt float64
	paused           bool
	pausedAt         float64
}

// Mixer is a game's sounds and music. The zero Mixer is silent, at full volume.
type Mixer struct {
	// Now is the time in seconds. Only Advance changes it.
	Now float64
	// Channels limits the sounds that play at once. 0 means DefaultChannels.
	Channels int
	Sounds   []Playback
	// Music's ID is 0 if there is no track.
	Music Playback
	// MusicCut is how far the music's volume is below 1.
	MusicCut float64

	queue      []Clip
	musicEnded bool
	lastID     int
}

// Time returns for how long it has played.
func (p *Playback) Time(now float64) float64 {
	if p.paused {
		now = p.pausedAt
	}
	return now - p.start
}

// Paused reports whether it waits for SetPaused.
func (p *Playback) Paused() bool { return p.paused }

// SetPaused stops or continues its time.
func (p *Playback) SetPaused(now float64, paused bool) {
	if paused != p.paused {
		p.start = now - p.Time(now)
		p.paused, p.pausedAt = paused, now
	}
}

// Seek moves it to a time.
func (p *Playback) Seek(now, time float64) { p.start, p.pausedAt = now-time, now }

// FadeIn makes its volume rise from nothing over its first seconds.
func (p *Playback) FadeIn(seconds float64) { p.fadeIn = seconds }

// FadeOut makes its volume fall, and ends it after some seconds, unless it ends sooner anyway.
func (p *Playback) FadeOut(now, seconds float64) {
	if p.stopAt == 0 || p.stopAt > now+seconds {
		p.fadeFrom, p.stopAt = now, max(now+seconds, tolerance)
	}
}

// StopAfter ends it after some seconds, at its full volume.
func (p *Playback) StopAfter(now, seconds float64) { p.fadeFrom, p.stopAt = now+seconds, now+seconds }

// tolerance absorbs the rounding of times that are sums of sixtieths.
const tolerance = 1e-9

func (p *Playback) length() float64 { return float64(p.Duration * float64(p.plays)) }

func (p *Playback) over(now float64) bool {
	return p.plays != Forever && p.Time(now)+tolerance >= p.length() || p.stopAt > 0 && now+tolerance >= p.stopAt
}

func (p *Playback) voice(now, volume float64) scene.Voice {
	time := p.Time(now)
	if time < p.fadeIn {
		volume *= time / p.fadeIn
	}
	if p.stopAt > now && now > p.fadeFrom {
		volume *= (p.stopAt - now) / (p.stopAt - p.fadeFrom)
	}
	return scene.Voice{ID: p.ID, Sound: p.Sound, Pitch: p.Pitch, Time: time, Length: p.length(), Volume: volume}
}

func (m *Mixer) begin(clip Clip, plays int) Playback {
	m.lastID++
	return Playback{Clip: clip, ID: m.lastID, Volume: 1, Gain: 1, start: m.Now, plays: plays}
}

// FreeChannel returns the first channel that is not playing, or -1.
func (m *Mixer) FreeChannel() int {
	for channel := range m.ChannelCount() {
		if m.OnChannel(channel) == nil {
			return channel
		}
	}
	return -1
}

// ChannelCount returns how many sounds can play at once.
func (m *Mixer) ChannelCount() int {
	if m.Channels == 0 {
		return DefaultChannels
	}
	return m.Channels
}

// OnChannel returns what a channel is playing, or nil.
func (m *Mixer) OnChannel(channel int) *Playback {
	for i := range m.Sounds {
		if m.Sounds[i].Channel == channel {
			return &m.Sounds[i]
		}
	}
	return nil
}

// Play plays a clip some times, in place of what the channel was playing. The result is valid until Sounds changes.
func (m *Mixer) Play(channel int, clip Clip, plays int) *Playback {
	m.Stop(func(p *Playback) bool { return p.Channel == channel })
	playback := m.begin(clip, plays)
	playback.Channel = channel
	m.Sounds = append(m.Sounds, playback)
	return &m.Sounds[len(m.Sounds)-1]
}

// Stop ends the sounds that match. match may change those that go on.
func (m *Mixer) Stop(match func(p *Playback) bool) {
	kept := m.Sounds[:0]
	for i := range m.Sounds {
		if !match(&m.Sounds[i]) {
			kept = append(kept, m.Sounds[i])
		}
	}
	m.Sounds = kept
}

// PlayMusic replaces the track, and empties the queue.
func (m *Mixer) PlayMusic(clip Clip, plays int) { m.Music, m.queue = m.begin(clip, plays), nil }

// QueueMusic adds a track that plays once when the earlier ones have ended. It reports false if the queue is full.
func (m *Mixer) QueueMusic(clip Clip) bool {
	if len(m.queue) == MaxChannels {
		return false
	}
	m.queue = append(m.queue, clip)
	return true
}

// StopMusic ends the track, and empties the queue.
func (m *Mixer) StopMusic() {
	m.musicEnded = m.musicEnded || m.Music.ID != 0
	m.Music, m.queue = Playback{}, nil
}

// FadeOutMusic is StopMusic after some seconds.
func (m *Mixer) FadeOutMusic(seconds float64) {
	m.Music.FadeOut(m.Now, seconds)
	m.queue = nil
}

// Advance moves the time on, and ends what has run out.
func (m *Mixer) Advance(seconds float64) {
	m.Now += seconds
	m.Stop(func(p *Playback) bool { return p.over(m.Now) })
	if m.Music.ID == 0 || !m.Music.over(m.Now) {
		return
	}
	m.Music, m.musicEnded = Playback{}, true
	if len(m.queue) > 0 {
		m.Music, m.queue = m.begin(m.queue[0], 1), m.queue[1:]
	}
}

// TakeMusicEnd reports whether a track has ended or been stopped since the last call.
func (m *Mixer) TakeMusicEnd() bool {
	ended := m.musicEnded
	m.musicEnded = false
	return ended
}

// Draw adds what can be heard to a frame.
func (m *Mixer) Draw(frame *scene.Frame) {
	for i := range m.Sounds {
		if p := &m.Sounds[i]; !p.paused {
			frame.Voices = append(frame.Voices, p.voice(m.Now, p.Volume*p.Gain))
		}
	}
	if m.Music.ID != 0 && !m.Music.paused {
		voice := m.Music.voice(m.Now, 1-m.MusicCut)
		voice.Music = true
		frame.Voices = append(frame.Voices, voice)
	}
}

// Clone returns an independent copy.
func (m *Mixer) Clone() Mixer {
	clone := *m
	clone.Sounds, clone.queue = slices.Clone(m.Sounds), slices.Clone(m.queue)
	return clone
}
