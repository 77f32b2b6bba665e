package results

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/bracket"
	"github.com/playfield/playfield/internal/contest/report"
)

// catalog knows the matches of a folder of results by the names that pages have for them:
// a recording's path, and in the public folder, one with no real name in it.
type catalog struct {
	out string

	mu         sync.Mutex
	matches    map[string]contest.Listed
	publicName map[string]string // by recording
	pseudonyms map[string]string
	readAt     time.Time
}

// refresh reads the folder again, as a contest may have run there since.
func (c *catalog) refresh() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.read()
}

func (c *catalog) read() error {
	started := time.Now()
	all, err := contest.ListMatches(c.out)
	if err != nil {
		return err
	}
	if c.pseudonyms, err = report.Pseudonyms(c.out); err != nil {
		return err
	}
	c.matches, c.publicName, c.readAt = map[string]contest.Listed{}, map[string]string{}, started
	slices.SortFunc(all, func(a, b contest.Listed) int { return strings.Compare(a.Recording, b.Recording) })
	for _, listed := range all {
		if !within(listed.Recording, publicFolder) {
			c.matches[listed.Recording] = listed
		}
		if public, ok := c.underPseudonyms(listed); ok {
			name := path.Join(publicFolder, public.Folder, strconv.FormatUint(public.Seed, 10), path.Join(public.Players...))
			for c.matches[name].Recording != "" { // it differs only in its reference
				name += "+"
			}
			c.matches[name], c.publicName[listed.Recording] = public, name
		}
	}
	return nil
}

func (c *catalog) underPseudonyms(listed contest.Listed) (_ contest.Listed, ok bool) {
	var names []string
	for _, name := range listed.Players {
		if strings.HasPrefix(name, "reference/") { // its file may be named after a student
			name = "reference"
		} else {
			name = c.pseudonyms[name]
		}
		if name == "" {
			return contest.Listed{}, false
		}
		names = append(names, name)
	}
	listed.Players = names
	return listed, true
}

// find returns a match. For one that it does not know, it first reads the folder again.
func (c *catalog) find(name string) (contest.Listed, error) {
	askedAt := time.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.matches[name]; !known && !c.readAt.After(askedAt) { // requests that waited together share a reading
		if err := c.read(); err != nil {
			return contest.Listed{}, err
		}
	}
	if listed, known := c.matches[name]; known {
		return listed, nil
	}
	return contest.Listed{}, errNotListed
}

// public returns the matches that have names in the public folder.
func (c *catalog) public() (map[string]contest.Listed, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	err := c.read()
	matches := maps.Clone(c.matches)
	maps.DeleteFunc(matches, func(name string, _ contest.Listed) bool { return !within(name, publicFolder) })
	return matches, err
}

// pseudonymise gives a bracket the names that the public folder has for its bots and matches.
func (c *catalog) pseudonymise(b *bracket.Bracket) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.read(); err != nil {
		return err
	}
	for _, round := range b.Rounds {
		for _, tie := range round {
			for i, bot := range tie.Bots {
				tie.Bots[i].Name = c.pseudonyms[bot.Name]
				if tie.Bots[i].Name == "" {
					return fmt.Errorf("%s has no pseudonym; run the contest again with --pseudonyms", bot.Name)
				}
			}
			for _, leg := range tie.Legs {
				for i, match := range leg {
					leg[i].Recording = strings.TrimPrefix(c.publicName[match.Recording], publicFolder+"/")
				}
			}
		}
	}
	return nil
}
