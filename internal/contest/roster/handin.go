package roster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
)

const (
	noWeights = "it is a weights file, which cannot play this game"
	noHandIn  = "no hand-in was found"
)

// handIn is what one student handed in. Once it has been read, it has an entrant or a problem.
type handIn struct {
	label  string   // what says whose it is
	names  []string // for its student if there is no row, in order of preference
	origin origin
	parts  []part

	tree tree   // its files as the student had them
	base string // the folder of the tree that holds them all

	entrant  *Entrant
	problem  string
	warnings []string
}

// part is one of the top-level items of a hand-in.
type part struct {
	*topLevelItem
	file   string // its name in the hand-in; empty for a folder whose content is the hand-in's
	isText bool
}

// plainHandIn returns the hand-in of an item that no platform named.
func plainHandIn(item *topLevelItem) *handIn {
	if item.isFolder() {
		return &handIn{label: item.name, names: []string{item.name}, parts: []part{{topLevelItem: item}}}
	}
	stem := archive.ReplaceAllString(item.name, "")
	if stem == item.name {
		return &handIn{label: item.stem(), names: []string{item.name}, parts: []part{{item, item.name, false}}}
	}
	return &handIn{label: stem, names: []string{stem, item.name}, parts: []part{{item, item.name, false}}}
}

func (h *handIn) warn(format string, args ...any) {
	h.warnings = append(h.warnings, fmt.Sprintf(format, args...))
}

func (h *handIn) refuse(format string, args ...any) {
	h.entrant, h.problem = nil, fmt.Sprintf(format, args...)
}

// lacks reports whether the hand-in's code refers to an item, and has no file of that name.
func (h *handIn) lacks(item *topLevelItem) bool {
	return slices.ContainsFunc(h.parts, func(p part) bool { return p.refersTo(item) }) && !slices.Contains(h.tree.paths, path.Join(h.base, item.name))
}

// show lists some paths of the tree as the student knows them.
func (h *handIn) show(paths ...string) string {
	const most = 8
	var shown []string
	for _, name := range paths[:min(len(paths), most)] {
		shown = append(shown, strings.TrimPrefix(name, h.base+"/"))
	}
	if len(paths) > most {
		shown = append(shown, fmt.Sprintf("%d more", len(paths)-most))
	}
	if len(shown) < 2 {
		return strings.Join(shown, "")
	}
	return strings.Join(shown[:len(shown)-1], ", ") + " and " + shown[len(shown)-1]
}

// filter returns the files of the tree that pass a test.
func (h *handIn) filter(keep func(name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(h.tree.paths), func(name string) bool { return isFolder(name) || !keep(name) })
}

// addHandIn finds the bot of a hand-in whose parts lie in the snapshot. It only ever adds files there.
func (s *scanner) addHandIn(ctx context.Context, h *handIn) error {
	s.handIns = append(s.handIns, h)
	if h.origin.isLate {
		h.warn("handed in late")
	}
	err := s.readHandIn(ctx, h)
	if refusal, ok := errors.AsType[refusalError](err); ok {
		h.refuse("%v", refusal)
		return nil
	} else if errors.Is(err, syscall.ENAMETOOLONG) { // each archive's paths are checked, but nested ones add up
		h.refuse("a name in it is too long; shorten the names of its archives and folders")
		return nil
	}
	return err
}

func (s *scanner) readHandIn(ctx context.Context, h *handIn) error {
	h.parts = slices.DeleteFunc(h.parts, func(p part) bool { return p.isText })
	if len(h.parts) == 0 {
		return refusalError("it is an online text or a link, with no file")
	}
	var received []string
	for _, p := range h.parts {
		if p.refused != nil {
			return refusalError(p.refused.Error())
		}
		received = append(received, p.tree.paths...)
		for _, why := range p.tree.unread[:min(len(p.tree.unread), 5)] {
			h.warn("not copied: %s", strings.TrimPrefix(why, p.name+"/"))
		}
	}
	digest, err := Digest(h.parts[0].tree.root, received)
	if err != nil {
		return err
	}
	if err := s.assemble(h); err != nil {
		return err
	}
	strict := s.strict || h.origin.owner != "" || findMains(received) == nil
	if err := s.unpackWithin(ctx, h); err != nil {
		return err
	}
	file, err := s.chooseBot(h, strict)
	if err != nil {
		return err
	}
	if strict && bots.IsPython(file) {
		if err := h.restoreNames(file); err != nil {
			return err
		}
	}
	if !slices.Equal(h.tree.paths, received) || !slices.Equal(findMains(received), []string{file}) {
		// The files alone stand for their shallowest MainFile, played as it lies.
		sum := sha256.Sum256([]byte(digest + file))
		digest = fmt.Sprintf("%x", sum[:8])
	}
	dir := path.Dir(file)
	if dir != h.base && strings.EqualFold(path.Base(dir), "ml") { // in a copy of a game, MLGame is run from the folder above "ml"
		dir = path.Dir(dir)
	}
	if !s.strict && h.origin.owner != "" {
		h.names = h.entryName(file)
	}
	h.entrant = &Entrant{Digest: digest, Weights: !bots.IsPython(file), tree: h.tree, file: file, dir: dir}
	return nil
}

// entryName returns the names of the top-level file or folder that a file of the tree came from.
func (h *handIn) entryName(file string) []string {
	from := h.parts[0]
	for _, p := range h.parts {
		if path.Join(h.base, p.file) == file {
			from = p
		}
	}
	if from.isFolder() {
		return []string{from.name}
	}
	return []string{from.stem(), from.name}
}

// assemble makes the hand-in's tree from its parts, without the platform's prefixes.
func (s *scanner) assemble(h *handIn) error {
	if only := h.parts[0]; len(h.parts) == 1 && only.isFolder() {
		h.tree, h.base = only.tree, only.name
		h.tree.paths = slices.Clone(h.tree.paths)
		return nil
	}
	h.base = "bot"
	h.tree = tree{root: s.newFolder(), paths: []string{"bot/"}}
	if err := os.MkdirAll(h.tree.full(h.base), 0o777); err != nil {
		return err
	}
	for _, p := range h.parts {
		if ignored(p.file) {
			continue
		}
		h.tree.size += p.tree.size
		if len(h.tree.paths)+len(p.tree.paths) > maxFiles || h.tree.size > MaxBytes {
			return refusalError(errTooLarge.Error())
		}
		for _, name := range p.tree.paths {
			target := path.Join(h.base, p.file, strings.TrimPrefix(name, p.name))
			var err error
			switch {
			case target == h.base && isFolder(name):
			case files.Exists(h.tree.full(target)):
				err = refusef("it has two files named %s; keep one", h.show(target))
			case isFolder(name):
				h.tree.paths = append(h.tree.paths, target+"/")
				err = os.Mkdir(h.tree.full(target), 0o777)
			default:
				h.tree.paths = append(h.tree.paths, target)
				err = p.tree.copyFile(name, h.tree.full(target))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// unpackWithin replaces the hand-in's archives with folders, until it has a MainFile. An
// archive that a bot's code names is its data, and stays.
func (s *scanner) unpackWithin(ctx context.Context, h *handIn) error {
	left := budget{maxFiles - len(h.tree.paths), MaxBytes - h.tree.size}
	for depth := 0; ; depth++ {
		candidates, _ := s.candidates(h)
		code := ""
		for _, name := range candidates {
			code += h.tree.code(name)
		}
		archives := h.filter(func(name string) bool {
			stem := archive.ReplaceAllString(path.Base(name), "")
			return archive.MatchString(name) && !strings.Contains(code, path.Base(name)) && !strings.Contains(code, stem+`"`) && !strings.Contains(code, stem+"'")
		})
		switch {
		case len(archives) == 0:
			return nil
		case slices.ContainsFunc(candidates, isMain):
			h.warn("not unpacked: %s", h.show(archives...))
			return nil
		case depth == maxNesting:
			return refusef("it has archives more than %d deep", maxNesting)
		}
		for _, name := range archives {
			target := archive.ReplaceAllString(name, "")
			for isFolder(target) || files.Exists(h.tree.full(target)) {
				target += "_"
			}
			err := unpack(ctx, h.tree.full(name), h.tree.full(target), &left)
			if refusal, ok := errors.AsType[refusalError](err); ok {
				return refusef("%s: %v", h.show(name), refusal)
			} else if err != nil {
				return err
			}
			h.tree.paths = slices.DeleteFunc(h.tree.paths, func(p string) bool { return p == name })
			if err := h.tree.add(target, h.tree.full(target), Exclusions{}); err != nil {
				return refusalError(err.Error())
			}
		}
	}
}
