package scene

// Font says how text looks. If Family is the ID of one of the stage's fonts, the text's Y is
// its baseline, since painters disagree about where such a font's line box begins.
type Font struct {
	Size   int    // the em, in pixels
	Family string // PixelFamily, or a font installed on the system
	Bold   bool
	Italic bool
}

// PixelFamily is the font that comes with Playfield, and so looks the same
// everywhere. It is sharpest at multiples of 8. Capitals are 7/8 of the size
// tall and start 1/8 below the top, and digits advance by 6/8, or 7/8 in bold.
// It has the letters of Latin-1, and a capital's accent rises up to 2/8 above the
// top. Other characters come from the machine's fonts.
const PixelFamily = "Playfield"

// PixelFont returns the font of PixelFamily with the given size.
func PixelFont(size int) Font { return Font{Size: size, Family: PixelFamily} }

// Align says which point of a line of text lies at its X.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

var alignNames = []string{Left: "left", Center: "center", Right: "right"}
