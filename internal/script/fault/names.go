package fault

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/textfmt"
)

// foreignNames holds what to write in a .star file in place of names from Python, Pygame Zero and
// other languages.
var foreignNames = map[string]string{
	"math":       "Leave out math. and write sqrt(x), sin(degrees) or PI.",
	"screen":     `Draw with rect, circle, line, text and image, as in rect(0, 0, 20, 20, "red").`,
	"pygame":     `Draw with rect, circle, line, text and image, and read keys with held("left").`,
	"keyboard":   `Write held("left") to ask whether a key is down.`,
	"keys":       `A key is a text in small letters, such as "space".`,
	"mouse":      "Use pointer.x, pointer.y and pointer.down, or define on_click(x, y).",
	"Actor":      `Keep its place in obj(x=0, y=0), and draw it with image("ship", x, y).`,
	"Rect":       "For a box that collides, write obj(x=0, y=0, w=20, h=20). To draw one, write rect.",
	"sounds":     `Write sound("coin").`,
	"clock":      "Write after(seconds, function) or every(seconds, function).",
	"time":       "seconds() is the time so far. To do something later, write after(seconds, function).",
	"sleep":      "A game never waits. To do something later, write after(seconds, function).",
	"input":      "A game never waits for typing. Define on_key(key) to hear each key.",
	"open":       `A .star script opens no files. Put the data in a file beside it, and write load("levels.star", "LEVELS").`,
	"exit":       "End the game with win() or lose().",
	"quit":       "End the game with win() or lose().",
	"isinstance": `Compare its type's name, as in type(x) == "list".`,
	"self":       "A .star script has no classes. The state is under game.",
	"null":       "Write None.",
	"nil":        "Write None.",
	"tan":        "Write sin(degrees) / cos(degrees).",
	"randrange":  "Write randint(low, high), which includes both ends.",
	"this":       "A .star script has no classes. The state is under game.",
	"radians":    "Angles are in degrees throughout, so there is nothing to convert.",
	"degrees":    "Angles are in degrees throughout, so there is nothing to convert.",
}

// foreignToPython holds what to write in a .py file in place of names from other languages and libraries.
var foreignToPython = map[string]string{
	"null":      "Write None.",
	"nil":       "Write None.",
	"this":      "Write self.",
	"self":      "self exists only in a method, whose def names it first: def move(self):",
	"key":       "Only a hook is told which key was pressed: write def on_key_down(key):. In update, ask keyboard.space.",
	"pos":       "Only a hook is told where the mouse is: write def on_mouse_down(pos):",
	"button":    "Only a hook is told which button was pressed: write def on_mouse_down(pos, button):",
	"dt":        "To be told the seconds since the last tick, write def update(dt):",
	"sleep":     "A game never waits. To do something later, write clock.schedule(function, seconds).",
	"load":      "To use a file of your own, write import helpers for helpers.py.",
	"fail":      `To stop with a message, write raise ValueError("why").`,
	"xrange":    "Write range.",
	"raw_input": "A game never waits for typing. Define on_key_down(key, unicode) to hear each key.",
}

// modules holds names that a module of Python has, for those that beginners forget to import.
var modules = []struct{ name, members string }{
	{"random", "randrange sample"},
	{"math", "pi tan radians degrees hypot"},
	{"copy", "deepcopy"},
	{"enum", "Enum"},
	{"dataclasses", "dataclass"},
	{"collections", "deque defaultdict namedtuple Counter"},
	{"pygame", "Vector2 Color"},
	{"time", ""}, {"json", ""}, {"csv", ""}, {"string", ""}, {"itertools", ""}, {"pgzrun", ""}, {"sys", ""},
}

// importAdvice returns the import that would define a name, or "".
func importAdvice(name string) string {
	for _, module := range modules {
		if name == module.name {
			return "Write import " + name + " at the top of the file."
		} else if slices.Contains(strings.Fields(module.members), name) {
			return "Write from " + module.name + " import " + name + " at the top of the file."
		}
	}
	return ""
}

// UnknownName explains an undefined name. known holds the names in scope, fields the fields of
// game that the script uses, and quoted the names of keys, colours, images and sounds.
func UnknownName(dialect syntax.Dialect, name string, known, fields, quoted []string) *Fault {
	cause := fmt.Sprintf("There is nothing called %s.", name)
	nearest := textfmt.Nearest(name, known)
	foreign := foreignNames[name]
	ifValue := "If it is a value to keep, write game." + name + " and set it in setup."
	if dialect == syntax.Python {
		foreign = cmp.Or(foreignToPython[name], importAdvice(name))
		ifValue = "If it is a variable, give it a first value near the top of the file."
		nearest = cmp.Or(textfmt.Nearest(name, []string{"True", "False", "None"}), nearest)
	}
	switch {
	case width.Fold.String(name) != name:
		return New(cause+" It has full-width letters.", "Set the keyboard to English (half-width), and type "+width.Fold.String(name)+".")
	case slices.Contains(fields, name):
		return New(cause, "Did you mean game."+name+"?")
	case foreign != "":
		return New(cause, foreign)
	case len(name) > 1 && slices.Contains(quoted, name):
		return New(cause, `If you mean the key, colour, image or sound, put it in quotes: "`+name+`".`)
	case nearest != "":
		return New(cause, "Did you mean "+nearest+"?")
	}
	return New(cause, Suggest(name, fields, "game.%s", "If it is a function, define it with def. "+ifValue+" If it is a text, put it in quotes."))
}

// actorFields holds what to write in place of the attributes of Pygame Zero's Actor and Rect.
var actorFields = map[string]string{
	"colliderect":  "Write touching(a, b).",
	"collidepoint": "Write touching(a, obj(x=x, y=y)).",
	"collidelist":  "Write touching(a, others).",
	"draw":         `Write image("ship", a.x, a.y), or rect(a.x, a.y, a.w, a.h).`,
	"pos":          "Its place is in .x and .y.",
	"left":         "A box's left edge is a.x.",
	"top":          "A box's top edge is a.y.",
	"right":        "A box's right edge is a.x + a.w.",
	"bottom":       "A box's bottom edge is a.y + a.h.",
}

// NoField explains a field that an obj, or the game, does not have.
func NoField(owner, name string, fields []string) *Fault {
	remedy := fmt.Sprintf("Give it one where it is made, as in obj(%s=0).", name)
	if owner == "game" {
		remedy = fmt.Sprintf("Give it a first value in setup, as in game.%s = 0.", name)
	}
	if instead := actorFields[name]; instead != "" && owner != "game" {
		remedy = instead
	}
	if len(fields) > 0 && len(fields) <= 20 {
		remedy += " Its fields are " + strings.Join(fields, ", ") + "."
	}
	f := New(fmt.Sprintf("%s has no field called %s.", owner, name), Suggest(name, fields, "%s", remedy))
	f.MissingField = owner != "game"
	return f
}
