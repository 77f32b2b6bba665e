package contest

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
)

// looseItem is a file in the bots' folder itself, or a subfolder with no bot. Which
// bot needs which is judged from the text of their code.
type looseItem struct {
	name string
	tree tree

	code    string   // of all its Python files
	imports []string // every word of their import statements
	isBot   bool
	named   bool // by some other's code
}

var (
	hasClass   = regexp.MustCompile(`(?m)^\s*(class\s+MLPlay\b|MLPlay\s*=|from\s.*\bMLPlay\b)`)
	importLine = regexp.MustCompile(`(?m)(?:^|[;:])\s*(?:from\s+\.\s+import|from|import)\s+([^\n#;]*?)(?:\simport\b|[#;]|$)`)
	word       = regexp.MustCompile(`[\pL\pN_]+`)
	otherCode  = regexp.MustCompile(`(?i)\.(ipynb|py\.txt|[cm]?js|ts|go|java|c|cc|cpp|cs|rs|exe)$`)
	archive    = regexp.MustCompile(`(?i)\.(zip|rar|7z|tar|tgz|tar\.gz)$`)
)

func (l *looseItem) isFolder() bool { return isFolder(l.tree.paths[0]) }
func (l *looseItem) isPython() bool { return !l.isFolder() && bots.IsPython(l.name) }
func (l *looseItem) stem() string   { return strings.TrimSuffix(l.name, path.Ext(l.name)) }

func (l *looseItem) readCode() {
	const maxCode = 4 << 20
	for _, name := range l.tree.paths {
		if bots.IsPython(name) {
			data, _ := files.Read(l.tree.full(name), maxCode) // playing it says what is wrong
			text, err := files.Text(data)
			if err != nil { // it is in an older encoding
				text = string(data)
			}
			l.code += text + "\n"
		}
	}
	for _, statement := range importLine.FindAllStringSubmatch(l.code, -1) {
		l.imports = append(l.imports, word.FindAllString(statement[1], -1)...)
	}
}

// names reports whether the code imports another item, or spells out its name.
func (l *looseItem) names(other *looseItem) bool {
	spelt := func(text string) bool { return strings.Contains(l.code, text) }
	switch {
	case l == other:
		return false
	case other.isPython():
		return slices.Contains(l.imports, other.stem())
	case other.isFolder():
		return slices.Contains(l.imports, other.name) || spelt(other.name+"/") || spelt(other.name+`\`) || spelt(other.name+`"`) || spelt(other.name+"'")
	}
	return spelt(other.name) || l.isPython() && l.stem() == other.stem()
}

// mayName reports whether the code could put together the name of a file that nothing names.
func (l *looseItem) mayName(other *looseItem) bool {
	extension := path.Ext(other.name)
	return !other.named && !other.isPython() && !other.isFolder() && extension != "" && strings.Contains(l.code, extension)
}

// needs returns the item, and all that it leads to.
func (l *looseItem) needs(all []*looseItem) []*looseItem {
	needed := []*looseItem{l}
	for i := 0; i < len(needed); i++ {
		for _, other := range all {
			if !slices.Contains(needed, other) && (needed[i].names(other) || needed[i].mayName(other)) {
				needed = append(needed, other)
			}
		}
	}
	return needed
}

// enterLoose enters every Python file but the helpers. A bot's digest covers only what
// it needs, so that a new bot or a stray file leaves its results standing. Its copy
// has the other data files too, in case that judgement is wrong.
func (f *field) enterLoose(root string, all []*looseItem) {
	for _, item := range all {
		item.readCode()
	}
	for _, item := range all {
		item.named = slices.ContainsFunc(all, func(l *looseItem) bool { return l.isPython() && l.names(item) })
		item.isBot = item.isPython() && (hasClass.MatchString(item.code) || !item.named && item.name != "__init__.py")
	}
	used := map[*looseItem]bool{}
	for _, bot := range all {
		if !bot.isBot {
			continue
		}
		e, needed := &entrant{tree: tree{root: root}, file: bot.name}, bot.needs(all)
		var paths []string
		for _, item := range all {
			if slices.Contains(needed, item) {
				used[item], paths = true, append(paths, item.tree.paths...)
			} else if item.isBot || item.isFolder() || archive.MatchString(item.name) {
				continue
			}
			e.tree.paths = append(e.tree.paths, item.tree.paths...)
		}
		f.enter(e, paths, bot.stem(), bot.name)
	}
	for _, item := range all {
		switch {
		case item.isFolder() && used[item]:
			f.note(item.name, "not a bot: it has no %s; it is copied for the bots that name it", mainFile)
		case item.isFolder():
			f.note(item.name, "left out: it has no %s", mainFile)
		case item.isPython() && !item.isBot && item.named:
			f.note(item.name, "not a bot: it has no class MLPlay, and another file imports it")
		case archive.MatchString(item.name) && !used[item]:
			f.note(item.name, "left out: unpack it if it holds a bot")
		case otherCode.MatchString(item.name) && !used[item]:
			f.note(item.name, "left out: a contest takes only Python bots, as .py files")
		}
	}
}
