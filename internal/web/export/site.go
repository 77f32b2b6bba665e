// Package export writes games as files that any static host serves: the page, with
// its session compiled to WebAssembly. docs/sites.md describes the result.
package export

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/web/export/worker"
	"github.com/playfield/playfield/internal/web/page"
	"github.com/playfield/playfield/internal/web/studio/content"
)

//go:embed web/*.js web/head.html
var web embed.FS

// Files holds content by slash-separated path.
type Files map[string][]byte

func (f Files) names() []string { return slices.Sorted(maps.Keys(f)) }

// Assemble returns a whole site. engine also holds the site's content, such as a FrontPage.
// All but the entry points lie in a folder that is named after their content, so that no cache
// can mix two exports, whatever the host's headers.
func Assemble(title string, plan worker.Plan, engine Files) (Files, error) {
	versioned := Files(page.Files())
	maps.Copy(versioned, engine)
	versioned["worker.js"] = embeddedFile("worker.js")
	plain := versioned["index.html"]
	delete(versioned, "index.html")
	marks := "data-site"
	forGame := maps.Clone(versioned)
	maps.DeleteFunc(forGame, func(name string, _ []byte) bool { return page.IsStudioTool(name) })
	if plan.Studio {
		versioned[templateFile] = newTemplate(plain, forGame)
		maps.Copy(versioned, content.Files())
		marks += " data-studio"
	} else {
		versioned = forGame
	}
	if versioned[frontPageFile] != nil {
		plain = withFrontPage(plain, versioned)
	}
	var err error
	if versioned["plan.json"], err = json.Marshal(plan); err != nil {
		return nil, err
	}
	site := entryPoints(plain, versioned["icon.svg"], cmp.Or(title, "Playfield"), marks)
	site.addVersion(versionOf(versioned, site), versioned)
	return site, nil
}

// StudioSite returns the studio's whole site. Call it on the main goroutine.
func StudioSite(ctx context.Context, games []*playfield.Spec, progress io.Writer) (Files, error) {
	engine, err := Engine(ctx, Studio, progress)
	if err != nil {
		return nil, err
	}
	maps.Copy(engine, content.Bots(games))
	return Assemble("Playfield Studio", worker.Plan{Studio: true}, engine)
}

// entryPoints returns the files at the top of a site, which have no version yet.
func entryPoints(page, svg []byte, title, marks string) Files {
	site := Files{"index.html": index(page, title, marks), "manifest.webmanifest": manifest(title), "sw.js": embeddedFile("sw.js")}
	for _, side := range iconSizes {
		site[iconName(side)] = icon(svg, side)
	}
	return site
}

// addVersion puts files in a version's folder, and points the entry points at them.
func (f Files) addVersion(version string, versioned Files) {
	for name, data := range versioned {
		f[version+"/"+name] = data
	}
	f["index.html"] = linkTo(f["index.html"], version, versioned)
	cached, _ := json.Marshal(slices.DeleteFunc(f.names(), func(name string) bool { return name == "sw.js" })) // strings cannot fail
	f["sw.js"] = append(fmt.Appendf(nil, "self.site = { version: %q, files: %s };\n", version, cached), f["sw.js"]...)
}

func embeddedFile(name string) []byte {
	data, _ := web.ReadFile("web/" + name) // it is embedded
	return data
}

func versionOf(parts ...Files) string {
	hash := sha256.New()
	for _, files := range parts {
		for _, name := range files.names() {
			fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(files[name]))
		}
	}
	return fmt.Sprintf("v%x", hash.Sum(nil)[:6])
}

// index gives the page a title, the site's own head, and attributes that say what kind of site it is.
func index(plain []byte, title, marks string) []byte {
	return []byte(strings.NewReplacer(
		"<title>Playfield</title>", "<title>"+html.EscapeString(title)+"</title>",
		"</head>", string(embeddedFile("head.html"))+"</head>",
		"<body>", "<body "+marks+">",
	).Replace(string(plain)))
}

var link = regexp.MustCompile(`(href|src)="([\w./-]+)"`)

// linkTo points a page's links at the files that have moved into a folder.
func linkTo(page []byte, folder string, moved Files) []byte {
	return link.ReplaceAllFunc(page, func(found []byte) []byte {
		if name := link.FindSubmatch(found)[2]; moved[string(name)] != nil {
			return bytes.Replace(found, []byte(`="`), []byte(`="`+folder+"/"), 1)
		}
		return found
	})
}

func manifest(title string) []byte {
	var icons []map[string]string
	for _, side := range iconSizes {
		icons = append(icons, map[string]string{
			"src": iconName(side), "sizes": fmt.Sprintf("%dx%[1]d", side), "type": "image/png", "purpose": "any maskable",
		})
	}
	data, _ := json.MarshalIndent(map[string]any{ // strings cannot fail
		"name": title, "short_name": title, "start_url": "./", "scope": "./", "display": "standalone",
		"background_color": backgroundColor, "theme_color": backgroundColor, "icons": icons,
	}, "", " ")
	return data
}
