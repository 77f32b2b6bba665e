package protocol

import "github.com/playfield/playfield"

// These requests run a project that the page keeps in the browser's storage. The host
// holds its files in memory, and never writes them anywhere.

// ProjectRequest is a Request that concerns the page's project, whatever is on the screen.
type ProjectRequest interface {
	Request
	isProjectRequest()
}

type projectRequest struct{ request }

func (projectRequest) isProjectRequest() {}

// PutFile gives the host a file that is new or has changed. It takes effect with the next RunProject.
type PutFile struct {
	projectRequest
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// RunProject starts a project. For the one that is running, it is a save.
type RunProject struct {
	projectRequest
	ID   string `json:"id"`
	Main string `json:"main"`
	// Files names all of its files. The host forgets any others.
	Files []string `json:"files"`
	// Bot, if set, says that Main is a bot, and what it plays.
	Bot *BotSetup `json:"bot,omitempty"`
	// Stored is as in Hello.
	Stored playfield.Values `json:"stored,omitempty"`
}

// BotSetup is the game that a project's bot plays.
type BotSetup struct {
	// Game is the name of one of the host's games, or of a script among the project's files.
	Game     string           `json:"game"`
	Settings playfield.Values `json:"settings,omitempty"`
}

// CloseProject goes back to the front page.
type CloseProject struct{ projectRequest }
