package roster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
)

// scanner sorts what a path holds into hand-ins.
type scanner struct {
	options  Options
	snapshot string
	folders  int             // how many it has made in the snapshot
	samples  map[string]bool // the game's sample bots, by their essence
	// strict is set unless the hand-ins are a folder with no class list. In such a folder, stored contests
	// rely on a bot being named after its file or subfolder, and on the shallowest MainFile being the bot.
	strict bool

	roster  *Roster // gets the notes that are about no hand-in
	handIns []*handIn
}

func newScanner(snapshot string, options Options) (*scanner, error) {
	snapshot, err := files.Resolve(snapshot)
	if err != nil {
		return nil, err
	}
	options.Folders = append(slices.Clone(options.Folders), snapshot)
	return &scanner{
		options: options, snapshot: snapshot, samples: readSamples(options.Game),
		strict: options.ClassList != nil, roster: &Roster{list: options.ClassList},
	}, nil
}

// newFolder returns an unused path in the snapshot.
func (s *scanner) newFolder() string {
	s.folders++
	return filepath.Join(s.snapshot, strconv.Itoa(s.folders))
}

func (s *scanner) scan(ctx context.Context, source string) error {
	info, err := os.Stat(source)
	switch {
	case err != nil:
		return fmt.Errorf("%w; name the folder that holds the bots", files.Explain(source, err))
	case info.IsDir():
		return s.scanFolder(ctx, source)
	case archive.MatchString(source) && info.Mode().IsRegular():
		return s.scanArchive(ctx, source)
	}
	return s.scanOne(ctx, source)
}

func (s *scanner) scanFolder(ctx context.Context, folder string) error {
	items, err := s.list(ctx, folder, nil)
	if err != nil {
		return err
	}
	if len(items) == 1 && items[0].refused == nil && holdsClass(items[0]) {
		return s.scan(ctx, items[0].tree.full(items[0].name))
	} else if isGameCopy(items) {
		return s.scanOne(ctx, folder)
	}
	root := s.newFolder()
	for _, item := range items {
		if err := ctx.Err(); err != nil {
			return err
		} else if item.refused != nil {
			continue
		}
		if err := item.tree.copyTo(root); err != nil {
			return err
		}
		item.tree.root, item.imports = root, nil
		item.readCode() // again, since the original may have changed
	}
	return s.addClass(ctx, items)
}

// scanArchive reads an archive of a class, or of one bot.
func (s *scanner) scanArchive(ctx context.Context, file string) error {
	s.strict = true
	root := s.newFolder()
	refused, err := unpackClass(ctx, file, root)
	if err != nil {
		return files.Explain(file, err)
	}
	items, err := s.list(ctx, root, refused)
	if err != nil {
		return err
	}
	owned := slices.ContainsFunc(findOrigins(items, s.options.ClassList), func(o origin) bool { return o.owner != "" })
	switch {
	case len(items) == 1 && items[0].refused == nil && archive.MatchString(items[0].name) && s.folders < maxNesting && !owned:
		return s.scan(ctx, items[0].tree.full(items[0].name))
	case !owned && (isGameCopy(items) || len(withBots(items)) <= 1 && (s.options.ClassList == nil || HoldsBot(root))):
		return s.scanOne(ctx, file)
	}
	return s.addClass(ctx, items)
}

// list returns the items of a folder, with those that an archive's unpacking refused, in order of name.
func (s *scanner) list(ctx context.Context, folder string, refused map[string]error) ([]*topLevelItem, error) {
	root, err := files.Resolve(folder)
	if err != nil {
		return nil, err
	}
	names, err := visibleNames(root)
	if err != nil {
		return nil, fmt.Errorf("%w; name the folder that holds the bots", files.Explain(folder, err))
	}
	var items []*topLevelItem
	for name, why := range refused {
		items = append(items, &topLevelItem{name: strings.TrimSuffix(name, "/"), tree: tree{paths: []string{name}}, refused: why})
	}
	for _, name := range names {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if item := s.listItem(root, name); item != nil {
			items = append(items, item)
		}
	}
	slices.SortFunc(items, func(a, b *topLevelItem) int { return strings.Compare(a.name, b.name) })
	return items, nil
}

// listItem returns a file or folder under root, or nil if it is excluded or holds only excluded folders.
func (s *scanner) listItem(root, name string) *topLevelItem {
	item := &topLevelItem{name: path.Base(name), tree: tree{root: root}}
	t := &item.tree
	within, own := root, name
	if info, err := os.Lstat(t.full(name)); err == nil && info.IsDir() {
		within, own = t.full(name), name+"/"
	}
	item.refused = t.add(name, within, s.options.Exclusions)
	if len(t.paths) == 0 && len(t.unread) > 0 {
		item.refused = errors.New(strings.TrimPrefix(t.unread[0], name+": "))
	}
	switch {
	case item.refused != nil:
		*t = tree{paths: []string{own}}
	case len(t.paths) == 0, t.hasExcluded && !slices.ContainsFunc(t.paths, func(p string) bool { return !isFolder(p) }):
		return nil
	default:
		item.readCode()
	}
	return item
}

// withBots returns the items that hold a bot, or may.
func withBots(items []*topLevelItem) []*topLevelItem {
	return slices.DeleteFunc(slices.Clone(items), func(t *topLevelItem) bool {
		isData := slices.ContainsFunc(items, func(other *topLevelItem) bool { return other.isPython() && other.refersTo(t) })
		mayHold := t.refused != nil || slices.ContainsFunc(t.tree.paths, archive.MatchString) || t.tree.isWeights(t.name)
		return !hasClass.MatchString(t.code) && findMains(t.tree.paths) == nil && (isData || !mayHold)
	})
}

// isGameCopy reports whether some items are those of an MLGame game's folder, with no bots outside ml.
func isGameCopy(items []*topLevelItem) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(items, func(t *topLevelItem) bool { return t.tree.paths[0] == name })
	}
	return has("config.py") && has("ml/") && !slices.ContainsFunc(items, func(t *topLevelItem) bool { return t.name != "ml" && hasClass.MatchString(t.code) })
}

// holdsClass reports whether the only item of a folder is to be read in its place: an archive, or a platform's unpacked download.
func holdsClass(item *topLevelItem) bool {
	if !item.isFolder() {
		return archive.MatchString(item.name) && parseMoodle(item.name).owner == "" && parseCanvas(item.name).owner == ""
	}
	var children []*topLevelItem
	for _, name := range item.tree.paths[1:] {
		if inner := strings.TrimPrefix(name, item.name+"/"); !strings.Contains(strings.TrimSuffix(inner, "/"), "/") {
			children = append(children, &topLevelItem{name: path.Base(inner), tree: tree{paths: []string{inner}}})
		}
	}
	owners := map[string]bool{}
	for _, o := range findOrigins(children, nil) {
		if o.owner != "" && (o.platform != classroom || findMains(item.tree.paths) == nil) {
			owners[o.key()] = true
		}
	}
	return len(owners) > 1
}

// addClass sorts the items of a class's folder, which lie in the snapshot, into hand-ins.
func (s *scanner) addClass(ctx context.Context, items []*topLevelItem) error {
	var handIns []*handIn
	var loose []*topLevelItem
	byOwner := map[string]*handIn{}
	for i, o := range findOrigins(items, s.options.ClassList) {
		item := items[i]
		isUnpacked := func(t *topLevelItem) bool {
			return t.isFolder() && t.name == archive.ReplaceAllString(item.name, "") && findMains(t.tree.paths) != nil
		}
		switch {
		case archive.MatchString(item.name) && !item.isFolder() && slices.ContainsFunc(items, isUnpacked) && !s.strict:
			s.roster.AddNote(item.name, "left out: the folder of the same name plays in its place")
			item.isUnpacked = true
			loose = append(loose, item)
		case o.owner != "":
			if byOwner[o.key()] == nil {
				byOwner[o.key()] = &handIn{label: o.owner, origin: o, names: o.names()}
				handIns = append(handIns, byOwner[o.key()])
			}
			byOwner[o.key()].parts = append(byOwner[o.key()].parts, part{item, o.file, o.isText})
		case item.refused != nil, item.isFolder() && findMains(item.tree.paths) != nil:
			handIns = append(handIns, plainHandIn(item))
		default:
			loose = append(loose, item)
		}
	}
	lone := len(handIns) == 0 && s.options.ClassList == nil && len(withBots(loose)) == 1 && strings.EqualFold(withBots(loose)[0].name, MainFile)
	for _, h := range handIns {
		if only := h.parts[0]; !s.strict && len(h.parts) == 1 && only.isPython() && only.refused == nil && !s.isSample(only.code) {
			loose = append(loose, only.topLevelItem) // it may share the top level's data
			continue
		}
		if err := s.addHandIn(ctx, h); err != nil {
			return err
		}
		for _, item := range loose {
			if h.origin.platform == classroom && h.entrant != nil && h.lacks(item) {
				h.refuse("its code uses %s, and the file of that name does not say whose it is; add the student's name to it, as in %q",
					item.name, item.stem()+" - "+h.label+path.Ext(item.name))
			}
		}
	}
	slices.SortFunc(loose, func(a, b *topLevelItem) int { return strings.Compare(a.name, b.name) })
	return s.addTopLevel(ctx, loose, lone)
}

// scanOne reads a path as one hand-in.
func (s *scanner) scanOne(ctx context.Context, source string) error {
	full, err := files.Resolve(source)
	if err != nil {
		return err
	}
	info, err := os.Stat(full)
	if err != nil {
		return files.Explain(source, err)
	}
	root, name := filepath.Dir(full), filepath.Base(full)
	original := tree{root: root}
	switch {
	case info.Mode().IsRegular() && (bots.IsPython(name) || original.isWeights(name)):
		return s.addFile(root, name)
	case info.Mode().Type() != fs.ModeDir && !archive.MatchString(name):
		return fmt.Errorf("%s: this is not a bot; name a folder, a zip, a .py file or a weights file", source)
	}
	s.strict = true
	s.options.Folders = slices.DeleteFunc(s.options.Folders, func(folder string) bool { return files.Same(folder, full) })
	item := s.listItem(root, name)
	if item == nil {
		return fmt.Errorf("%s: it has no %s", source, MainFile)
	} else if item.refused == nil {
		copied := s.newFolder()
		if err := item.tree.copyTo(copied); err != nil {
			return err
		}
		item.tree.root = copied
	}
	return s.addHandIn(ctx, plainHandIn(item))
}
