package pgzero

import (
	"math"
	"regexp"
	"strings"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/portable"
	"github.com/playfield/playfield/internal/script/mixer"
	"github.com/playfield/playfield/internal/script/source"
)

var soundType = interp.NewType("pygame.mixer.Sound", nil)

// sound is pygame's Sound.
type sound struct {
	clip   mixer.Clip
	id     int // the Owner of what it plays
	volume float64
}

// Type implements interp.Object.
func (*sound) Type() *interp.Type { return soundType }

// State implements interp.Object.
func (s *sound) State(c *interp.Codec) {
	s.clip.State(c)
	c.Float(&s.volume)
	c.Check(s.volume >= 0 && s.volume <= 1)
	if !c.Hashing() {
		c.Int(&s.id)
	}
}

func newSound(in *machine, clip mixer.Clip) value {
	in.Alloc(2 * interp.ObjectSize)
	return interp.Of(&sound{clip: clip, id: int(in.NewID()), volume: 1})
}

func toSound(in *machine, v value) *sound {
	s, ok := v.Object().(*sound)
	if !ok {
		in.Teach(interp.TypeError, "A Sound is needed here, but this is "+describe(in, v)+".", "For sounds/beep.wav, write sounds.beep.")
	}
	return s
}

// findClip returns a sound or a track, or raises an exception of the given type.
func findClip(in *machine, folder, name string, missing *interp.Type) mixer.Clip {
	in.Step(lookupSteps)
	game := host.Of(in)
	file, f := game.FindFile(source.Sound, folder, name)
	if f != nil {
		stock, notStock := game.FindSound(name, folder == source.MusicFolder)
		if notStock != nil && len(game.FilesIn(folder)) == 0 {
			f = notStock // which may suggest a stock sound
		}
		if notStock != nil || stock != name || !usesStock(in, folder, name) {
			failLookup(in, missing, f)
		}
		file = stock
	}
	return game.Clip(file)
}

func readSound(in *machine, name string, missing *interp.Type) value {
	return newSound(in, findClip(in, soundLoader.folder(), name, missing))
}

// toVolume keeps the present volume if the new one is negative. As in pygame, there are 128 steps.
func toVolume(in *machine, v value, present float64) float64 {
	const steps = 128
	if volume := in.ToFloat(v); volume >= 0 {
		return math.Floor(min(volume, 1)*steps) / steps
	}
	return present
}

// toSeconds converts a time in some unit, which may be unset for 0.
func toSeconds(in *machine, v value, perSecond float64) float64 {
	return max(bounded(in.ToFloat(v.Or(interp.Int(0)))/perSecond), 0)
}

// toPlays converts a number of repeats, which is negative for ever.
func toPlays(in *machine, loops value) int {
	const most = 1 << 20
	if n := in.ToInt(loops.Or(interp.Int(0))); n >= 0 {
		return min(n, most) + 1
	}
	return mixer.Forever
}

const (
	playParameters = "loops=0, maxtime=0, fade_ms=0"
	milliseconds   = 1000
)

// play takes the arguments of playParameters.
func (s *sound) play(in *machine, channel int, args []value) {
	plays, limit, fade := toPlays(in, args[0]), toSeconds(in, args[1], milliseconds), toSeconds(in, args[2], milliseconds)
	m := host.Mixer(in)
	p := m.Play(channel, s.clip, plays)
	p.Owner, p.Volume = s.id, s.volume
	p.FadeIn(fade)
	if limit > 0 {
		p.StopAfter(m.Now, limit)
	}
}

// playAnywhere returns the channel, or None if all are busy.
func (s *sound) playAnywhere(in *machine, args []value) value {
	free := host.Mixer(in).FreeChannel()
	in.Step(20 + len(host.Mixer(in).Sounds)*len(host.Mixer(in).Sounds)/8)
	if free < 0 {
		return interp.None
	}
	s.play(in, free, args)
	return newChannel(in, free)
}

// playbacks returns what a sound is playing.
func (s *sound) playbacks(in *machine) (own []*mixer.Playback) {
	m := host.Mixer(in)
	in.Step(len(m.Sounds))
	for i := range m.Sounds {
		if m.Sounds[i].Owner == s.id {
			own = append(own, &m.Sounds[i])
		}
	}
	return own
}

func init() {
	interp.Register[sound]("pygame.Sound")
	t := soundType
	t.Unsupported = "get_raw"
	t.Define(interp.Slots{})
	t.Constructor("Sound(file)", func(in *machine, a []value) value {
		return readSound(in, in.ToText(a[0], "a file's name"), interp.FileNotFoundError)
	})
	t.Method("play("+playParameters+")", func(in *machine, a []value) value { return toSound(in, a[0]).playAnywhere(in, a[1:]) })
	t.Method("stop()", func(in *machine, a []value) value {
		s := toSound(in, a[0])
		in.Step(len(host.Mixer(in).Sounds))
		host.Mixer(in).Stop(func(p *mixer.Playback) bool { return p.Owner == s.id })
		return interp.None
	})
	t.Method("fadeout(time, /)", func(in *machine, a []value) value {
		seconds := toSeconds(in, a[1], milliseconds)
		for _, p := range toSound(in, a[0]).playbacks(in) {
			p.FadeOut(host.Mixer(in).Now, seconds)
		}
		return interp.None
	})
	t.Method("set_volume(value, /)", func(in *machine, a []value) value {
		s := toSound(in, a[0])
		s.volume = toVolume(in, a[1], s.volume)
		for _, p := range s.playbacks(in) {
			p.Volume = s.volume
		}
		return interp.None
	})
	t.Method("get_volume()", func(in *machine, a []value) value { return interp.Float(toSound(in, a[0]).volume) })
	t.Method("get_length()", func(in *machine, a []value) value { return interp.Float(toSound(in, a[0]).clip.Duration) })
	t.Method("get_num_channels()", func(in *machine, a []value) value { return interp.Int(len(toSound(in, a[0]).playbacks(in))) })

	tone := module("pgzero.tone")
	tone.Func("create(pitch, duration)", func(in *machine, a []value) value { return newTone(in, a[0], a[1]) })
	tone.Func("play(pitch, duration)", func(in *machine, a []value) value {
		toSound(in, newTone(in, a[0], a[1])).playAnywhere(in, make([]value, 3))
		return interp.None
	})
	predeclare("tone", interp.Of(tone))
}

// note captures a note's letter, its accidental and its octave.
var note = regexp.MustCompile(`^([A-G])([#b]?)([0-8])$`)

func newTone(in *machine, pitch, duration value) value {
	clip := mixer.Clip{Duration: toSeconds(in, duration, 1)}
	if name, isName := pitch.Text(); !isName {
		clip.Pitch = bounded(in.ToFloat(pitch))
	} else if parts := note.FindStringSubmatch(name); parts != nil {
		const concertA, octave = 440, 12
		fromA4 := strings.Index("C D EF G A B", parts[1]) - 9 + strings.Count(parts[2], "#") - strings.Count(parts[2], "b") + octave*(int(parts[3][0])-'4')
		clip.Pitch = concertA * portable.Exp2(float64(fromA4)/octave)
	}
	if clip.Pitch <= 0 {
		in.Teach(interp.ValueError, describe(in, pitch)+" is not a pitch.", `Give a number of hertz, or a note from A to G with its octave from 0 to 8, such as "E4", "A#5" or "Bb3".`)
	}
	return newSound(in, clip)
}
