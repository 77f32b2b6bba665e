package pgzero

import (
	"fmt"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/mixer"
)

var channelType = interp.NewType("pygame.mixer.Channel", nil)

// channel is pygame's Channel.
type channel struct{ number int }

// Type implements interp.Object.
func (*channel) Type() *interp.Type { return channelType }

// State implements interp.Object.
func (ch *channel) State(c *interp.Codec) {
	c.Int(&ch.number)
	c.Check(ch.number >= 0 && ch.number < mixer.MaxChannels)
}

func newChannel(in *machine, number int) value {
	in.Alloc(interp.ObjectSize)
	return interp.Of(&channel{number})
}

func channelNumber(v value) int { return v.Object().(*channel).number }

func init() {
	interp.Register[channel]("pygame.Channel")
	defineChannel(channelType)
	m := module("pygame.mixer")
	m.Unsupported = "set_reserved get_sdl_mixer_version"
	m.Set("Sound", interp.Of(soundType))
	m.Set("Channel", interp.Of(channelType))
	// The browser chooses the sample rate and the buffer.
	m.Func("init(*settings, **named)", doNothing)
	m.Func("pre_init(*settings, **named)", doNothing)
	define := moduleDefiner("pygame.mixer")
	define("get_init()", func(in *machine, _ *mixer.Mixer, _ []value) value {
		return in.NewTuple(interp.Int(44100), interp.Int(-16), interp.Int(2))
	})
	define("quit()", func(_ *machine, m *mixer.Mixer, _ []value) value {
		m.Sounds, m.Music, m.Channels = nil, mixer.Playback{}, 0
		return interp.None
	})
	define("get_busy()", func(_ *machine, m *mixer.Mixer, _ []value) value { return interp.Bool(len(m.Sounds) > 0) })
	define("get_num_channels()", func(_ *machine, m *mixer.Mixer, _ []value) value { return interp.Int(m.ChannelCount()) })
	define("set_num_channels(count, /)", func(in *machine, m *mixer.Mixer, a []value) value {
		count := in.ToInt(a[0])
		if count < 1 || count > mixer.MaxChannels {
			in.Refuse(fmt.Sprintf("a mixer with %d channels", count), fmt.Sprintf("Give a number from 1 to %d.", mixer.MaxChannels))
		}
		m.Channels = count
		m.Stop(func(p *mixer.Playback) bool { return p.Channel >= count })
		return interp.None
	})
	define("find_channel(force=False)", func(in *machine, m *mixer.Mixer, a []value) value {
		in.Step(len(m.Sounds) * len(m.Sounds) / 8)
		switch free := m.FreeChannel(); {
		case free >= 0:
			return newChannel(in, free)
		case in.Truth(a[0].Or(interp.False)) && len(m.Sounds) > 0:
			return newChannel(in, m.Sounds[0].Channel) // the one that has played longest
		}
		return interp.None
	})
	for _, control := range playbackControls {
		define(control.signature, func(in *machine, _ *mixer.Mixer, a []value) value {
			control.apply(in, a, func(*mixer.Playback) bool { return true })
			return interp.None
		})
	}
}

// playbackControl is a method of a Channel, which pygame.mixer also has for all channels at once.
type playbackControl struct {
	signature string
	// change reports whether the playback ends.
	change func(p *mixer.Playback, now, seconds float64) bool
}

var playbackControls = []playbackControl{
	{"stop()", func(*mixer.Playback, float64, float64) bool { return true }},
	{"pause()", func(p *mixer.Playback, now, _ float64) bool { p.SetPaused(now, true); return false }},
	{"unpause()", func(p *mixer.Playback, now, _ float64) bool { p.SetPaused(now, false); return false }},
	{"fadeout(time, /)", func(p *mixer.Playback, now, seconds float64) bool { p.FadeOut(now, seconds); return false }},
}

func (c playbackControl) apply(in *machine, args []value, match func(p *mixer.Playback) bool) {
	var seconds float64
	if len(args) > 0 {
		seconds = toSeconds(in, args[0], milliseconds)
	}
	m := host.Mixer(in)
	in.Step(len(m.Sounds))
	m.Stop(func(p *mixer.Playback) bool { return match(p) && c.change(p, m.Now, seconds) })
}

func defineChannel(t *interp.Type) {
	t.Unsupported = "queue get_queue get_sound set_endevent get_endevent"
	t.Define(interp.Slots{})
	t.Constructor("Channel(id)", func(in *machine, a []value) value {
		number := in.ToInt(a[0])
		if number < 0 || number >= host.Mixer(in).ChannelCount() {
			in.Raise(interp.IndexError, "invalid channel index")
		}
		return newChannel(in, number)
	})
	playing := func(in *machine, v value) *mixer.Playback {
		in.Step(len(host.Mixer(in).Sounds))
		return host.Mixer(in).OnChannel(channelNumber(v))
	}
	t.Method("play(sound, "+playParameters+")", func(in *machine, a []value) value {
		toSound(in, a[1]).play(in, channelNumber(a[0]), a[2:])
		return interp.None
	})
	t.Method("get_busy()", func(in *machine, a []value) value { return interp.Bool(playing(in, a[0]) != nil) })
	t.Method("get_volume()", func(in *machine, a []value) value {
		if p := playing(in, a[0]); p != nil {
			return interp.Float(p.Gain)
		}
		return interp.Float(1)
	})
	t.Method("set_volume(left, right=None, /)", func(in *machine, a []value) value {
		volume := toVolume(in, a[1], 1)
		if a[2].Given() {
			warnOnce(in, "A sound cannot be moved to the left or right here, so it plays at the louder of the two volumes.")
			volume = max(volume, toVolume(in, a[2], 0))
		}
		if p := playing(in, a[0]); p != nil { // playing resets a channel's volume
			p.Gain = volume
		}
		return interp.None
	})
	for _, control := range playbackControls {
		t.Method(control.signature, func(in *machine, a []value) value {
			control.apply(in, a[1:], func(p *mixer.Playback) bool { return p.Channel == channelNumber(a[0]) })
			return interp.None
		})
	}
}
