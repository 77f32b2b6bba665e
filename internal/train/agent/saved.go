package agent

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/flat"
)

func (s *Space) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

// someOf lists the first few names.
func someOf(names []string) string {
	const shown = 8
	list := fmt.Sprintf("%q", names[0])
	for _, name := range names[1:min(len(names), shown)] {
		list += fmt.Sprintf(", %q", name)
	}
	if len(names) > shown {
		list += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return list
}

// savedSet checks a list of saved names, and returns the keys that they have.
func savedSet(kind string, names []string, key func(string) string) (map[string]bool, error) {
	if len(names) == 0 {
		return nil, fmt.Errorf("the list of saved %s names is empty", kind)
	}
	set := map[string]bool{}
	for _, name := range names {
		if set[key(name)] {
			return nil, fmt.Errorf("the saved %s names have %q twice", kind, name)
		}
		set[key(name)] = true
	}
	return set, nil
}

// useSavedActions replaces the key actions by those that ActionNames lists.
func (s *Space) useSavedActions(spec *playfield.Spec) error {
	keysOf := func(name string) string { return strings.Join(slices.Sorted(strings.SplitSeq(name, "+")), "+") }
	saved, err := savedSet("action", s.ActionNames, keysOf)
	if err != nil {
		return err
	}
	offered := map[string]discreteAction{}
	var lost, gained []string
	for _, a := range s.keys {
		offered[keysOf(a.name)] = a
		if !saved[keysOf(a.name)] {
			gained = append(gained, a.name)
		}
	}
	s.keys = nil
	for _, name := range s.ActionNames {
		a, ok := offered[keysOf(name)]
		if !ok {
			lost = append(lost, name)
		}
		a.name = name
		s.keys = append(s.keys, a)
	}
	return s.report(spec, "action", lost, gained)
}

// checkSavedNames compares ObservationNames with a survey. Random play does not reach every
// state, so an item of a list stands for all of them, and what lies inside a value that stayed
// empty gets the benefit of the doubt.
func (s *Space) checkSavedNames(spec *playfield.Spec, seen *survey) error {
	saved, err := savedSet("observation", s.ObservationNames, func(name string) string { return name })
	if err != nil {
		return err
	}
	lists, empty, patterns := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, path := range slices.SortedFunc(maps.Keys(seen.lists), compareNames) { // the outer ones first
		pattern := anyItem(path, lists)
		lists[pattern], empty[pattern+".*"] = true, true
	}
	for path := range seen.nulls {
		empty[anyItem(path, lists)] = true
	}
	var lost, gained, unseen []string
	for _, name := range seen.names {
		pattern := anyItem(name, lists)
		patterns[pattern] = true
		for path := range prefixes(pattern) {
			delete(empty, path)
		}
		if !saved[name] {
			gained = append(gained, name)
		}
	}
	for _, name := range s.ObservationNames {
		switch pattern := anyItem(name, lists); {
		case patterns[pattern]:
		case slices.ContainsFunc(slices.Collect(prefixes(pattern)), func(path string) bool { return empty[path] }):
			unseen = append(unseen, name)
		default:
			lost = append(lost, name)
		}
	}
	if len(unseen) > 0 {
		s.warn("%s stayed empty in random play where the saved observation names have %s, so those could not be checked", spec.Name, someOf(unseen))
	}
	slices.SortFunc(gained, compareNames)
	return s.report(spec, "observation", lost, gained)
}

// anyItem returns a name's pattern, which has a star for each number of an item in a list.
// The lists are given by their own patterns.
func anyItem(name string, lists map[string]bool) string {
	parts := strings.Split(name, ".")
	for i, part := range parts {
		if _, ok := flat.ItemNumber(part); ok && lists[strings.Join(parts[:i], ".")] {
			parts[i] = "*"
		}
	}
	return strings.Join(parts, ".")
}

// prefixes yields the paths that lead to a name, and then the name.
func prefixes(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, c := range name + "." {
			if c == '.' && !yield(name[:i]) {
				return
			}
		}
	}
}

func (s *Space) report(spec *playfield.Spec, kind string, lost, gained []string) error {
	switch {
	case len(lost) > 0 && len(gained) > 0:
		return fmt.Errorf("%s no longer has %s of the saved %s names; it has gained %s", spec.Name, someOf(lost), kind, someOf(gained))
	case len(lost) > 0:
		return fmt.Errorf("%s no longer has %s of the saved %s names", spec.Name, someOf(lost), kind)
	case len(gained) > 0:
		s.warn("%s has gained %s, which the saved %s names leave out", spec.Name, someOf(gained), kind)
	}
	return nil
}
