package results

import (
	"cmp"
	"html/template"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/contest"
)

// publicList is the way to the matches under pseudonyms. The public report is made to be
// published without them, so its own pages link to none.
var publicList = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Matches</title>
<body style="max-width: 48em; margin: 2em auto; padding: 0 1em; font: 18px/1.6 system-ui, sans-serif">
<h1>Matches</h1>
<p><a href="index.html">The report</a>{{if .HasKnockout}} · <a href="knockout.html">Knockout</a>{{end}}</p>
{{range $bot, $matches := .Bots}}<details><summary><bdi>{{$bot}}</bdi></summary><ul>
{{range $matches}}<li><a href="watch.html?match={{.Name}}">{{with .Stage}}{{.}}, {{end}}seed {{.Seed}}: {{.Players}}</a>
{{end}}</ul></details>
{{end}}`))

type publicLink struct {
	Name, Stage, Players string
	Seed                 uint64
}

func (s *Site) servePublicList(w http.ResponseWriter) {
	matches, err := s.matches.public()
	if err != nil {
		http.Error(w, s.explain(err, true).Error(), http.StatusInternalServerError)
		return
	}
	var list struct {
		HasKnockout bool
		Bots        map[string][]publicLink
	}
	list.Bots = map[string][]publicLink{}
	names := slices.SortedFunc(maps.Keys(matches), func(a, b string) int {
		return cmp.Or(cmp.Compare(matches[a].Folder, matches[b].Folder), cmp.Compare(matches[a].Seed, matches[b].Seed), cmp.Compare(a, b))
	})
	for _, name := range names {
		m := matches[name]
		if m.Folder == contest.KnockoutFolder { // who played in it would give its results away
			continue
		}
		sides := slices.Compact(slices.Clone(m.Players))
		link := publicLink{
			Name: strings.TrimPrefix(name, publicFolder+"/"), Stage: strings.TrimPrefix(m.Folder, stagePrefix),
			Seed: m.Seed, Players: strings.Join(sides, " against "),
		}
		for _, bot := range sides {
			list.Bots[bot] = append(list.Bots[bot], link)
		}
	}
	_, err = s.readBracket(false)
	list.HasKnockout = err == nil
	setReportHeaders(w.Header(), watchPage)
	_ = publicList.Execute(w, list) // it fails only if the page has gone
}
