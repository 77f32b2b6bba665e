package vocabulary

import (
	"fmt"
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
)

// pointer is a value through which a script reads the mouse or finger: pointer itself, or pointer[player].
type pointer struct{ player int }

var (
	pointerType   = interp.NewType("playfield.Pointer", nil)
	thePointer    = &pointer{host.Unnamed}
	seatsPointers [host.MaxPlayers]pointer
)

func (*pointer) Type() *interp.Type  { return pointerType }
func (*pointer) State(*interp.Codec) {}

func (p *pointer) read(in *interp.Interp) playfield.Pointer {
	game := host.Of(in)
	if p.player == host.Unnamed {
		return game.OnlyInput(in, "pointer", "pointer[player]").Pointer
	}
	return game.Inputs[game.Player(in, interp.Int(p.player))].Pointer
}

func init() {
	pointerType.Name = "pointer"
	interp.Static("playfield.pointer", thePointer)
	for i := range seatsPointers {
		seatsPointers[i].player = i
		interp.Static("playfield.pointer"+strconv.Itoa(i), &seatsPointers[i])
	}
	pointerType.Define(interp.Slots{
		Hash: interp.Unhashable,
		Repr: func(in *interp.Interp, v interp.Value) string {
			at := v.Object().(*pointer).read(in)
			return fmt.Sprintf("pointer(x=%d, y=%d, down=%s)", at.X, at.Y, in.Repr(interp.Bool(at.Down)))
		},
		GetAttr: func(in *interp.Interp, v interp.Value, name string) interp.Value {
			switch p := v.Object().(*pointer); name {
			case "x":
				return interp.Int(int(p.read(in).X))
			case "y":
				return interp.Int(int(p.read(in).Y))
			case "down":
				return interp.Bool(p.read(in).Down)
			}
			in.Teach(interp.AttributeError, "pointer has no field called "+name+".", "It has x, y and down.")
			return interp.Value{}
		},
		GetItem: func(in *interp.Interp, v, player interp.Value) interp.Value {
			if v != interp.Of(thePointer) || !host.Of(in).Seated {
				in.Teach(interp.TypeError, "pointer is not a list.", "It has x, y and down. With PLAYERS = 2 at the top of the main file, pointer[player] has each player's.")
			}
			return interp.Of(&seatsPointers[host.Of(in).Player(in, player)])
		},
		AttrNames: func(*interp.Interp, interp.Value) []string { return []string{"down", "x", "y"} },
	})
}
