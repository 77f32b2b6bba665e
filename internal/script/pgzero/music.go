package pgzero

import (
	"fmt"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/mixer"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/vocabulary"
)

// musicType is that of Pygame Zero's music. It can also be called, as Playfield's function of the same name.
var musicType = interp.NewType("pgzero.music.music", nil)

// loadedTrack is the root that holds what pygame.mixer.music.load was given.
const loadedTrack = "pygame.music"

// musicEnded reports whether on_music_end is due.
func musicEnded(in *machine) bool { return host.HasMixer(in) && host.Mixer(in).TakeMusicEnd() }

func findTrack(in *machine, name value, missing *interp.Type) mixer.Clip {
	text := in.ToText(name, "a track's name")
	if missing == interp.KeyError { // pygame's own functions take any path
		checkPortable(in, source.Sound, source.MusicFolder, text)
	}
	return findClip(in, source.MusicFolder, text, missing)
}

func playTrack(in *machine, clip mixer.Clip, plays int) *mixer.Playback {
	host.Of(in).StopPlainMusic()
	m := host.Mixer(in)
	m.PlayMusic(clip, plays)
	return &m.Music
}

// musicFunction is a function that acts on the mixer. It may return an unset value for None.
type musicFunction func(in *machine, m *mixer.Mixer, a []value) value

// musicControls are the same in Pygame Zero's music and in pygame's.
func musicControls(define func(signature string, run musicFunction), missing *interp.Type) {
	acts := func(signature string, act func(in *machine, m *mixer.Mixer, a []value)) {
		define(signature, func(in *machine, m *mixer.Mixer, a []value) value {
			act(in, m, a)
			return interp.None
		})
	}
	acts("stop()", func(in *machine, m *mixer.Mixer, _ []value) {
		host.Of(in).StopPlainMusic()
		m.StopMusic()
	})
	acts("pause()", func(_ *machine, m *mixer.Mixer, _ []value) { m.Music.SetPaused(m.Now, true) })
	acts("unpause()", func(_ *machine, m *mixer.Mixer, _ []value) { m.Music.SetPaused(m.Now, false) })
	acts("rewind()", func(_ *machine, m *mixer.Mixer, _ []value) { m.Music.Seek(m.Now, 0) })
	acts("set_pos(pos)", func(in *machine, m *mixer.Mixer, a []value) { m.Music.Seek(m.Now, toSeconds(in, a[0], 1)) })
	acts("set_volume(volume)", func(in *machine, m *mixer.Mixer, a []value) { m.MusicCut = 1 - toVolume(in, a[0], 1-m.MusicCut) })
	acts("queue(name)", func(in *machine, m *mixer.Mixer, a []value) {
		if !m.QueueMusic(findTrack(in, a[0], missing)) {
			in.Refuse(fmt.Sprintf("a queue of more than %d tracks", mixer.MaxChannels), "Queue the next track in on_music_end, and not in update.")
		}
	})
	define("get_volume()", func(_ *machine, m *mixer.Mixer, _ []value) value { return interp.Float(1 - m.MusicCut) })
	define("get_pos()", func(_ *machine, m *mixer.Mixer, _ []value) value {
		if m.Music.ID == 0 {
			return interp.Int(-1)
		}
		return interp.Int(int(float64(m.Music.Time(m.Now)*milliseconds) + 0.5))
	})
}

func isMusicPlaying(_ *machine, m *mixer.Mixer, _ []value) value {
	return interp.Bool(m.Music.ID != 0 && !m.Music.Paused())
}

func fadesOutMusic(perSecond float64) musicFunction {
	return func(in *machine, m *mixer.Mixer, a []value) value {
		m.FadeOutMusic(toSeconds(in, a[0], perSecond))
		return interp.None
	}
}

func moduleDefiner(name string) func(signature string, run musicFunction) {
	return func(signature string, run musicFunction) {
		module(name).Func(signature, func(in *machine, a []value) value { return run(in, host.Mixer(in), a) })
	}
}

func init() {
	defineZeroMusic(moduleDefiner("pgzero.music"))
	definePygameMusic(moduleDefiner("pygame.mixer.music"))
	functions := module("pgzero.music")
	musicType.Define(interp.Slots{
		GetAttr:   func(_ *machine, _ value, name string) value { return functions.Get(name) },
		AttrNames: func(*machine, value) []string { return functions.Names() },
		Call: func(in *machine, _ value, args []value, keywords []interp.Keyword) value {
			return in.CallWith(vocabulary.Function("music"), args, keywords)
		},
	})
	predeclare("music", newSingleton(musicType))
}

func defineZeroMusic(define func(signature string, run musicFunction)) {
	musicControls(define, interp.KeyError)
	plays := func(times int) musicFunction {
		return func(in *machine, _ *mixer.Mixer, a []value) value {
			playTrack(in, findTrack(in, a[0], interp.KeyError), times)
			return interp.None
		}
	}
	define("play(name)", plays(mixer.Forever))
	define("play_once(name)", plays(1))
	define("is_playing(name=None)", isMusicPlaying) // released versions require a name, and ignore it
	define("fadeout(duration)", fadesOutMusic(1))
}

func definePygameMusic(define func(signature string, run musicFunction)) {
	module("pygame.mixer.music").Unsupported = "set_endevent get_endevent"
	musicControls(define, pygameError)
	define("get_busy()", isMusicPlaying)
	define("fadeout(time)", fadesOutMusic(milliseconds))
	load := func(in *machine, m *mixer.Mixer, track value) value {
		in.SetRoot(loadedTrack, track)
		m.Music = mixer.Playback{}
		return interp.None
	}
	define("load(filename, namehint=None)", func(in *machine, m *mixer.Mixer, a []value) value {
		return load(in, m, newSound(in, findTrack(in, a[0], pygameError)))
	})
	define("unload()", func(in *machine, m *mixer.Mixer, _ []value) value { return load(in, m, value{}) })
	define("play(loops=0, start=0.0, fade_ms=0)", func(in *machine, m *mixer.Mixer, a []value) value {
		if !in.Root(loadedTrack).IsSet() {
			in.Raise(pygameError, "music not loaded")
		}
		p := playTrack(in, toSound(in, in.Root(loadedTrack)).clip, toPlays(in, a[0]))
		p.Seek(m.Now, toSeconds(in, a[1], 1))
		p.FadeIn(toSeconds(in, a[2], milliseconds))
		return interp.None
	})
}
