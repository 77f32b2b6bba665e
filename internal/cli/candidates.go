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
	"github.com/playfield/playfield/internal/mlgame/flags"
	"github.com/playfield/playfield/internal/textfmt"
)

// candidate is one way to finish a word.
type candidate struct{ kind, text, help string }

// The kinds of candidate. A shell puts no space after a stem, such as "mode=", or a folder.
const wordKind, stemKind, fileKind, folderKind = "word", "stem", "file", "folder"

// complete returns the ways to finish the last of the arguments, and the prefix of that
// argument that stays in front of them, such as "--set=".
func (a *App) complete(args []string) (prefix string, found []candidate) {
	if len(args) == 0 {
		return "", nil
	}
	word := args[len(args)-1]
	prefix, all := a.candidates(args[:len(args)-1], word)
	seen := map[string]bool{}
	for _, c := range all {
		if strings.HasPrefix(c.text, word[len(prefix):]) && c.text == textfmt.Printable(c.text) && !seen[c.text] {
			found = append(found, c)
			seen[c.text] = true
		}
	}
	return prefix, found
}

func (a *App) candidates(before []string, word string) (prefix string, all []candidate) {
	parser := a.parser()
	command := parser.Model.DefaultCmd
	named := false
	var commands []candidate
	for _, node := range visibleCommands(parser) {
		commands = append(commands, candidate{wordKind, node.Name, node.Help})
		if len(before) > 0 && before[0] == node.Name {
			command = node
			named = true
		}
	}
	switch {
	case named:
		before = before[1:]
	case len(before) == 0 && word == "", slices.Equal(before, []string{"help"}):
		return "", commands
	case len(before) == 0:
		all = slices.Concat(commands, wordCandidates("help"))
	}
	options := optionsOf(command)
	placeholderOf := func(flag string) string {
		if i := slices.IndexFunc(options, func(o flags.Option) bool { return slices.Contains(o.Names, flag) }); i >= 0 {
			return options[i].Placeholder
		}
		return ""
	}
	var positional []string
	placeholder := ""
	for _, arg := range before {
		if placeholder == "" && !flags.IsFlag(arg) {
			positional = append(positional, arg)
		}
		placeholder = placeholderOf(arg)
	}
	if flag, _, attached := strings.Cut(word, "="); placeholder == "" && flags.IsFlag(word) && attached {
		prefix = flag + "="
		placeholder = placeholderOf(flag)
	} else if placeholder == "" && strings.HasPrefix(word, "-") {
		return "", flagCandidates(options)
	} else if placeholder == "" {
		all = append(all, a.arguments(command, positional, word)...)
		if len(positional) >= len(command.Positional) && !command.Passthrough {
			return "", flagCandidates(options)
		}
		return "", all
	}
	more, all := a.values(placeholder, a.gamesNamedBy(positional), word[len(prefix):])
	return prefix + more, all
}

// optionsOf returns a command's flags, in the form of the mlgame command's.
func optionsOf(command *kong.Node) (options []flags.Option) {
	if command.Passthrough {
		return flags.Options()
	}
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		o := flags.Option{Names: []string{"--" + flag.Name}, Help: flag.Help}
		if flag.Short != 0 {
			o.Names = append(o.Names, "-"+string(flag.Short))
		}
		if !flag.IsBool() {
			o.Placeholder = cmp.Or(flag.PlaceHolder, "VALUE")
		}
		options = append(options, o)
	}
	return options
}

func flagCandidates(options []flags.Option) (all []candidate) {
	for _, o := range options {
		for _, name := range o.Names {
			all = append(all, candidate{wordKind, name, o.Help})
		}
	}
	return all
}

// gamesNamedBy returns the game that the arguments name, or every game if they name none yet.
// A script counts as a game with no settings or bots of its own, since completion never runs one.
func (a *App) gamesNamedBy(positional []string) []*playfield.Spec {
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
			return wordCandidates(argument.EnumSlice()...)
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
		all = wordCandidates("step", "raster")
		for _, spec := range a.Games {
			all = append(all, wordCandidates(spec.Name+"-env")...)
			for _, benchmark := range spec.Benchmarks {
				all = append(all, wordCandidates(benchmark.Name)...)
			}
		}
	case earlier[0] == "step":
		_, all = a.values("GAME", nil, word)
	case earlier[0] == "raster":
		_, all = a.values("SOURCE", nil, word)
	case strings.HasSuffix(earlier[0], "-env"):
		all = wordCandidates("rgb", "grey")
	}
	return all
}

// values returns what a flag or argument takes, by the placeholder that the help shows for it.
func (a *App) values(placeholder string, games []*playfield.Spec, word string) (prefix string, all []candidate) {
	switch placeholder {
	case "GAME":
		for _, spec := range a.Games {
			all = append(all, candidate{wordKind, spec.Name, spec.Summary})
		}
		return "", append(all, paths(word, func(path string) bool { return load.IsScript(path) && bots.RoleOf(path) != bots.RoleBot })...)
	case "BOT":
		for _, spec := range games {
			for _, bot := range match.Bots(spec) {
				all = append(all, candidate{wordKind, bot.Name, bot.Help})
			}
		}
		return "", append(all, paths(word, func(path string) bool {
			return bots.IsPython(path) && bots.RoleOf(path) != bots.RoleGame || filepath.Ext(path) == ".json"
		})...)
	case "NAME=VALUE":
		return settingCandidates(games, word)
	case "FILE", "FILE[,LABEL]", "PATH", "SOURCE":
		return "", paths(word, anyFile)
	case "FOLDER", "BOTS-FOLDER", "DIR":
		return "", paths(word, func(string) bool { return false })
	}
	return "", nil
}

func settingCandidates(games []*playfield.Spec, word string) (prefix string, all []candidate) {
	name, value, named := strings.Cut(word, "=")
	for _, spec := range games {
		for _, setting := range spec.Settings {
			if !named {
				all = append(all, candidate{stemKind, setting.Name + "=", setting.Help})
			} else if setting.Name == name {
				prefix = name + "="
				all = append(all, settingValues(setting, value)...)
			}
		}
	}
	return prefix, all
}

func settingValues(setting playfield.Setting, word string) (all []candidate) {
	switch setting.Type {
	case playfield.BoolSetting:
		return wordCandidates("true", "false")
	case playfield.FileSetting:
		return paths(word, anyFile)
	}
	for _, choice := range setting.Choices {
		all = append(all, candidate{wordKind, choice.Value, choice.Help})
	}
	return all
}

func wordCandidates(texts ...string) (all []candidate) {
	for _, text := range texts {
		all = append(all, candidate{kind: wordKind, text: text})
	}
	return all
}

func anyFile(string) bool { return true }

// paths returns the folders, and the wanted files, whose paths begin with word.
func paths(word string, wanted func(path string) bool) (all []candidate) {
	typedFolder, namePrefix := filepath.Split(word)
	folder := cmp.Or(typedFolder, ".")
	separator := string(filepath.Separator)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(typedFolder), "~/") {
		folder = home + typedFolder[1:]
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, namePrefix) || namePrefix == "" && name[0] == '.' {
			continue
		}
		if info := files.Stat(filepath.Join(folder, name)); info != nil && info.IsDir() {
			all = append(all, candidate{kind: folderKind, text: typedFolder + name + separator})
		} else if wanted(filepath.Join(folder, name)) {
			all = append(all, candidate{kind: fileKind, text: typedFolder + name})
		}
	}
	return all
}
