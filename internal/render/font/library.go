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

// Groups of families that substitute for one another, best first, by normalised name.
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
	fonts, _ := fontscan.SystemFonts(quiet, filepath.Join(cache, "playfield")) // on failure, the built-in fonts are used
	return fonts
})

// parsedFont is a font that is safe for concurrent use.
type parsedFont struct {
	*font.Font
	family string // the name that a browser uses for it
	aspect font.Aspect
}

var (
	cacheLock sync.Mutex
	cache     = map[fontscan.Location]*parsedFont{}
)

// load parses a font once. It returns nil if it cannot be read.
func load(where fontscan.Location, read func() []byte) *parsedFont {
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
		cache[where] = &parsedFont{Font: parsed, family: description.Family, aspect: description.Aspect}
	}
	return cache[where]
}

func builtIn(name string, data []byte) *parsedFont {
	return load(fontscan.Location{File: "built in: " + name}, func() []byte { return data })
}

// closest returns the accepted installed font that is nearest in style, or nil.
func closest(want scene.Font, accept func(*fontscan.Footprint) bool) *parsedFont {
	weight := font.WeightNormal
	if want.Bold {
		weight = font.WeightBold
	}
	var best *fontscan.Footprint
	bestDistance := math.Inf(1)
	for i := range installed() {
		f := &installed()[i]
		distance := math.Abs(float64(f.Aspect.Weight-weight)) + 2000*math.Abs(float64(f.Aspect.Stretch-font.StretchNormal))
		if (f.Aspect.Style == font.StyleItalic) != want.Italic {
			distance += 1000
		}
		if distance < bestDistance && accept(f) {
			best = f
			bestDistance = distance
		}
	}
	if best == nil {
		return nil
	}
	return load(best.Location, func() []byte {
		data, _ := os.ReadFile(best.Location.File) // a missing file then fails to parse
		return data
	})
}

// firstOf returns the first of the families that is installed and has r.
func firstOf(want scene.Font, r rune, families ...string) *parsedFont {
	for _, family := range families {
		if l := closest(want, func(f *fontscan.Footprint) bool { return f.Family == family && f.Runes.Contains(r) }); l != nil {
			return l
		}
	}
	return nil
}

// find returns the font for a family, or a substitute from the same group, or nil. Like
// MLGame, it also tries the family's first word alone.
func find(want scene.Font) *parsedFont {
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
		for _, group := range [][]string{sans, serif, mono} {
			if slices.Contains(group, name) {
				return substitute(want, group)
			}
		}
	}
	return nil
}

// substitute returns the first installed font of a group, or else a built-in font.
func substitute(want scene.Font, group []string) *parsedFont {
	switch l := firstOf(want, ' ', group...); {
	case l != nil:
		return l
	case group[0] == mono[0]:
		return builtIn("mono", gomono.TTF)
	case want.Bold:
		return builtIn("bold", gobold.TTF)
	}
	return builtIn("regular", goregular.TTF)
}

// fallbackFor returns a font that has a character, or nil.
func fallbackFor(want scene.Font, r rune) *parsedFont {
	if l := firstOf(want, r, fallbacks...); l != nil {
		return l
	}
	return closest(want, func(f *fontscan.Footprint) bool { return f.Runes.Contains(r) })
}

// Family returns the name of the font that this machine draws a family with. It reports false
// if it knows neither that family nor a substitute, and uses the default.
func Family(family string) (string, bool) {
	familiesLock.Lock()
	defer familiesLock.Unlock()
	found, ok := families[family]
	if !ok {
		found.font = find(scene.Font{Family: family})
		found.known = found.font != nil
		if !found.known {
			found.font = substitute(scene.Font{}, sans)
		}
		if len(families) < maxFamilies && len(family) < 100 {
			families[strings.Clone(family)] = found
		}
	}
	return found.font.family, found.known
}

// families caches the results of Family, which is called for every text object.
var (
	familiesLock sync.Mutex
	families     = map[string]struct {
		font  *parsedFont
		known bool
	}{}
)

const maxFamilies = 1000
