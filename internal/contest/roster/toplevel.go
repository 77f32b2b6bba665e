package roster

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
)

// topLevelItem is a file directly in the bots' folder, or a subfolder with no bot. Which
// of these each bot depends on is inferred from the text of their code.
type topLevelItem struct {
	name string
	tree tree

	code       string   // of all its Python files
	imports    []string // every word of their import statements
	isBot      bool
	referenced bool // by another item's code
}

var (
	hasClass   = regexp.MustCompile(`(?m)^\s*(class\s+MLPlay\b|MLPlay\s*=|from\s.*\bMLPlay\b)`)
	importLine = regexp.MustCompile(`(?m)(?:^|[;:])\s*(?:from\s+\.\s+import|from|import)\s+([^\n#;]*?)(?:\simport\b|[#;]|$)`)
	word       = regexp.MustCompile(`[\pL\pN_]+`)
	otherCode  = regexp.MustCompile(`(?i)\.(ipynb|py\.txt|[cm]?js|ts|go|java|c|cc|cpp|cs|rs|exe)$`)
	archive    = regexp.MustCompile(`(?i)\.(zip|rar|7z|tar|tgz|tar\.gz)$`)
)

func (t *topLevelItem) isFolder() bool { return isFolder(t.tree.paths[0]) }
func (t *topLevelItem) isPython() bool { return !t.isFolder() && bots.IsPython(t.name) }
func (t *topLevelItem) stem() string   { return strings.TrimSuffix(t.name, path.Ext(t.name)) }

func (t *topLevelItem) readCode() {
	const maxCode = 4 << 20
	for _, name := range t.tree.paths {
		if bots.IsPython(name) {
			data, _ := files.Read(t.tree.full(name), maxCode) // an unreadable file is reported when it plays
			text, err := files.Text(data)
			if err != nil { // a legacy encoding; the ASCII that is searched for reads the same
				text = string(data)
			}
			t.code += text + "\n"
		}
	}
	for _, statement := range importLine.FindAllStringSubmatch(t.code, -1) {
		t.imports = append(t.imports, word.FindAllString(statement[1], -1)...)
	}
}

// refersTo reports whether the code imports another item, or spells out its name.
func (t *topLevelItem) refersTo(other *topLevelItem) bool {
	mentions := func(text string) bool { return strings.Contains(t.code, text) }
	switch {
	case t == other:
		return false
	case other.isPython():
		return slices.Contains(t.imports, other.stem())
	case other.isFolder():
		return slices.Contains(t.imports, other.name) || mentions(other.name+"/") || mentions(other.name+`\`) || mentions(other.name+`"`) || mentions(other.name+"'")
	}
	return mentions(other.name) || t.isPython() && t.stem() == other.stem()
}

// mayReferTo reports whether the code could build the name of a file that no code refers
// to, which it assumes if the code contains that file's extension.
func (t *topLevelItem) mayReferTo(other *topLevelItem) bool {
	extension := path.Ext(other.name)
	return !other.referenced && !other.isPython() && !other.isFolder() && extension != "" && strings.Contains(t.code, extension)
}

// dependencies returns the item, and all that it depends on, directly or not.
func (t *topLevelItem) dependencies(all []*topLevelItem) []*topLevelItem {
	needed := []*topLevelItem{t}
	for i := 0; i < len(needed); i++ {
		for _, other := range all {
			if !slices.Contains(needed, other) && (needed[i].refersTo(other) || needed[i].mayReferTo(other)) {
				needed = append(needed, other)
			}
		}
	}
	return needed
}

// addTopLevel adds every Python file as a bot, except the helper modules. A bot's digest
// covers only its dependencies, so that a new bot or an unrelated file does not invalidate
// its results. Its copy has the other data files too, in case a dependency was missed.
func (r *Roster) addTopLevel(root string, all []*topLevelItem) {
	for _, item := range all {
		item.readCode()
	}
	for _, item := range all {
		item.referenced = slices.ContainsFunc(all, func(t *topLevelItem) bool { return t.isPython() && t.refersTo(item) })
		item.isBot = item.isPython() && (hasClass.MatchString(item.code) || !item.referenced && item.name != "__init__.py")
	}
	used := map[*topLevelItem]bool{}
	for _, bot := range all {
		if !bot.isBot {
			continue
		}
		e := &Entrant{tree: tree{root: root}, file: bot.name}
		needed := bot.dependencies(all)
		var paths []string
		for _, item := range all {
			if slices.Contains(needed, item) {
				used[item] = true
				paths = append(paths, item.tree.paths...)
			} else if item.isBot || item.isFolder() || archive.MatchString(item.name) {
				continue
			}
			e.tree.paths = append(e.tree.paths, item.tree.paths...)
		}
		r.add(e, paths, bot.stem(), bot.name)
	}
	for _, item := range all {
		switch {
		case item.isFolder() && used[item]:
			r.AddNote(item.name, "not a bot: it has no %s; it is copied for the bots that name it", MainFile)
		case item.isFolder():
			r.AddNote(item.name, "left out: it has no %s", MainFile)
		case item.isPython() && !item.isBot && item.referenced:
			r.AddNote(item.name, "not a bot: it has no class MLPlay, and another file imports it")
		case archive.MatchString(item.name) && !used[item]:
			r.AddNote(item.name, "left out: unpack it if it holds a bot")
		case otherCode.MatchString(item.name) && !used[item]:
			r.AddNote(item.name, "left out: a contest takes only Python bots, as .py files")
		}
	}
}
