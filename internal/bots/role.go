package bots

import (
	"regexp"

	"github.com/playfield/playfield/internal/files"
)

// Role is what a Python file is meant to be, as far as its text tells.
type Role int

// The roles.
const (
	// RoleUnknown is that of a plain program, or of a file that cannot be read.
	RoleUnknown Role = iota
	RoleBot
	RoleGame
	// RoleMaybeBot is that of a file with no mark of a game, whose import * may bring in a bot's class.
	RoleMaybeBot
)

// The marks of each role, in the order in which they count.
var roleMarks = []struct {
	pattern *regexp.Regexp
	role    Role
}{
	{regexp.MustCompile(`(?m)^[^#"'\n]*\bMLPlay\b`), RoleBot},
	{regexp.MustCompile(`(?m)^(import|from)[ \t][^#\n]*\bpgz(run|ero)\b|^def[ \t]+(draw|setup|on_(key|mouse|click)\w*)[ \t]*\(|^def[ \t]+update[ \t]*\([ \t]*(dt\b|\))`), RoleGame},
	{regexp.MustCompile(`(?mi)^[^#"'\n]*\b(ml_?play|ml_loop|scene_info)\b|^[ \t]+def[ \t]+update[ \t]*\([ \t]*self[ \t]*,[^,)\n]+,[ \t]*keyboard`), RoleBot},
	{regexp.MustCompile(`(?m)^from[ \t]+\S+[ \t]+import[ \t]*\*`), RoleMaybeBot},
}

// RoleOf tells a bot from a script game.
func RoleOf(path string) Role {
	if !IsPython(path) || files.RefuseSpecial(path) != nil {
		return RoleUnknown
	}
	text, err := files.ReadText(path, maxPythonSize)
	if err != nil { // it may be in an encoding that only Python knows
		data, _ := files.Read(path, maxPythonSize)
		text = string(data)
	}
	for _, mark := range roleMarks {
		if mark.pattern.MatchString(text) {
			return mark.role
		}
	}
	return RoleUnknown
}
