package bracket

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/files"
)

// PageFile is the page that reports link to. As a file it only says how to see the bracket.
const PageFile = "knockout.html"

// pageMark tells our PageFile from a file of the user's.
const pageMark = `<meta name="generator" content="` + formatName + `">`

const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
` + pageMark + `
<title>Knockout</title>
<body style="max-width: 36em; margin: 3em auto; padding: 0 1em; font: 20px/1.5 system-ui, sans-serif">
<h1>Knockout</h1>
<p>Playfield plays the knockout's matches on screen. In the folder that holds this file, run:</p>
<pre>%s view .</pre>
<p>That opens <a href="index.html">the report</a>. Follow its link to the knockout.</p>
`

// Write stores a contest's knockout, and PageFile. If it has none, Write removes what an earlier run stored.
func Write(c *contest.Contest) error {
	dataFile := filepath.Join(c.Config.Out, filepath.FromSlash(DataFile))
	var err error
	if c.Knockout == nil {
		err = remove(dataFile)
	} else {
		data, _ := json.MarshalIndent(newBracket(c.Config.Title, c.Knockout), "", " ") // it is plain data
		err = files.Write(dataFile, append(data, '\n'))
	}
	return cmp.Or(err, writePage(c, filepath.Join(c.Config.Out, PageFile)))
}

func writePage(c *contest.Contest, name string) error {
	old, _ := files.ReadText(name, 1<<20) // what cannot be read is not ours
	ours := strings.Contains(old, pageMark)
	switch {
	case c.Knockout == nil && ours:
		return remove(name)
	case c.Knockout == nil:
		return nil
	case !ours && files.Exists(name):
		return fmt.Errorf("%s is not the contest's own, and is left as it is; move it, and run the command again", name)
	}
	return files.Write(name, fmt.Appendf(nil, page, html.EscapeString(c.Config.Program)))
}

func remove(name string) error {
	if !files.Exists(name) {
		return nil
	}
	return files.Explain(name, os.Remove(name))
}
