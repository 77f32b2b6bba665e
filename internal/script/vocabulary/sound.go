package vocabulary

import (
	"slices"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
)

var soundBuiltins = []definition{
	{usage: "sound(name)", phase: inLogicHooks, impl: func(c *call) interp.Value {
		if id := c.soundArg(0, false); !slices.Contains(c.Sounds, id) {
			c.Sounds = append(c.Sounds, id)
		}
		return none
	}},
	{usage: "music(name)", phase: inLogicHooks, impl: func(c *call) interp.Value {
		if c.hasArg(0) {
			c.Music = c.soundArg(0, true)
		} else {
			c.Music = host.Silence
		}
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
