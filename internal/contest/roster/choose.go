package roster

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
)

// maxDepth is how many folders may lie above the MainFile that findMains takes, the student's own included.
const maxDepth = 4

var (
	definesClass = regexp.MustCompile(`(?m)^\s*(class\s+MLPlay\b|MLPlay\s*=)`)
	readsKeys    = regexp.MustCompile(`\bpygame\.(K_|key\b)`)
	plays        = regexp.MustCompile(`\bdef\s+update\b`)
)

func isMain(name string) bool { return !isFolder(name) && strings.EqualFold(path.Base(name), MainFile) }

// findMains returns the files named MainFile that are nearest to the root.
func findMains(paths []string) (mains []string) {
	for depth := 1; depth <= maxDepth && mains == nil; depth++ {
		for _, name := range paths {
			if strings.Count(name, "/") == depth && isMain(name) {
				mains = append(mains, name)
			}
		}
	}
	return mains
}

// essence is a file's code without what an editor changes in saving it.
func essence(code string) string { return strings.Join(strings.Fields(code), " ") }

// readSamples returns the bots in a game's ml folder, by their essence.
func readSamples(game string) map[string]bool {
	samples := map[string]bool{}
	if game == "" {
		return samples
	}
	t := tree{root: game}
	for _, item := range shallowItems(game, "ml") {
		if name := item.tree.paths[0]; item.isPython() && files.RefuseSpecial(t.full(name)) == nil {
			code := t.code(name)
			samples[essence(code)] = hasClass.MatchString(code)
		}
	}
	return samples
}

func (s *scanner) isSample(code string) bool { return s.samples[essence(code)] }

// candidates returns the files that may be the student's bot, and those that came with the game.
// A copy of another version of the game has other samples, of which the one for the keyboard is still plain to see.
func (s *scanner) candidates(h *handIn) (own, samples []string) {
	for _, name := range h.filter(bots.IsPython) {
		code := h.tree.code(name)
		switch {
		case s.isSample(code), strings.Contains(path.Base(name), "manual") && readsKeys.MatchString(code):
			samples = append(samples, name)
		case isMain(name), hasClass.MatchString(code):
			own = append(own, name)
		}
	}
	return own, samples
}

// chooseBot returns the file of a hand-in that is its bot, or a refusal. Unless it is
// strict, the shallowest MainFile settles a doubt, which becomes a warning.
func (s *scanner) chooseBot(h *handIn, strict bool) (string, error) {
	own, samples := s.candidates(h)
	if mains := findMains(h.tree.paths); !strict && len(mains) == 1 && (slices.Contains(own, mains[0]) || len(own) == 0) {
		if len(own) == 0 {
			h.warn("%s is an unchanged copy of one of the game's sample bots", h.show(mains[0]))
		}
		h.warnOfOthers(mains[0], own)
		return mains[0], nil
	}
	if holdsSeveralStudents(h.tree.paths) {
		return "", refusalError("it holds the hand-ins of several students; name it as the bots of a contest")
	} else if len(own) == 0 {
		return s.chooseWeights(h, samples)
	}
	best := h.narrow(own)
	if len(best) == 2 {
		return "", refusef("it has both %s; keep one", h.show(best...))
	} else if len(best) > 2 {
		return "", refusef("its bot may be any of %s; keep one, or name it %s", h.show(best...), MainFile)
	}
	h.warnOfOthers(best[0], own)
	if len(samples) > 0 && !isMain(best[0]) {
		h.warn("%s plays, since the other bots in it came with the game", h.show(best[0]))
	}
	return best[0], nil
}

// narrow returns the candidates that the others do not outrank.
func (h *handIn) narrow(candidates []string) []string {
	prefer := func(test func(string) bool) {
		if kept := slices.DeleteFunc(slices.Clone(candidates), func(name string) bool { return !test(name) }); len(kept) > 0 {
			candidates = kept
		}
	}
	isNumberedMain := func(name string) bool { return isMain(copyNumber.ReplaceAllString(name, "$1")) }
	prefer(isNumberedMain)
	if slices.ContainsFunc(candidates, isNumberedMain) { // one in a subfolder of another's folder is an old version, or a sample
		prefer(func(name string) bool {
			return !slices.ContainsFunc(candidates, func(above string) bool { return strings.HasPrefix(path.Dir(name), path.Dir(above)+"/") })
		})
	} else {
		prefer(func(name string) bool { return definesClass.MatchString(h.tree.code(name)) })
	}
	if !slices.ContainsFunc(candidates, func(name string) bool { return path.Dir(name) != path.Dir(candidates[0]) }) && h.areSame(candidates) {
		prefer(isMain)
		return candidates[:1]
	}
	return candidates
}

func (h *handIn) warnOfOthers(chosen string, candidates []string) {
	others := slices.DeleteFunc(slices.Clone(candidates), func(name string) bool {
		return h.areSame([]string{name, chosen}) || !isMain(name) && !definesClass.MatchString(h.tree.code(name))
	})
	if len(others) > 0 {
		h.warn("%s plays, and not %s", h.show(chosen), h.show(others...))
	}
}

// chooseWeights returns the weights file of a hand-in that has no Python bot, or else says what the hand-in has.
func (s *scanner) chooseWeights(h *handIn, samples []string) (string, error) {
	python := h.filter(func(name string) bool { return bots.IsPython(name) && !slices.Contains(samples, name) })
	weights := h.filter(func(name string) bool {
		return h.tree.isWeights(name) && !slices.ContainsFunc(python, func(user string) bool {
			code := h.tree.code(user)
			return plays.MatchString(code) && strings.Contains(code, path.Base(name))
		})
	})
	other := h.filter(otherCode.MatchString)
	switch {
	case len(weights) > 0 && !slices.ContainsFunc(weights, func(name string) bool { return s.options.takes(&h.tree, name) }):
		return "", refusalError(noWeights)
	case len(weights) > 1:
		return "", refusef("its bot may be any of %s; keep one", h.show(weights...))
	case len(weights) == 1:
		return weights[0], nil
	case len(samples) > 0:
		return "", refusef("it has no bot but the game's own %s", h.show(samples...))
	case len(python) > 0:
		return "", refusef("it has no %s, and no class MLPlay in %s", MainFile, h.show(python...))
	case len(other) > 0:
		return "", refusef("a contest takes only Python bots, as .py files, and it has %s", h.show(other...))
	}
	return "", refusef("it has no %s", MainFile)
}

// holdsSeveralStudents reports whether some paths have the names that Moodle or Canvas gives to different students' code.
func holdsSeveralStudents(paths []string) bool {
	owners := map[string]bool{}
	for _, name := range paths {
		o := parseMoodle(path.Base(name))
		if o.owner == "" && (bots.IsPython(name) || archive.MatchString(name)) {
			o = parseCanvas(path.Base(name))
		}
		if o.owner != "" {
			owners[o.owner] = true
		}
	}
	return len(owners) > 1
}
