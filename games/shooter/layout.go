package shooter

import (
	"math"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/fixed"
	"github.com/playfield/playfield/scene"
	"github.com/playfield/playfield/sprite"
)

// The turned picture is the play area stood on its left end, between two rails that hold the HUD.
const (
	railWidth   = 16
	turnedWidth = height + 2*railWidth
	turnedShift = turnedWidth/2 - middle // centres the fighter's range between the rails
)

// projection places the play area on the stage. Under Portrait it is turned a quarter
// anticlockwise, so that the fighter flies up.
type projection struct {
	turned                  bool
	stageWidth, stageHeight int
}

func projectionFor(view playfield.View) projection {
	if view.Portrait {
		return projection{true, turnedWidth, width}
	}
	return projection{false, width, height}
}

func (p projection) scenery() *scenery {
	if p.turned {
		return turnedScenery()
	}
	return wideScenery()
}

func (p projection) point(x, y int) (int, int) {
	if p.turned {
		return y + turnedShift, width - x
	}
	return x, y
}

func (p projection) rect(x, y, w, h int, color scene.Color) scene.Object {
	if p.turned {
		return scene.Rect(y+turnedShift, width-x-w, h, w, color)
	}
	return scene.Rect(x, y, w, h, color)
}

// upright centres a sprite on a place, the same way up in either picture.
func (p projection) upright(s sprite.Sprite, pos fixed.Vec) scene.Object {
	return s.Centered(p.point(pos.X.Int(), pos.Y.Int()))
}

// centered centres a sprite on a place, and turns it with the play area.
func (p projection) centered(s sprite.Sprite, pos fixed.Vec) scene.Object {
	o := p.upright(s, pos)
	if p.turned {
		o.Angle = math.Pi / 2
	}
	return o
}
