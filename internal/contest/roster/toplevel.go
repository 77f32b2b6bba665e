package roster

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/bots"
)

// topLevelItem is a file or a subfolder of the bots' folder. Which of these a single-file
// bot depends on is inferred from the text of their code.
type topLevelItem struct {
	name string
	tree tree
	// refused says why its files could not be taken. Its tree is then only its own path.
	refused error

	code       string   // of all its Python files
	imports    []string // every word of their import statements
	isBot      bool     // in Python
	isWeights  bool
	isUnpacked bool // an archive beside the bot's folder that it became
	referenced bool // by another item's code
}

var (
	hasClass   = regexp.MustCompile(`(?m)^\s*(class\s+MLPlay\b|MLPlay\s*=|from\s.*\bMLPlay\b)`)
	importLine = regexp.MustCompile(`(?m)(?:^|[;:])\s*(?:from\s+\.\s+import|from|import)\s+([^\n#;]*?)(?:\simport\b|[#;]|$)`)
	word       = regexp.MustCompile(`[\pL\pN_]+`)
	otherCode  = regexp.MustCompile(`(?i)\.(ipynb|py\.txt|[cm]?js|ts|go|java|c|cc|cpp|cs|rs|exe)$`)
	// builtJSON matches code that puts the name of a JSON file together.
	builtJSON = regexp.MustCompile(`(["'}*]|%[sd])\.json`)
)

func (t *topLevelItem) isFolder() bool { return isFolder(t.tree.paths[0]) }
func (t *topLevelItem) isPython() bool { return !t.isFolder() && bots.IsPython(t.name) }
func (t *topLevelItem) stem() string   { return strings.TrimSuffix(t.name, path.Ext(t.name)) }

func (t *topLevelItem) readCode() {
	var code strings.Builder
	for _, name := range t.tree.paths {
		if bots.IsPython(name) {
			code.WriteString(t.tree.code(name) + "\n")
		}
	}
	t.code = code.String()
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

// addTopLevel adds every Python or weights file as a bot, except the helper modules and the
// bots' data. If lone is set, the folder is one student's, and only MainFile is a bot.
func (s *scanner) addTopLevel(ctx context.Context, all []*topLevelItem, lone bool) error {
	for _, item := range all {
		item.referenced = slices.ContainsFunc(all, func(t *topLevelItem) bool { return t.isPython() && t.refersTo(item) })
		item.isWeights = item.tree.isWeights(item.name)
		item.isBot = item.isPython() && (hasClass.MatchString(item.code) || !lone && !item.referenced && item.name != "__init__.py")
	}
	used := map[*topLevelItem]bool{}
	for _, bot := range all {
		if bot.isBot {
			needed := bot.dependencies(all)
			for _, item := range needed {
				used[item] = true
			}
			if err := s.addSingleFile(bot, needed, all); err != nil {
				return err
			}
		}
	}
	for _, item := range all {
		var err error
		switch imported := slices.ContainsFunc(all, func(t *topLevelItem) bool { return t != item && slices.Contains(t.imports, item.name) }); {
		case item.isBot, item.isUnpacked:
		case item.isFolder() && used[item] && (imported || !hasClass.MatchString(item.code)):
			s.roster.AddNote(item.name, "not a bot: it has no %s; it is copied for the bots that name it", MainFile)
		case item.isPython() && item.referenced:
			s.roster.AddNote(item.name, "not a bot: it has no class MLPlay, and another file imports it")
		case lone && (item.isFolder() || item.isPython()):
			s.roster.AddNote(item.name, "not a bot: it has no class MLPlay")
		case item.isWeights:
			err = s.addWeights(item, all)
		case item.isFolder(), archive.MatchString(item.name) && !item.referenced, otherCode.MatchString(item.name) && !used[item]:
			err = s.addHandIn(ctx, plainHandIn(item))
		case s.strict && !used[item] && !item.isPython():
			s.roster.AddNote(item.name, "not a bot, and no bot's code names it")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addSingleFile adds a top-level Python file. Its digest covers only its dependencies, so that
// a new bot or an unrelated file does not invalidate its results. Its copy has the other
// data files too, in case a dependency was missed.
func (s *scanner) addSingleFile(bot *topLevelItem, needed, all []*topLevelItem) error {
	h := &handIn{label: bot.stem(), names: []string{bot.stem(), bot.name}}
	s.handIns = append(s.handIns, h)
	if s.strict && s.isSample(bot.code) {
		h.problem = "it is an unchanged copy of one of the game's sample bots"
		return nil
	}
	e := &Entrant{tree: tree{root: bot.tree.root}, file: bot.name}
	var paths []string
	for _, item := range all {
		if slices.Contains(needed, item) {
			paths = append(paths, item.tree.paths...)
		} else if item.isBot || item.isWeights && !item.referenced || item.isFolder() || archive.MatchString(item.name) {
			continue
		}
		e.tree.paths = append(e.tree.paths, item.tree.paths...)
		// Google Drive numbers the files of one name, and so loses which belong together.
		original := driveNumber.ReplaceAllString(item.name, "$2")
		if original == item.name || !slices.ContainsFunc(needed[1:], func(t *topLevelItem) bool { return t.name == original }) {
			continue
		}
		doubt := fmt.Sprintf("it uses %s, and there is also %s; put each student's files in a folder of their own", original, item.name)
		if s.strict {
			h.problem = doubt
			return nil
		}
		h.warn("%s", doubt)
	}
	for _, item := range needed[1:] {
		if s.strict && slices.ContainsFunc(all, func(t *topLevelItem) bool { return t != bot && t.isBot && (t == item || t.refersTo(item)) }) {
			h.warn("it uses %s, which may be another student's", item.name)
		}
	}
	var err error
	e.Digest, err = Digest(e.tree.root, paths)
	h.entrant = e
	return err
}

// addWeights adds a top-level weights file, unless it is a Python bot's data.
func (s *scanner) addWeights(item *topLevelItem, all []*topLevelItem) error {
	if item.referenced {
		s.roster.AddNote(item.name, "not a bot: a Python file uses it")
		return nil
	}
	h := &handIn{label: item.stem(), names: []string{item.stem(), item.name}}
	s.handIns = append(s.handIns, h)
	if !s.options.takes(&item.tree, item.name) {
		h.problem = noWeights
		return nil
	}
	if slices.ContainsFunc(all, func(t *topLevelItem) bool { return t.isBot && builtJSON.MatchString(t.code) }) {
		h.warn("it plays as a weights file; if it is a Python bot's data, put both in a folder of their own")
	}
	digest, err := Digest(item.tree.root, item.tree.paths)
	h.entrant = &Entrant{Digest: digest, Weights: true, tree: item.tree, file: item.name}
	return err
}
