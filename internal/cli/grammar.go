package cli

import "github.com/alecthomas/kong"

// Grammar returns every command, argument and flag, hidden ones included. The
// compatibility tests compare it with each release's.
func (a *App) Grammar() *kong.Node { return a.parser().Model.Node }
