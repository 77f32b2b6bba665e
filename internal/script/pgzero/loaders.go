package pgzero

import (
	"image"
	"path"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/canvas"
	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// lookupSteps is the cost of finding a file by its short name.
const lookupSteps = 200

var loaderType = interp.NewType("pgzero.loaders.ResourceLoader", nil)

// loader is images, sounds, or one of their subfolders.
type loader struct {
	sounds bool
	prefix string // the subfolder, with its slash
}

var imageLoader, soundLoader = &loader{}, &loader{sounds: true}

// Type implements interp.Object.
func (*loader) Type() *interp.Type { return loaderType }

// State implements interp.Object.
func (l *loader) State(c *interp.Codec) {
	c.Bool(&l.sounds)
	c.String(&l.prefix)
}

func (l *loader) folder() string {
	if l.sounds {
		return source.Folders[source.Sound]
	}
	return source.Folders[source.Image]
}

// loaded holds what a loader has given out, so that a name gives the same object each time.
type loaded struct {
	names  []string
	byName map[string]*value
}

// Type implements interp.Object. No script sees one.
func (*loaded) Type() *interp.Type { return interp.ObjectType }

// State implements interp.Object.
func (l *loaded) State(c *interp.Codec) {
	if n := c.Len(len(l.names), interp.ObjectSize); c.Decoding() {
		l.names, l.byName = make([]string, n), map[string]*value{}
	}
	for i := range l.names {
		c.String(&l.names[i])
		if c.Decoding() {
			l.byName[l.names[i]] = new(value)
		}
		c.Optional(l.byName[l.names[i]])
	}
}

const imagesRoot = "pgzero.images"

func (l *loader) cache(in *machine) *loaded {
	root := imagesRoot
	if l.sounds {
		root = "pgzero.sounds"
	}
	return rootOf[loaded](in, root)
}

// load returns an image or a sound, or raises an exception of the given type.
func (l *loader) load(in *machine, name string, missing *interp.Type) value {
	name = l.prefix + name
	cache := l.cache(in)
	if known := cache.byName[name]; known != nil && known.IsSet() {
		return *known
	}
	read, kind := readImage, source.Image
	if l.sounds {
		read, kind = readSound, source.Sound
	}
	v := read(in, name, missing)
	checkPortable(in, kind, l.folder(), name)
	if cache.byName[name] == nil {
		in.Alloc(interp.ObjectSize + len(name))
		cache.names = append(cache.names, name)
	}
	if cache.byName == nil {
		cache.byName = map[string]*value{}
	}
	cache.byName[name] = &v
	return v
}

// checkPortable warns of a name that finds a file here, and would not under Pygame Zero.
func checkPortable(in *machine, kind source.Kind, folder, name string) {
	file := host.Of(in).Find(kind, folder, name)
	written, _ := source.Clean(name)
	switch {
	case file == "":
	case strings.ToLower(name+file) != name+file:
		warnOnce(in, "Pygame Zero would refuse "+textfmt.Quote(name)+" for the file "+file+". Write both names in lower case.")
	case !strings.HasPrefix(file, folder+"/"+written):
		warnOnce(in, "Pygame Zero would not find "+textfmt.Quote(name)+". Keep the file in the folder "+folder+", and give its name from there.")
	}
}

// ImagesFit reports whether each image that a game has loaded is the same file, of the same size, among
// other assets. A state holds those two facts about an image, but not its pixels.
func ImagesFit(in *interp.Interp, before, after *host.Assets) bool {
	cache, _ := in.Root(imagesRoot).Object().(*loaded)
	return cache == nil || !slices.ContainsFunc(cache.names, func(name string) bool {
		old, _ := before.FindImage(name)
		now, _ := after.FindImage(name)
		return !slices.Equal(old.Frames, now.Frames)
	})
}

func loadImage(in *machine, name string) value { return imageLoader.load(in, name, interp.KeyError) }

func fileCanvas(in *machine, file string) *canvas.Surface {
	size := host.Of(in).Graphics().Images[file]
	o := scene.Image(file, 0, 0, size.X, size.Y)
	o.Source = scene.Region{Width: size.X, Height: size.Y}
	return canvas.FromImage(in, o)
}

// failLookup raises an exception for a file that was not found. The message costs more than the search.
func failLookup(in *machine, t *interp.Type, f *fault.Fault) {
	in.Step(10 * lookupSteps)
	in.Teach(t, f.Cause, f.Remedy)
}

// usesStock reports whether one of Playfield's own assets may stand in for a file. That is only for a game that
// has none of its own, since in any other it would hide a missing file.
func usesStock(in *machine, folder, name string) bool {
	if len(host.Of(in).FilesIn(folder)) > 0 {
		return false
	}
	warnOnce(in, "The game has no "+folder+" folder, so \""+name+"\" is Playfield's own. Pygame Zero would need a file for it.")
	return true
}

func readImage(in *machine, name string, missing *interp.Type) value {
	in.Step(lookupSteps)
	game := host.Of(in)
	file, f := game.FindFile(source.Image, imageLoader.folder(), name)
	if f == nil {
		return interp.Of(&surface{canvas: fileCanvas(in, file), file: file})
	}
	sprite, notStock := game.FindImage(name)
	if notStock != nil && len(game.FilesIn(imageLoader.folder())) == 0 {
		f = notStock // which may suggest a stock sprite
	}
	if notStock != nil || !usesStock(in, imageLoader.folder(), name) {
		failLookup(in, missing, f)
	}
	o := sprite.Frames[0].At(0, 0)
	size := image.Pt(int(o.Width*sprite.Scale), int(o.Height*sprite.Scale))
	return newSurface(canvas.FromImage(in, o.Sized(size.X, size.Y)))
}

// attribute returns a file or a subfolder.
func (l *loader) attribute(in *machine, name string) value {
	if strings.HasPrefix(name, "__") {
		return value{}
	}
	if known := l.cache(in).byName[l.prefix+name]; known == nil && len(host.Of(in).FilesIn(l.folder()+"/"+l.prefix+name)) > 0 {
		in.Alloc(interp.ObjectSize + len(l.prefix) + len(name))
		return interp.Of(&loader{l.sounds, l.prefix + name + "/"})
	}
	return l.load(in, name, interp.AttributeError)
}

func init() {
	interp.Register[loader]("pgzero.loader")
	interp.Register[loaded]("pgzero.loaded")
	self := func(v value) *loader { return v.Object().(*loader) }
	t := loaderType
	t.Define(interp.Slots{
		GetAttr: func(in *machine, v value, name string) value { return self(v).attribute(in, name) },
		AttrNames: func(in *machine, v value) (names []string) {
			for _, file := range host.Of(in).FilesIn(path.Join(self(v).folder(), self(v).prefix)) {
				if short := strings.TrimSuffix(file, path.Ext(file)); !strings.Contains(short, "/") {
					names = append(names, short)
				}
			}
			return names
		},
	})
	t.Method("load(name)", func(in *machine, a []value) value {
		return self(a[0]).load(in, in.ToText(a[1], "a name"), interp.KeyError)
	})
	t.Method("unload(name)", func(in *machine, a []value) value {
		if known := self(a[0]).cache(in).byName[self(a[0]).prefix+in.ToText(a[1], "a name")]; known != nil {
			*known = value{}
		}
		return interp.None
	})
	t.Method("unload_all()", func(in *machine, a []value) value {
		*self(a[0]).cache(in) = loaded{}
		return interp.None
	})
	for _, l := range []*loader{imageLoader, soundLoader} {
		interp.Static("pgzero.loaders."+l.folder(), l)
		predeclare(l.folder(), interp.Of(l))
		module("pgzero.loaders").Set(l.folder(), interp.Of(l))
	}

	m := module("pygame.image")
	m.Unsupported = "save fromstring frombuffer frombytes tostring tobytes"
	m.Func("load(file, namehint=None)", func(in *machine, a []value) value {
		return readImage(in, in.ToText(a[0], "a file's name"), interp.FileNotFoundError)
	})
}
