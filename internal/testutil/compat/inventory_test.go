package compat_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// inventory describes an interface as named items, each with a list of properties. An
// item's name is that of its parent and one more word, as in "playfield run --seed".
//
// Most properties are promises, such as "default=1", which a later version must keep. Those
// that begin with "!" are restrictions, which it may lift but not add.
type inventory map[string][]string

const (
	required    = "!required"
	onlyChoices = "!choices" // the value must be one of the item's choices
	excludes    = "!with="   // followed by a sibling that cannot be used with the item
	choice      = "choice="
)

func (inv inventory) add(name string, properties ...string) {
	inv[name] = append(inv[name], properties...)
}

// format returns a line for each item, with a tab before each property.
func (inv inventory) format() []byte {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(inv)) {
		text = fmt.Appendln(text, strings.Join(append([]string{name}, inv[name]...), "\t"))
	}
	return text
}

func parseInventory(text []byte) inventory {
	inv := inventory{}
	for line := range strings.Lines(string(text)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		inv.add(fields[0], fields[1:]...)
	}
	return inv
}

func (inv inventory) has(name string) bool {
	_, found := inv[name]
	return found
}

func parentOf(name string) string { return name[:max(strings.LastIndex(name, " "), 0)] }

// incompatibilities returns the changes from old to now that could break a user, sorted.
func incompatibilities(old, now inventory) (changes []string) {
	for name, before := range old {
		after, kept := now[name]
		if !kept {
			changes = append(changes, name+": removed")
			continue
		}
		for _, property := range before {
			lifted := strings.HasPrefix(property, "!") || strings.HasPrefix(property, choice) && !slices.Contains(after, onlyChoices)
			if !lifted && !slices.Contains(after, property) {
				changes = append(changes, fmt.Sprintf("%s: lost %s, and now has %v", name, property, after))
			}
		}
		for _, property := range after {
			sibling, exclusive := strings.CutPrefix(property, excludes)
			harmless := !strings.HasPrefix(property, "!") || exclusive && !old.has(parentOf(name)+" "+sibling)
			if !harmless && !slices.Contains(before, property) {
				changes = append(changes, fmt.Sprintf("%s: has the new restriction %s", name, property))
			}
		}
	}
	for name, properties := range now {
		if !old.has(name) && old.has(parentOf(name)) && slices.Contains(properties, required) {
			changes = append(changes, name+": added as required")
		}
	}
	slices.Sort(changes)
	return changes
}

func checkInventory(t *testing.T, file string, now inventory) {
	t.Helper()
	checkReleases(t, file, now.format, func(baseline []byte) []string { return incompatibilities(parseInventory(baseline), now) })
}

// expectChange checks that some change contains want, or that there is none if want is empty.
func expectChange(t *testing.T, edit string, changes []string, want string) {
	t.Helper()
	if want == "" && len(changes) > 0 {
		t.Errorf("%s is compatible, but got %q", edit, changes)
	}
	if !strings.Contains(strings.Join(changes, "\n"), want) {
		t.Errorf("%s: got %q, want %q", edit, changes, want)
	}
}
