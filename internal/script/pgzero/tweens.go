package pgzero

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp/portable"
)

// tween maps the part of an animation's time that has passed to the part of its way.
type tween struct {
	name  string
	curve func(t float64) float64
}

var tweens = []tween{
	{"linear", func(t float64) float64 { return t }},
	{"accelerate", func(t float64) float64 { return t * t }},
	{"decelerate", func(t float64) float64 { return t * (2 - t) }},
	{"accel_decel", func(t float64) float64 {
		if t < 0.5 {
			return 2 * t * t
		}
		return 1 - float64(2*(1-t)*(1-t))
	}},
	{"in_elastic", func(t float64) float64 { return wobble(1-t, 0.3) }},
	{"out_elastic", func(t float64) float64 {
		if t == 1 {
			return 1
		}
		return 1 - wobble(t, 0.3)
	}},
	{"in_out_elastic", func(t float64) float64 {
		switch {
		case t == 1:
			return 1
		case t < 0.5:
			return wobble(1-float64(2*t), 0.45) / 2
		}
		return 1 - float64(wobble(float64(2*t)-1, 0.45)/2)
	}},
	{"bounce_end", bounce},
	{"bounce_start", func(t float64) float64 { return 1 - bounce(1-t) }},
	{"bounce_start_end", func(t float64) float64 {
		if t < 0.5 {
			return (1 - bounce(1-float64(2*t))) / 2
		}
		return (1 + bounce(float64(2*t)-1)) / 2
	}},
}

// wobble is an oscillation that starts at 1, and halves in every tenth of the time.
func wobble(t, period float64) float64 {
	return float64(portable.Exp2(-10*t) * portable.Cos(t*2*math.Pi/period))
}

// bounce falls from 0 to 1, and rebounds three times, each a quarter as high as the last.
func bounce(t float64) float64 {
	const unit, steepness = 2.75, 2.75 * 2.75
	peak, height := 0.0, 0.0
	switch {
	case t >= 2.5/unit:
		peak, height = 2.625/unit, 1-1.0/64
	case t >= 2/unit:
		peak, height = 2.25/unit, 1-1.0/16
	case t >= 1/unit:
		peak, height = 1.5/unit, 1-1.0/4
	}
	return float64(steepness*(t-peak)*(t-peak)) + height
}
