package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/textfmt"
)

// candidate is one way to finish a word.
type candidate struct{ kind, text, help string }

// The kinds of candidate. A shell puts no space after a stem or a folder.
const wholeKind, stemKind, fileKind, folderKind = "word", "stem", "file", "folder"

// complete returns the ways to finish the last of the arguments, and the part of it that they follow.
func (a *App) complete(args []string) (kept string, found []candidate) {
	if len(args) == 0 {
		return "", nil
	}
	word := args[len(args)-1]
	kept, all := a.candidates(args[:len(args)-1], word)
	seen := map[string]bool{}
	for _, c := range all {
		if strings.HasPrefix(c.text, word[len(kept):]) && c.text == textfmt.Printable(c.text) && !seen[c.text] {
			found, seen[c.text] = append(found, c), true
		}
	}
	return kept, found
}

func (a *App) candidates(before []string, word string) (kept string, all []candidate) {
	parser := a.parser()
	command, named := parser.Model.DefaultCmd, false
	var commands []candidate
	for _, node := range listed(parser) {
		commands = append(commands, candidate{wholeKind, node.Name, node.Help})
		if len(before) > 0 && before[0] == node.Name {
			command, named = node, true
		}
	}
	switch {
	case named:
		before = before[1:]
	case len(before) == 0 && word == "", slices.Equal(before, []string{"help"}):
		return "", commands
	case len(before) == 0:
		all = slices.Concat(commands, whole("help"))
	}
	options := optionsOf(command)
	takes := func(flag string) string {
		if i := slices.IndexFunc(options, func(o option) bool { return slices.Contains(o.names, flag) }); i >= 0 {
			return options[i].value
		}
		return ""
	}
	var positional []string
	placeholder := ""
	for _, arg := range before {
		if placeholder == "" && !isFlag(arg) {
			positional = append(positional, arg)
		}
		placeholder = takes(arg)
	}
	if flag, _, attached := strings.Cut(word, "="); placeholder == "" && isFlag(word) && attached {
		kept, placeholder = flag+"=", takes(flag)
	} else if placeholder == "" && strings.HasPrefix(word, "-") {
		return "", flagCandidates(options)
	} else if placeholder == "" {
		if all = append(all, a.arguments(command, positional, word)...); len(positional) >= len(command.Positional) && !command.Passthrough {
			return "", flagCandidates(options)
		}
		return "", all
	}
	more, all := a.values(placeholder, a.meant(positional), word[len(kept):])
	return kept + more, all
}

// optionsOf returns a command's flags, in the form that mlgame's have.
func optionsOf(command *kong.Node) (options optionSet) {
	if command.Passthrough {
		old, later, own := new(mlgameFlags).sets()
		return slices.Concat(old, later, own)
	}
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		o := option{names: []string{"--" + flag.Name}, help: flag.Help}
		if flag.Short != 0 {
			o.names = append(o.names, "-"+string(flag.Short))
		}
		if !flag.IsBool() {
			o.value = cmp.Or(flag.PlaceHolder, "VALUE")
		}
		options = append(options, o)
	}
	return options
}

func flagCandidates(options optionSet) (all []candidate) {
	for _, o := range options {
		for _, name := range o.names {
			all = append(all, candidate{wholeKind, name, o.help})
		}
	}
	return all
}

// meant returns the game that the arguments name, or all that they yet may. A script is
// never run for a Tab.
func (a *App) meant(positional []string) []*playfield.Spec {
	if len(positional) == 0 {
		return a.Games
	} else if spec, err := match.FindGame(a.Games, positional[0]); err == nil {
		return []*playfield.Spec{spec}
	}
	return []*playfield.Spec{{}}
}

// arguments returns what may follow a command's earlier arguments.
func (a *App) arguments(command *kong.Node, earlier []string, word string) (all []candidate) {
	placeholder := "FOLDER"
	if len(earlier) < len(command.Positional) && !command.Passthrough {
		argument := command.Positional[len(earlier)]
		if argument.Enum != "" {
			return whole(argument.EnumSlice()...)
		}
		placeholder = strings.ToUpper(argument.Name)
	}
	if command.Name == "bench" {
		return a.benchArguments(earlier, word)
	}
	_, all = a.values(placeholder, a.Games, word)
	return all
}

func (a *App) benchArguments(earlier []string, word string) (all []candidate) {
	switch {
	case len(earlier) == 0:
		all = whole("step", "raster")
		for _, spec := range a.Games {
			all = append(all, whole(spec.Name+"-env")...)
			for _, benchmark := range spec.Benchmarks {
				all = append(all, whole(benchmark.Name)...)
			}
		}
	case earlier[0] == "step":
		_, all = a.values("GAME", nil, word)
	case earlier[0] == "raster":
		_, all = a.values("SOURCE", nil, word)
	case strings.HasSuffix(earlier[0], "-env"):
		all = whole("rgb", "grey")
	}
	return all
}

// values returns what a flag or argument takes, by the placeholder that the help shows for it.
func (a *App) values(placeholder string, meant []*playfield.Spec, word string) (kept string, all []candidate) {
	switch placeholder {
	case "GAME":
		for _, spec := range a.Games {
			all = append(all, candidate{wholeKind, spec.Name, spec.Summary})
		}
		return "", append(all, paths(word, load.IsScript)...)
	case "BOT":
		for _, spec := range meant {
			for _, bot := range match.Bots(spec) {
				all = append(all, candidate{wholeKind, bot.Name, bot.Help})
			}
		}
		return "", append(all, paths(word, func(name string) bool { return bots.IsPython(name) || filepath.Ext(name) == ".json" })...)
	case "NAME=VALUE":
		return settingCandidates(meant, word)
	case "FILE", "FILE[,LABEL]", "PATH", "SOURCE":
		return "", paths(word, anyFile)
	case "FOLDER", "BOTS-FOLDER", "DIR":
		return "", paths(word, func(string) bool { return false })
	}
	return "", nil
}

func settingCandidates(meant []*playfield.Spec, word string) (kept string, all []candidate) {
	name, value, named := strings.Cut(word, "=")
	for _, spec := range meant {
		for _, setting := range spec.Settings {
			if !named {
				all = append(all, candidate{stemKind, setting.Name + "=", setting.Help})
			} else if setting.Name == name {
				kept, all = name+"=", append(all, settingValues(setting, value)...)
			}
		}
	}
	return kept, all
}

func settingValues(setting playfield.Setting, word string) (all []candidate) {
	switch setting.Type {
	case playfield.BoolSetting:
		return whole("true", "false")
	case playfield.FileSetting:
		return paths(word, anyFile)
	}
	for _, choice := range setting.Choices {
		all = append(all, candidate{wholeKind, choice.Value, choice.Help})
	}
	return all
}

func whole(texts ...string) (all []candidate) {
	for _, text := range texts {
		all = append(all, candidate{kind: wholeKind, text: text})
	}
	return all
}

func anyFile(string) bool { return true }

// paths returns the folders, and the wanted files, whose paths begin with word.
func paths(word string, wanted func(name string) bool) (all []candidate) {
	typed, begun := filepath.Split(word)
	folder, separator := cmp.Or(typed, "."), string(filepath.Separator)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(typed), "~/") {
		folder = home + typed[1:]
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, begun) || begun == "" && name[0] == '.' {
			continue
		}
		if info := files.Stat(filepath.Join(folder, name)); info != nil && info.IsDir() {
			all = append(all, candidate{kind: folderKind, text: typed + name + separator})
		} else if wanted(name) {
			all = append(all, candidate{kind: fileKind, text: typed + name})
		}
	}
	return all
}
