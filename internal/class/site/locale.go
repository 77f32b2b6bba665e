package site

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // a small server may have no zones of its own

	"golang.org/x/text/language"
)

// phraseFiles has a table for each language but English, whose phrases are the keys.
//
//go:embed phrases/*.json
var phraseFiles embed.FS

// Language is one that the pages speak.
type Language struct {
	Tag, Name string
	phrases   map[string]string
}

var languages = []*Language{{Tag: "en", Name: "English"}, readLanguage("de", "Deutsch"), readLanguage("es", "Español"),
	readLanguage("pt", "Português"), readLanguage("zh-Hant", "繁體中文")}

func readLanguage(tag, name string) *Language {
	l := &Language{Tag: tag, Name: name}
	data, _ := phraseFiles.ReadFile("phrases/" + tag + ".json")
	_ = json.Unmarshal(data, &l.phrases) // a test reads every table
	return l
}

// T translates a phrase, and puts the arguments in place of {0}, {1} and so on. Give the phrase as a literal, so that the tests find it.
func (l *Language) T(phrase string, args ...any) string {
	if translated, known := l.phrases[phrase]; known {
		phrase = translated
	}
	if len(args) == 0 {
		return phrase
	}
	var pairs []string
	for i, arg := range args {
		pairs = append(pairs, fmt.Sprint("{", i, "}"), fmt.Sprint(arg))
	}
	return strings.NewReplacer(pairs...).Replace(phrase)
}

// locale is a user's language and time zone.
type locale struct {
	*Language
	zone *time.Location
}

const (
	languageCookie = "playfield-language"
	zoneCookie     = "playfield-zone" // the page's script sets it
)

func localeOf(r *http.Request) locale {
	cookie := func(name string) string {
		found, err := r.Cookie(name)
		if err != nil {
			return ""
		}
		return found.Value
	}
	l := locale{languages[0], zoneNamed(cookie(zoneCookie))}
	wanted, _, _ := language.ParseAcceptLanguage(cmp.Or(cookie(languageCookie), r.Header.Get("Accept-Language")))
	for _, tag := range slices.Backward(wanted) {
		base, _ := tag.Base()
		if i := slices.IndexFunc(languages, func(known *Language) bool { return strings.HasPrefix(known.Tag+"-", base.String()+"-") }); i >= 0 {
			l.Language = languages[i]
		}
	}
	return l
}

var zones sync.Map // those that have been loaded, by name

// zoneNamed returns UTC for a name that it does not know.
func zoneNamed(name string) *time.Location {
	if zone, known := zones.Load(name); known {
		return zone.(*time.Location)
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name != path.Clean(name) {
		return time.UTC
	}
	zones.Store(name, zone)
	return zone
}

// fieldLayout is that of an input of the type datetime-local.
const fieldLayout = "2006-01-02T15:04"

// readTime reads a field in the zone that its form was shown in. An empty one is the zero time.
func (r *request) readTime(field string) (time.Time, error) {
	text := r.PostFormValue(field)
	if text == "" {
		return time.Time{}, nil
	}
	at, err := time.ParseInLocation(fieldLayout, text, zoneNamed(r.PostFormValue("zone")))
	if err != nil || at.Year() < 2000 {
		return at, refuse(http.StatusBadRequest, "{0} is not a date and time.", text)
	}
	return at, nil
}

func (s *Site) setLanguage(r *request) error {
	if err := r.readForm(); err != nil {
		return err
	}
	if i := slices.IndexFunc(languages, func(l *Language) bool { return l.Tag == r.PostFormValue("language") }); i >= 0 {
		http.SetCookie(r.w, &http.Cookie{Name: languageCookie, Value: languages[i].Tag, Path: "/", MaxAge: 365 * 24 * 3600, SameSite: http.SameSiteLaxMode})
	}
	back := url.URL{Path: path.Clean("/" + r.PostFormValue("back"))}
	return r.redirect("%s", back.String())
}
