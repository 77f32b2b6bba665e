package vm

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/playfield/playfield/internal/script/fault"
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/inspect"
	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/stdlib"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/script/lint"
	"github.com/playfield/playfield/internal/script/source"
)

// Bot is a loaded Python file with a class MLPlay. It has Python's names and modules, and none of a
// game's. It does not change, and is safe for concurrent use.
type Bot struct {
	Source *source.Source
	// Fault says why it does not compile.
	Fault *fault.Fault
	Hints []*fault.Fault

	program *Program
}

// LoadBot analyses and compiles a bot whose source is within its limits. It runs none of its code.
func LoadBot(src *source.Source) *Bot {
	p := &Program{assets: host.NewAssets(src), files: map[string]compiled{}, driver: botDriver(), Info: Info{Players: 1}}
	dialect := &botDialect{python{Program: p}}
	p.dialect = dialect
	p.report, p.Fault = lint.Check(lint.Script{Main: src.Main, Scripts: src.Scripts, Builtins: interp.Builtins.Names()})
	if !p.Python() {
		p.Fault = p.report.At(fault.New("A bot is written in Python.", "Give its file a name that ends in .py."), src.Main, 0, 0)
	}
	if p.Fault == nil {
		p.Fault = p.compile()
	}
	if p.Fault == nil {
		dialect.roles = findRoles(p.report)
	}
	return &Bot{Source: src, Fault: p.Fault, Hints: slices.Concat(p.report.Hints, byteOrderMarkHints(src)), program: p}
}

//go:embed bot_driver.py
var botDriverText string

var botDriver = sync.OnceValue(func() *interp.File {
	tree, err := syntax.Parse("bot_driver.py", botDriverText, syntax.Python)
	if err != nil {
		panic(err)
	}
	file, err := interp.Compile(tree, true)
	if err != nil {
		panic(err)
	}
	return file
})

// botDialect is Python as internal/bots/mlplay.py sets it up. The driver is the main module, and imports the bot.
type botDialect struct{ python }

// botPackage is where a bot's relative imports find its neighbours.
const botPackage = "_bot"

// preloadedModules are among those that mlplay.py has imported before the bot runs, so no file of the bot's replaces one.
var preloadedModules = strings.Fields("abc collections contextlib enum functools io json math operator os random types typing")

func (d *botDialect) options() interp.Options { return interp.Options{Import: d.find} }

// moduleName returns the __name__ of the bot's main file.
func (d *botDialect) moduleName() string {
	main := d.assets.Source.Main
	name := strings.TrimSuffix(main, path.Ext(main))
	if strings.Contains(name, ".") || stdlib.Has(name) || strings.HasPrefix(name, "_") {
		return "_bot_main"
	}
	return name
}

func (d *botDialect) find(in *interp.Interp, name string) interp.Source {
	neighbour, relative := strings.CutPrefix(name, botPackage+".")
	switch {
	case name == d.moduleName():
		return interp.Source{File: d.file(in, d.assets.Source.Main), Within: botPackage}
	case name == botPackage:
		return interp.Source{File: emptyFile(), Package: true}
	case relative:
		return d.findWith(in, neighbour, botLibrary)
	case slices.Contains(preloadedModules, name):
		return stdlib.Import(in, name)
	}
	return d.findWith(in, name, botLibrary)
}

const realPythonRemedy = `download the project, and run it in real Python with "playfield run".`

// botLibrary has pygame's key codes, and refuses modules with advice that suits a bot.
func botLibrary(in *interp.Interp, name string) interp.Source {
	switch top, _, _ := strings.Cut(name, "."); {
	case name == "pygame" || name == "pygame.locals":
		return interp.Source{Native: keyCodes}
	case stdlib.Has(name):
	case slices.Contains([]string{"numpy", "scipy", "pandas"}, top):
		in.Refuse("the module "+name, "Use lists and the module math. For "+top+" itself, "+realPythonRemedy)
	case top == "pickle":
		in.Refuse("the module pickle", "Keep the data in a JSON file of the project, and read it with json.load. For pickle itself, "+realPythonRemedy)
	case stdlib.Remedy(name) != "" || slices.Contains([]string{"pygame", "mlgame", "joblib"}, top):
		in.Refuse("the module "+name, "In the studio a bot can import "+strings.Join(stdlib.Names(), ", ")+". For others, "+realPythonRemedy)
	}
	return interp.Source{}
}

// keyCodes stands in for pygame, with the keys that bots are told of.
var keyCodes = func() *interp.Module {
	m := interp.NewModule("pygame for bots")
	m.Name = "pygame"
	for _, letter := range "abcdefghijklmnopqrstuvwxyz0123456789" {
		m.Set("K_"+string(letter), interp.Int(int(letter)))
	}
	for i, name := range []string{"RIGHT", "LEFT", "DOWN", "UP"} {
		m.Set("K_"+name, interp.Int(1073741903+i))
	}
	m.Set("K_SPACE", interp.Int(' '))
	m.Set("K_RETURN", interp.Int('\r'))
	m.Set("K_ESCAPE", interp.Int(27))
	m.Set("locals", interp.Of(m))
	m.GetAttr = func(in *interp.Interp, name string) interp.Value {
		if !strings.HasPrefix(name, "_") {
			in.Refuse("pygame."+name, "In the studio a bot has only pygame's codes for the letters, digits and arrows, such as pygame.K_LEFT. For the rest, "+realPythonRemedy)
		}
		return interp.Value{}
	}
	return m
}()

// variables returns the last answer, the bot, what it was last given, and the variables of its files.
func (d *botDialect) variables(m *Machine) interp.Value {
	var all []inspect.Member
	for _, root := range []string{answerRoot, selfRoot, keyboardRoot, sceneRoot} {
		if v := m.in.Root(root); v.IsSet() {
			all = append(all, inspect.Member{Name: root, Value: v})
		}
	}
	for _, module := range m.in.Modules() {
		if file := module.File(); file != nil && !file.Library {
			if own := d.variablesOf(nil, module); len(own) > 0 {
				all = append(all, inspect.Member{Name: file.Name, Value: inspect.Record("module", own)})
			}
		}
	}
	return inspect.Record("module", all)
}
