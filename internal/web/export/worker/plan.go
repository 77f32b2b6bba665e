// Package worker is a static site's host: one session, in a browser's Worker.
// internal/web/export/web/worker.js starts it.
package worker

import (
	"encoding/json"

	"github.com/playfield/playfield"
)

// Plan is what export was asked for. A site holds it as plan.json.
type Plan struct {
	Game     string           `json:"game,omitempty"`    // if set, the only one on offer
	Script   json.RawMessage  `json:"script,omitempty"`  // in place of Game: a source.Source
	Studio   bool             `json:"studio,omitempty"`  // in place of Game: the page opens on a project of its own
	Project  *Project         `json:"project,omitempty"` // in place of Game, in a site that the studio made
	Settings playfield.Values `json:"settings,omitempty"`
	Bots     []Bot            `json:"bots,omitempty"`
	Seed     *uint64          `json:"seed,omitempty,string"`
}

// Project is a game's folder.
type Project struct {
	Name  string            `json:"name"`
	Main  string            `json:"main"`
	Files map[string][]byte `json:"files"`
}
