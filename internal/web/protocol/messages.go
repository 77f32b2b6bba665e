package protocol

import (
	"slices"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/web/catalog"
	"github.com/playfield/playfield/scene"
)

var messages = slices.Concat(menuMessages, resultMessages, []Message{
	Arcade{}, State{}, Asset{}, Cover{}, Stage{}, Frame{}, Timeline{}, BotOutput{}, Download{}, StockSound{},
	Reloaded{}, FileErrors{}, Notice{}, Failure{}, Heartbeat{}, Kept{},
	ScriptSource{}, TickInfo{}, ScriptOutput{}, BotScores{},
})

// Arcade describes the games on offer, in the page's language.
type Arcade struct {
	message
	Games []catalog.Game `json:"games"`
	// Presets are the command line's settings, and Seed is its seed or empty.
	Presets playfield.Values `json:"presets,omitempty"`
	Seed    string           `json:"seed"`
	// Bots names those of the command line, which take the last seats.
	Bots []string `json:"bots,omitempty"`
	// Fixed says that there is no front page.
	Fixed bool `json:"fixed"`
	// Projects says that the host runs the page's own projects.
	Projects bool `json:"projects,omitempty"`
	// BotGames are those that a project's bot may play.
	BotGames []BotGame `json:"botGames,omitempty"`
	// Rooms says that people on other devices can join a match.
	Rooms bool `json:"rooms,omitempty"`
	// Project is the ID of the one that is running. The page keeps its scores and settings apart.
	Project string `json:"project,omitempty"`
}

// Asset announces an image or a sound, whose bytes follow as a binary message.
type Asset struct {
	message
	Key string `json:"key"`
	// These turn an image upright: the page transposes it first, and then flips it.
	Transpose bool `json:"transpose,omitempty"`
	FlipX     bool `json:"flipX,omitempty"`
	FlipY     bool `json:"flipY,omitempty"`
}

// Cover is a game's picture for the front page.
type Cover struct {
	message
	Game  string       `json:"game"`
	Stage StageJSON    `json:"stage"`
	Frame *scene.Frame `json:"frame"`
}

// Stage is what the following frames are drawn on.
type Stage struct {
	message
	Stage StageJSON `json:"stage"`
}

// StageJSON is an encoded scene.Stage whose file paths are the keys of earlier Assets.
type StageJSON []byte

// MarshalJSON implements json.Marshaler.
func (s StageJSON) MarshalJSON() ([]byte, error) { return s, nil }

// Frame is one picture, with the sounds since the last one. The page answers with an Ack.
type Frame struct {
	message
	Frame *scene.Frame `json:"frame"`
}

// Timeline says where the viewer or the studio stands.
type Timeline struct {
	message
	Position int `json:"position"`
	Frames   int `json:"frames"`
	First    int `json:"first"` // the game's tick at position 0
}

// BotOutput is what the bots have printed, and what has become of them.
type BotOutput struct {
	message
	Lines []Text `json:"lines"`
	// Replace says that these are all the lines of the match, not only the new ones.
	Replace bool `json:"replace"`
}

// Download is a file for the page to save.
type Download struct {
	message
	Name string `json:"name"`
	Text string `json:"text"`
}

// Kept is a value that the game wants one of its preferences to have from the next match on.
type Kept struct {
	message
	Setting string `json:"setting"`
	Value   string `json:"value"`
}

// Reloaded says that the file of a setting has been saved with a new value.
type Reloaded struct {
	message
	Setting string `json:"setting"`
	Value   string `json:"value"`
	File    string `json:"file"`
}

// FileErrors lists why saved files cannot be used. It replaces the previous list.
type FileErrors struct {
	message
	Errors []string `json:"errors,omitempty"`
}

// Notice reports something that went well.
type Notice struct {
	message
	Text Text `json:"text"`
}

// Failure says why a request was refused, or what went wrong.
type Failure struct {
	message
	Text Text `json:"text"`
}

// Heartbeat shows that a quiet connection is alive.
type Heartbeat struct{ message }
