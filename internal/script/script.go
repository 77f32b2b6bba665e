// Package script makes a game of a Starlark file. The file runs in the sandbox;
// on this side a game is only the bytes of its state.
package script

import (
	"cmp"
	"image"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render/media"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/sandbox"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/stock"
	"github.com/playfield/playfield/internal/script/vm"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/synth"
)

// Rules is the version of the vocabulary's behaviour and of the state's encoding.
const Rules = 1

// Script is a loaded script. It does not change, and is safe for concurrent use.
type Script struct {
	Source *source.Source
	Spec   *playfield.Spec
	Info   vm.Info
	// Fault says why the script does not load. Its games then fail with it.
	Fault *fault.Fault

	id   uint64
	code *vm.Code
	keys []playfield.Action // for each action, its index in vm.Keys
}

var lastID atomic.Uint64

// Load runs the top level of a script, whose source is within its limits.
func Load(src *source.Source) *Script {
	s := &Script{Source: src, id: lastID.Add(1), code: &vm.Code{
		Main: src.Main, Scripts: src.Scripts, Faults: src.Faults, Images: map[string]image.Point{}, Sounds: map[string]bool{},
	}}
	for name, data := range src.Media {
		if source.KindOf(name) == source.Sound {
			s.code.Sounds[name] = true
		} else if size, err := media.ImageSize(data); err == nil {
			s.code.Images[name] = size
		}
	}
	response := s.do(vm.Request{Op: vm.Describe})
	s.Info, s.Fault = response.Info, response.Fault
	if s.Fault != nil {
		s.Info = vm.Info{Width: vm.DefaultWidth, Height: vm.DefaultHeight, Background: vm.DefaultBackground}
	}
	s.Info.Hints = slices.Concat(s.Info.Hints, s.silentSounds())
	s.describe()
	return s
}

// silentSounds returns a warning for each sound that browsers cannot play.
func (s *Script) silentSounds() (warnings []*fault.Fault) {
	for _, name := range slices.Sorted(maps.Keys(s.code.Sounds)) {
		if err := media.CheckSound(s.Source.Media[name]); err != nil {
			warning := fault.File(textfmt.Quote(name)+" stays silent", err.Error())
			warning.File = s.Source.Main
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

func (s *Script) do(request vm.Request) *vm.Response {
	request.ID, request.Code = s.id, s.code
	return sandbox.Do(request)
}

func (s *Script) describe() {
	name := s.Source.Main
	s.Spec = &playfield.Spec{
		Name: name, Title: cmp.Or(s.Info.Title, strings.TrimSuffix(name, path.Ext(name))), Summary: "A script game.",
		Rules: Rules, Players: 1, TickRate: vm.TickRate, Pointer: s.Info.Pointer, New: s.newGame, Phrases: phrases,
	}
	s.Spec.Actions, s.keys = actions(s.Info)
}

var silence = sync.OnceValue(func() scene.Asset { return synth.Sound(vm.Silence, 0.1, synth.Voice{Notes: "."}) })

func (s *Script) stage() scene.Stage {
	stage := scene.Stage{Width: s.Info.Width, Height: s.Info.Height, Color: s.Info.Background, Images: []scene.Asset{stock.Atlas()}}
	var own []scene.Asset
	for _, name := range slices.Sorted(maps.Keys(s.Source.Media)) {
		if asset := (scene.Asset{ID: name, Data: s.Source.Media[name]}); source.KindOf(name) == source.Image {
			stage.Images = append(stage.Images, asset)
		} else if source.KindOf(name) == source.Sound {
			own = append(own, asset)
		}
	}
	if s.Info.Sounds {
		stage.Sounds = slices.Concat(stock.Sounds(), own)
	}
	if s.Info.Music {
		stage.Music = slices.Concat(stock.Music(), own, []scene.Asset{silence()})
	}
	return stage
}
