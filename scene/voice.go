package scene

// Voice is a sound that is playing at the moment of a frame. A viewer keeps its own playback
// in step with each frame's voices, so they follow pausing and seeking.
type Voice struct {
	ID     int     // the same in every frame in which it plays
	Sound  string  // the ID of one of the stage's sounds or tracks, which repeats as needed
	Pitch  float64 // in place of Sound: a tone, in hertz
	Time   float64 // for how many seconds it has played
	Length float64 // the Time at which it ends, or 0 for never
	Volume float64 // from 0 to 1
	Music  bool    // it follows the viewer's switch for music
}

func (e encoder) voices(voices []Voice) encoder {
	if len(voices) == 0 {
		return e
	}
	e = e.raw(`,"voices":[`)
	for i, v := range voices {
		e = e.comma(i).raw(`{"id":`).int(v.ID).key("sound_id").text(v.Sound).field("pitch", v.Pitch)
		e = e.field("time", v.Time).field("length", v.Length).field("volume", v.Volume).flag("music", v.Music).raw("}")
	}
	return e.raw("]")
}
