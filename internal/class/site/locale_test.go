package site

import (
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEachLanguageHasEveryPhraseAndNoOther(t *testing.T) {
	literal, placeholder := regexp.MustCompile(`(?:\bT\(|refuse\(http\.\w+, |[{(]t )"([^"]*)"`), regexp.MustCompile(`\{\d\}`)
	code, _ := filepath.Glob("*.go")
	pages, _ := filepath.Glob("templates/*")
	used := map[string]bool{}
	for _, name := range slices.DeleteFunc(append(code, pages...), func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range literal.FindAllStringSubmatch(string(text), -1) {
			used[found[1]] = true
		}
	}
	placeholders := func(text string) []string { return slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))) }
	for _, l := range languages[1:] {
		for phrase := range used {
			if l.phrases[phrase] == "" || !slices.Equal(placeholders(phrase), placeholders(l.phrases[phrase])) {
				t.Errorf("%s has %q for %q", l.Tag, l.phrases[phrase], phrase)
			}
		}
		for phrase := range maps.Keys(l.phrases) {
			if !used[phrase] {
				t.Errorf("%s has the unused phrase %q", l.Tag, phrase)
			}
		}
	}
}

func TestTheLocaleFollowsTheChoiceAndThenTheBrowser(t *testing.T) {
	for _, c := range []struct{ accepted, cookies, language, zone string }{
		{"", "", "en", "UTC"},
		{"fr, es-MX;q=0.9, de;q=0.8", "playfield-zone=Asia/Taipei", "es", "Asia/Taipei"},
		{"zh-CN", "playfield-zone=../../etc/passwd", "zh-Hant", "UTC"},
		{"de", "playfield-language=pt", "pt", "UTC"},
	} {
		r := httptest.NewRequest("GET", "/", nil)
		r.Header.Set("Accept-Language", c.accepted)
		r.Header.Set("Cookie", c.cookies)
		if got := localeOf(r); got.Tag != c.language || got.zone.String() != c.zone {
			t.Errorf("%+v: got %s and %s", c, got.Tag, got.zone)
		}
	}
}
