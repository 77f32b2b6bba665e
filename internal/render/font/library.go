// Package font finds the machine's fonts and draws their glyphs.
package font

import (
	"bytes"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/playfield/playfield/internal/render/pixelfont"
	"github.com/playfield/playfield/scene"
)

// Families that stand in for one another, best first, by normalised name.
var (
	sans  = []string{"arial", "liberationsans", "arimo", "helvetica", "freesans", "nimbussans", "sans-serif", "sans", "burnfont"}
	serif = []string{"timesnewroman", "times", "liberationserif", "tinos", "freeserif", "nimbusroman", "serif"}
	mono  = []string{"consolas", "couriernew", "courier", "liberationmono", "menlo", "freemono", "dejavusansmono", "monospace"}
	// fallbacks are tried first for a character that a font lacks.
	fallbacks = slices.Concat(sans, []string{"microsoftjhenghei", "pingfangtc", "heititc", "notosanscjktc", "notosanstc", "wenquanyimicrohei", "dejavusans"})
)

// installed lists the machine's fonts. The first scan can take seconds, so its
// index is kept in the user's cache folder.
var installed = sync.OnceValue(func() []fontscan.Footprint {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	quiet := log.New(io.Discard, "", 0)
	fonts, _ := fontscan.SystemFonts(quiet, filepath.Join(cache, "playfield")) // with none, the built-in ones serve
	return fonts
})

// loaded is a parsed font, which any goroutine may use.
type loaded struct {
	*font.Font
	family string // as a browser knows it
	aspect font.Aspect
}

var (
	cacheLock sync.Mutex
	cache     = map[fontscan.Location]*loaded{}
)

// load parses a font once. It returns nil if it cannot be read.
func load(where fontscan.Location, read func() []byte) *loaded {
	cacheLock.Lock()
	defer cacheLock.Unlock()
	if l, ok := cache[where]; ok {
		return l
	}
	cache[where] = nil
	loaders, err := opentype.NewLoaders(bytes.NewReader(read()))
	if err != nil || int(where.Index) >= len(loaders) {
		return nil
	}
	if parsed, err := font.NewFont(loaders[where.Index]); err == nil {
		description, _ := font.Describe(loaders[where.Index], nil)
		cache[where] = &loaded{Font: parsed, family: description.Family, aspect: description.Aspect}
	}
	return cache[where]
}

func builtIn(name string, data []byte) *loaded {
	return load(fontscan.Location{File: "built in: " + name}, func() []byte { return data })
}

// closest returns the installed font nearest in style, among those that suit.
func closest(want scene.Font, suits func(*fontscan.Footprint) bool) *loaded {
	weight := font.WeightNormal
	if want.Bold {
		weight = font.WeightBold
	}
	var best *fontscan.Footprint
	least := math.Inf(1)
	for i := range installed() {
		f := &installed()[i]
		distance := math.Abs(float64(f.Aspect.Weight-weight)) + 2000*math.Abs(float64(f.Aspect.Stretch-font.StretchNormal))
		if (f.Aspect.Style == font.StyleItalic) != want.Italic {
			distance += 1000
		}
		if distance < least && suits(f) {
			best, least = f, distance
		}
	}
	if best == nil {
		return nil
	}
	return load(best.Location, func() []byte {
		data, _ := os.ReadFile(best.Location.File) // a file that has gone fails to parse
		return data
	})
}

// firstOf returns the first of the families that is installed and has r.
func firstOf(want scene.Font, r rune, families ...string) *loaded {
	for _, family := range families {
		if l := closest(want, func(f *fontscan.Footprint) bool { return f.Family == family && f.Runes.Contains(r) }); l != nil {
			return l
		}
	}
	return nil
}

// find returns the font for a family, or a stand-in of the same kind, or nil.
// Like MLGame, it also tries the first word alone.
func find(want scene.Font) *loaded {
	if strings.EqualFold(want.Family, scene.PixelFamily) {
		if want.Bold {
			return builtIn("pixel bold", pixelfont.Bold())
		}
		return builtIn("pixel", pixelfont.Regular())
	}
	firstWord, _, _ := strings.Cut(want.Family, " ")
	for _, name := range []string{font.NormalizeFamily(want.Family), font.NormalizeFamily(firstWord)} {
		if l := firstOf(want, ' ', name); l != nil {
			return l
		}
		for _, kind := range [][]string{sans, serif, mono} {
			if slices.Contains(kind, name) {
				return standIn(want, kind)
			}
		}
	}
	return nil
}

// standIn returns a font of a kind, even on a machine with no fonts.
func standIn(want scene.Font, kind []string) *loaded {
	switch l := firstOf(want, ' ', kind...); {
	case l != nil:
		return l
	case kind[0] == mono[0]:
		return builtIn("mono", gomono.TTF)
	case want.Bold:
		return builtIn("bold", gobold.TTF)
	}
	return builtIn("regular", goregular.TTF)
}

// withRune returns a font that has a character, or nil.
func withRune(want scene.Font, r rune) *loaded {
	if l := firstOf(want, r, fallbacks...); l != nil {
		return l
	}
	return closest(want, func(f *fontscan.Footprint) bool { return f.Runes.Contains(r) })
}

// Family returns the name of the font that this machine draws a family with,
// and whether it has that family or a stand-in.
func Family(family string) (string, bool) {
	familiesLock.Lock()
	defer familiesLock.Unlock()
	found, ok := families[family]
	if !ok {
		found.font = find(scene.Font{Family: family})
		if found.known = found.font != nil; !found.known {
			found.font = standIn(scene.Font{}, sans)
		}
		if len(families) < maxFamilies && len(family) < 100 {
			families[strings.Clone(family)] = found
		}
	}
	return found.font.family, found.known
}

// families remembers Family's answers, since it is asked for every text.
var (
	familiesLock sync.Mutex
	families     = map[string]struct {
		font  *loaded
		known bool
	}{}
)

const maxFamilies = 1000
