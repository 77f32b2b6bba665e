package scene

// Style holds an object's rarer attributes. Each is off at its zero value. A Style must not
// change once it is in use.
type Style struct {
	// Stroke makes a rect, circle or polygon an outline of this thickness, which for the first
	// two lies inside the shape. Around text it adds an outline of StrokeColor.
	Stroke      float64
	StrokeColor Color
	// Gradient is the colour at the bottom of a filled rect or of text.
	Gradient Color
	// Shadow is the offset of a copy of text in ShadowColor, which lies behind it.
	Shadow      Point
	ShadowColor Color
	// Angle turns text anticlockwise about its X, Y, in radians.
	Angle float64
	// Clip is the part of the layer outside which the object is not drawn.
	Clip Region
}

func (e encoder) style(s *Style) encoder {
	e = e.raw(`,"style":{"stroke":`).float(s.Stroke)
	e = e.optionalColor("stroke_color", s.StrokeColor).optionalColor("gradient", s.Gradient).optionalColor("shadow_color", s.ShadowColor)
	if s.Shadow != (Point{}) {
		e = e.raw(`,"shadow":[`).float(s.Shadow.X).raw(",").float(s.Shadow.Y).raw("]")
	}
	if s.Angle != 0 {
		e = e.field("angle", s.Angle)
	}
	if s.Clip != (Region{}) {
		e = e.region("clip", s.Clip)
	}
	return e.raw("}")
}

func (e encoder) optionalColor(key string, c Color) encoder {
	if c == (Color{}) {
		return e
	}
	return encoder(c.appendHex(e.key(key).raw(`"`))).raw(`"`)
}
