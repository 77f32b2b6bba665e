package cli

import (
	"embed"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/playfield/playfield/internal/textfmt"
)

// Each script runs this command again at every Tab, with the line up to the cursor in
// PLAYFIELD_COMPLETE. The answer's first line is the part of the last word that stays.
// Each further line is a candidate's kind, text and help, with tabs between them.
//
//go:embed shells
var shellScripts embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish,powershell" help:"bash, zsh, fish or powershell."`
	Line  string `hidden:"" env:"PLAYFIELD_COMPLETE"`
}

func (*completionCommand) examples(sample) []example {
	return []example{
		{"completion bash >> ~/.bashrc", "Set it up for bash, once."},
		{"completion zsh >> ~/.zshrc", "Set it up for zsh, once."},
		{"completion fish | source", "Add this line to ~/.config/fish/config.fish."},
		{"completion powershell | Out-String | Invoke-Expression", "Add this line to the file that $PROFILE names."},
	}
}

// plainProgram matches the names that need no quoting in any of the shells.
var plainProgram = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.+-]*$`)

func (c *completionCommand) Run(app *App) error {
	if c.Line != "" {
		prefix, candidates := app.complete(splitLine(c.Line, c.Shell)[1:])
		fmt.Fprintln(app.Stdout, textfmt.Printable(prefix))
		for _, found := range candidates {
			fmt.Fprintf(app.Stdout, "%s\t%s\t%s\n", found.kind, found.text, textfmt.Printable(found.help))
		}
		return nil
	}
	if !plainProgram.MatchString(app.Name) {
		return fmt.Errorf("a shell cannot complete a program named %s; rename it with only letters, digits and dashes", textfmt.Quote(app.Name))
	}
	script, err := shellScripts.ReadFile("shells/" + strings.Replace("complete."+c.Shell, "powershell", "ps1", 1))
	if err == nil {
		_, err = fmt.Fprint(app.Stdout, strings.ReplaceAll(string(script), "PROGRAM", app.Name))
	}
	return err
}

// splitLine returns the words of an unfinished line, without their quotes. The last is
// the one being typed, and may be empty.
func splitLine(line, shell string) (words []string) {
	escape := '\\'
	if shell == "powershell" {
		escape = '`'
	}
	var word []rune
	var quote rune
	inWord, escaped := false, false
	for _, r := range line {
		switch {
		case escaped:
			word = append(word, r)
			escaped = false
		case r == escape && quote != '\'':
			escaped = true
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote == 0 && unicode.IsSpace(r):
			if inWord {
				words = append(words, string(word))
			}
			word = nil
			inWord = false
			continue
		default:
			word = append(word, r)
		}
		inWord = true
	}
	return append(words, string(word))
}
