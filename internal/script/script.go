// Package script makes a game of a Python or Starlark file.
package script

import (
	"cmp"
	"path"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/script/vm"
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

	program *vm.Program
}

// Load runs the top level of a script, whose source is within its limits.
func Load(src *source.Source) *Script {
	p := vm.Load(src)
	s := &Script{Source: src, Info: p.Info, Fault: p.Fault, program: p}
	s.describe()
	return s
}

// Printed returns what a script that does not load printed before its fault.
func (s *Script) Printed() []string { return s.program.Printed }

func (s *Script) describe() {
	name, layout := s.Source.Main, s.program.Layout
	s.Spec = &playfield.Spec{
		Name: name, Title: cmp.Or(s.Info.Title, strings.TrimSuffix(name, path.Ext(name))), Summary: "A script game.",
		Rules: Rules, Players: s.Info.Players, TickRate: host.TickRate, New: s.newGame, Phrases: phrases,
		Actions: layout.Actions, Events: layout.Events, Pointer: layout.Pointer, Settings: s.settings(),
	}
}

// start begins a game, from the source's stored state if it has one.
func (s *Script) start(setup playfield.Setup) (*vm.Machine, *fault.Fault) {
	if s.Source.Start != nil {
		return s.program.Resume(s.Source.Start, s.Source.Music, setup)
	}
	return s.program.Start(setup)
}

// phrases are the words that Playfield gives every script. The translations are model-made.
var phrases = playfield.Phrases{
	{"en", "de", "es", "pt", "zh-Hant"},
	{"A script game.", "Ein Skript-Spiel.", "Un juego hecho con un script.", "Um jogo feito com um script.", "腳本遊戲。"},
	{"Saved data", "Gespeicherte Daten", "Datos guardados", "Dados salvos", "儲存的資料"},
	{
		storageSetting.Help, "Was das Spiel von einer Runde zur nächsten behält. Lösche es, um neu anzufangen.",
		"Lo que el juego conserva de una partida a otra. Bórralo para empezar de cero.",
		"O que o jogo guarda de uma partida para a outra. Apague para começar do zero.", "遊戲留給下一局的資料。刪除即可重新開始。",
	},
	{"Left", "Links", "Izquierda", "Esquerda", "左"},
	{"Right", "Rechts", "Derecha", "Direita", "右"},
	{"Up", "Hoch", "Arriba", "Cima", "上"},
	{"Down", "Runter", "Abajo", "Baixo", "下"},
	{"Space", "Leertaste", "Espacio", "Espaço", "空白鍵"},
}
