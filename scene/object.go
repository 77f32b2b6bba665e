package scene

// Kind is an object's type, spelled as in JSON.
type Kind string

// The kinds of object. Renderers skip any other kind.
const (
	KindRect    Kind = "rect"
	KindLine    Kind = "line"
	KindPolygon Kind = "polygon"
	KindOutline Kind = "aapolygon"
	KindCircle  Kind = "disc" // not "circle": MLGame skips that type, and existing scenes rely on it
	KindImage   Kind = "image"
	KindTiles   Kind = "tiles"
	KindText    Kind = "text"
)

// Object is one thing in a layer. Build it with [Rect], [Text] and the like,
// which say what fields each kind uses.
type Object struct {
	Kind Kind
	Name string // shown when a paused viewer points at the object

	X, Y          float64
	Width, Height float64 // for a line its thickness, for tiles one cell
	X2, Y2        float64 // a line's far end
	Radius        float64
	Points        []Point
	Color         Color // only rects and circles blend by its alpha

	Image        string  // the ID of one of the stage's images
	Source       Region  // the part of the image to show; zero means all
	Angle        float64 // radians, anticlockwise; only images turn
	FlipX, FlipY bool
	Centered     bool // X, Y is an image's centre and pivot

	Columns int    // of tiles
	Cells   []Tile // row by row

	Text  string
	Font  Font
	Align Align

	Fade  float64 // 0 is solid, 1 invisible
	Style *Style  // nil for most objects
}

// Region is a rectangle of an image, in its pixels.
type Region struct {
	X, Y, Width, Height int
}

// Number lets the constructors take a game's integers as they are.
type Number interface {
	~int | ~int32 | ~int64 | ~float64
}

// Rect returns a filled rectangle whose top left corner is x, y.
func Rect[N Number](x, y, width, height N, color Color) Object {
	return Object{Kind: KindRect, X: float64(x), Y: float64(y), Width: float64(width), Height: float64(height), Color: color}
}

// Line returns a line that includes both its ends.
func Line[N Number](x1, y1, x2, y2, thickness N, color Color) Object {
	return Object{Kind: KindLine, X: float64(x1), Y: float64(y1), X2: float64(x2), Y2: float64(y2), Width: float64(thickness), Color: color}
}

// Polygon returns a filled shape of three or more points.
func Polygon(color Color, points ...Point) Object {
	return Object{Kind: KindPolygon, Points: points, Color: color}
}

// Outline returns a closed outline, five pixels thick. It shows only in the
// layers that follow the camera.
func Outline(color Color, points ...Point) Object {
	return Object{Kind: KindOutline, Points: points, Color: color}
}

// Circle returns a filled circle whose centre is x, y.
func Circle[N Number](x, y, radius N, color Color) Object {
	return Object{Kind: KindCircle, X: float64(x), Y: float64(y), Radius: float64(radius), Color: color}
}

// Image returns one of the stage's images, stretched to the given size, with
// its top left corner at x, y.
func Image[N Number](id string, x, y, width, height N) Object {
	return Object{Kind: KindImage, Image: id, X: float64(x), Y: float64(y), Width: float64(width), Height: float64(height)}
}

// Text returns one line of text, with the top of its line box at y.
func Text[N Number](text string, x, y N, font Font, color Color) Object {
	return Object{Kind: KindText, Text: text, X: float64(x), Y: float64(y), Font: font, Color: color}
}

// Named returns the object with a name.
func (o Object) Named(name string) Object {
	o.Name = name
	return o
}

// Sized returns an image, or each cell of tiles, stretched to another size.
func (o Object) Sized(width, height int) Object {
	o.Width, o.Height = float64(width), float64(height)
	return o
}

// Flipped returns an image mirrored left to right, top to bottom, or both.
func (o Object) Flipped(x, y bool) Object {
	o.FlipX, o.FlipY = x, y
	return o
}

// Pivoted returns an image with its centre at X, Y, turned anticlockwise about
// that centre by angle radians.
func (o Object) Pivoted(angle float64) Object {
	o.Centered = true
	o.Angle = angle
	return o
}

// Faded returns the object made see-through: 0 is solid and 1 invisible.
func (o Object) Faded(fade float64) Object {
	o.Fade = min(max(fade, 0), 1)
	return o
}

// Aligned returns text with its middle or its right end at X.
func (o Object) Aligned(align Align) Object {
	o.Align = align
	return o
}
