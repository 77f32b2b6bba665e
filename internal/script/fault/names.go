package fault

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/playfield/playfield/internal/textfmt"
)

// foreignNames holds what to write in place of names from Python, Pygame Zero and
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
	"open":       `A script opens no files. Put the data in a file beside it, and write load("levels.star", "LEVELS").`,
	"exit":       "End the game with win() or lose().",
	"quit":       "End the game with win() or lose().",
	"isinstance": `Compare its type's name, as in type(x) == "list".`,
	"self":       "A script has no classes. The state is under game.",
	"null":       "Write None.",
	"nil":        "Write None.",
	"tan":        "Write sin(degrees) / cos(degrees).",
	"randrange":  "Write randint(low, high), which includes both ends.",
	"this":       "A script has no classes. The state is under game.",
	"radians":    "Angles are in degrees throughout, so there is nothing to convert.",
	"degrees":    "Angles are in degrees throughout, so there is nothing to convert.",
}

// Undefined explains an undefined name. known holds the names in scope, fields the fields of
// game that the script uses, and stringNames the names of keys, colours, images and sounds,
// which must be quoted.
func Undefined(name string, known, fields, stringNames []string) *Fault {
	cause := fmt.Sprintf("There is nothing called %s.", name)
	nearest := textfmt.Nearest(name, known)
	switch {
	case width.Fold.String(name) != name:
		return New(cause+" It has full-width letters.", "Set the keyboard to English (half-width), and type "+width.Fold.String(name)+".")
	case slices.Contains(fields, name):
		return New(cause, "Did you mean game."+name+"?")
	case foreignNames[name] != "":
		return New(cause, foreignNames[name])
	case len(name) > 1 && slices.Contains(stringNames, name):
		return New(cause, `If you mean the key, colour, image or sound, put it in quotes: "`+name+`".`)
	case nearest != "":
		return New(cause, "Did you mean "+nearest+"?")
	}
	return New(cause, Suggest(name, fields, "game.%s",
		fmt.Sprintf(`If it is a function, define it with def. If it is a value to keep, write game.%s and set it in setup. If it is a text, put it in quotes.`, name)))
}

// OtherFunctionLocal explains the use of another function's local variable.
func OtherFunctionLocal(function, name string) *Fault {
	return New(fmt.Sprintf("%s is a variable of %s, and is forgotten when %[2]s ends.", name, function), "To keep it, write game."+name+" in both places.")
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

// GlobalAssignment explains a function's attempt to change a top-level variable.
func GlobalAssignment(function, name string) *Fault {
	return New(fmt.Sprintf("%s is set at the top of the file, so it is a constant, and %s cannot change it.", name, function),
		fmt.Sprintf("Whatever changes lives under game: set game.%s in setup, and write game.%[1]s everywhere. "+
			"If you meant a separate variable, give it another name.", name))
}
