package pgzero

// These stand in for the drawing and sound half of the package, until it is there.

func loadImage(in *machine, name string) value {
	in.Refuse("the image "+name, "")
	return value{}
}

func surfaceSize(*machine, value) (w, h int) { return 0, 0 }

func drawSurface(_ *machine, _ value, _, _, _, _ float64) {}

func musicEnded(*machine) bool { return false }
