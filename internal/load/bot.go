package load

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/bots"
	"github.com/playfield/playfield/internal/files"
)

// maxModuleSize is the largest Python file that is searched for imports.
const maxModuleSize = 1 << 20

// codeExtensions are those of a command's arguments that are taken for the bot's code.
// Any other file may be one that the bot writes, and would restart it for ever.
var codeExtensions = []string{".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".lua", ".pl", ".php", ".sh", ".jar", ".java", ".go", ".jl", ".r"}

// BotWatcher returns a watcher of a bot's code, or nil for a built-in bot. That is a file
// of weights, a Python file and the modules beside it that it imports, or a command's
// program and scripts.
func BotWatcher(bot bots.Bot) *Watcher {
	paths := []string{bot.File}
	if len(bot.Args) > 0 {
		paths = slices.DeleteFunc(slices.Clone(bot.Args[1:]), func(arg string) bool {
			return !slices.Contains(codeExtensions, strings.ToLower(filepath.Ext(arg))) || files.Stat(arg) == nil
		})
		paths = append(paths, bot.Args[0])
	}
	if paths[0] == "" {
		return nil
	}
	file := &watchedFile{path: paths[0]}
	track := func() {
		file.states = nil
		for _, path := range paths {
			trackWithImports(file, filepath.Dir(path), path)
		}
	}
	track()
	return &Watcher{file: file, last: file.states, bot: bot.Name, read: func(*Change) error {
		track()
		return nil
	}}
}

// importLine matches "import a, b.c" and "from .a import b".
var importLine = regexp.MustCompile(`(?m)^[ \t]*(?:from[ \t]+\.*([\pL\d_.]*)[ \t]+)?import[ \t]+\(?([^\n#)]+)`)

// trackWithImports tracks a file and, if it is Python, the modules that it imports from
// its own folder or from root.
func trackWithImports(file *watchedFile, root, path string) {
	if _, tracked := file.states[path]; tracked {
		return
	}
	file.track(path)
	if !bots.IsPython(path) || files.RefuseSpecial(path) != nil {
		return
	}
	code, _ := files.Read(path, maxModuleSize) // running the bot reports a file that cannot be read
	for _, line := range importLine.FindAllStringSubmatch(string(code), -1) {
		modules := []string{line[1]}
		for imported := range strings.SplitSeq(line[2], ",") {
			name, _, _ := strings.Cut(strings.TrimSpace(imported), " ") // without "as"
			modules = append(modules, line[1]+"."+name)
		}
		for _, module := range modules {
			relative := filepath.Join(strings.Split(module, ".")...)
			for _, folder := range []string{root, filepath.Dir(path)} {
				for _, candidate := range []string{filepath.Join(folder, relative+".py"), filepath.Join(folder, relative, "__init__.py")} {
					if files.Stat(candidate) != nil {
						trackWithImports(file, root, candidate)
					}
				}
			}
		}
	}
}
