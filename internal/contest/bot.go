package contest

import (
	"crypto/sha256"
	"fmt"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/contest/roster"
)

// Bot is one that plays in a contest: a student's, or a reference.
type Bot struct {
	Name      string
	Reference bool
	Entrant   *roster.Entrant // nil for a bot that is built into the game

	slug    string // its name in paths
	digest  string
	builtIn string
}

func botsOf(entrants []*roster.Entrant) (all []*Bot) {
	for _, e := range entrants {
		all = append(all, &Bot{Name: e.Name, Entrant: e, slug: e.Slug, digest: e.Digest})
	}
	return all
}

// NewReference returns a reference bot. With no entrant, it is the game's own bot of that name.
func NewReference(name string, entrant *roster.Entrant) *Bot {
	sum := sha256.Sum256([]byte(name))
	// A hand-in is named after a file, so its name has no slash.
	b := &Bot{Name: "reference/" + name, Reference: true, Entrant: entrant, slug: fmt.Sprintf("reference+%x", sum[:6])}
	if entrant == nil {
		b.builtIn, b.digest = name, "built in"
	} else {
		b.digest = entrant.Digest
	}
	return b
}

// copyTo copies the bot's files into a new folder, and returns it ready to run there,
// with its working directory.
func (b *Bot) copyTo(folder string, spec *playfield.Spec) (bot bots.Bot, dir string, err error) {
	if b.Entrant == nil {
		return bots.Bot{Name: b.builtIn}, "", nil
	}
	file, dir, err := b.Entrant.CopyTo(folder)
	if err != nil {
		return bot, "", err
	}
	if b.Entrant.Weights {
		return bots.WeightsOrForfeit(spec, b.Name, file), dir, nil
	}
	return bots.Bot{Kind: bots.Python, Name: b.Name, File: file}, dir, nil
}
