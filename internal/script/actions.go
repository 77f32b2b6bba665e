package script

import (
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/vm"
)

// actions gives every script every key, so that any input list suits any script.
// Those that it names come first, and the rest are spare. With each goes its
// index in vm.Keys.
func actions(info vm.Info) (specs []playfield.ActionSpec, keys []playfield.Action) {
	for _, used := range []bool{true, false} {
		for i, key := range vm.Keys {
			if info.Used.Has(playfield.Action(i)) != used {
				continue
			}
			action := playfield.ActionSpec{
				Name: key.Name, Label: strings.ToUpper(key.Name[:1]) + key.Name[1:],
				Tap: !info.Held.Has(playfield.Action(i)), Spare: !used,
			}
			if used || info.AnyKey {
				action.Keys = key.Codes
			}
			specs, keys = append(specs, action), append(keys, playfield.Action(i))
		}
	}
	placeButtons(specs)
	return specs, keys
}

// phrases are the words that Playfield gives every script. The translations are model-made.
var phrases = playfield.Phrases{
	{"en", "de", "es", "pt", "zh-Hant"},
	{"A script game.", "Ein Skript-Spiel.", "Un juego hecho con un script.", "Um jogo feito com um script.", "腳本遊戲。"},
	{"Left", "Links", "Izquierda", "Esquerda", "左"},
	{"Right", "Rechts", "Derecha", "Direita", "右"},
	{"Up", "Hoch", "Arriba", "Cima", "上"},
	{"Down", "Runter", "Abajo", "Baixo", "下"},
	{"Space", "Leertaste", "Espacio", "Espaço", "空白鍵"},
}

// placeButtons puts the arrows, or else W, A, S and D, on the direction pad, and
// the next four keys under the other thumb.
func placeButtons(specs []playfield.ActionSpec) {
	uses := func(name string) bool {
		return slices.ContainsFunc(specs, func(a playfield.ActionSpec) bool { return a.Name == name && !a.Spare })
	}
	directions := []playfield.Button{playfield.PadLeft, playfield.PadRight, playfield.PadUp, playfield.PadDown}
	pad := []string{"left", "right", "up", "down"}
	if !slices.ContainsFunc(pad, uses) && (uses("a") && uses("d") || uses("w") && uses("s")) {
		pad = []string{"a", "d", "w", "s"}
	}
	free := []playfield.Button{playfield.ButtonSouth, playfield.ButtonEast, playfield.ButtonWest, playfield.ButtonNorth}
	for i := range specs {
		switch action, place := &specs[i], slices.Index(pad, specs[i].Name); {
		case action.Spare:
		case place >= 0:
			action.Button, action.Icon = directions[place], string(directions[place])
		case len(free) > 0 && len(action.Name) <= len("space"): // a longer name would not fit
			action.Button, free = free[0], free[1:]
		}
	}
}
