package compat_test

import (
	"encoding"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/playfield/playfield/internal/cli"
)

func TestCommandsAreCompatible(t *testing.T) {
	now := inventory{}
	now.addCommand("playfield", (&cli.App{Name: "playfield"}).Grammar())
	now.addFlagsInHelp("playfield mlgame", runProgram(t, "mlgame", "--help"))
	checkInventory(t, "commands.txt", now)
}

// addCommand adds a command and all below it. Arguments go by position, since nobody types their names.
func (inv inventory) addCommand(name string, command *kong.Node) {
	inv.add(name)
	if command.DefaultCmd != nil {
		inv.add(name, "default="+command.DefaultCmd.Name)
	}
	if command.Passthrough {
		inv.add(name, "passthrough")
	}
	for i, argument := range command.Positional {
		inv.add(fmt.Sprintf("%s argument%d", name, i+1), valueProperties(argument)...)
	}
	for _, flag := range command.Flags {
		properties := valueProperties(flag.Value)
		if flag.Short != 0 {
			properties = append(properties, "short=-"+string(flag.Short))
		}
		for _, variable := range flag.Envs {
			properties = append(properties, "env="+variable)
		}
		for _, other := range command.Flags {
			if other != flag && slices.ContainsFunc(flag.Xor, func(group string) bool { return slices.Contains(other.Xor, group) }) {
				properties = append(properties, excludes+"--"+other.Name)
			}
		}
		for _, spelling := range append([]string{flag.Name}, flag.Aliases...) {
			inv.add(name+" --"+spelling, properties...)
		}
	}
	for _, child := range command.Children {
		for _, spelling := range append([]string{child.Name}, child.Aliases...) {
			inv.addCommand(name+" "+spelling, child)
		}
	}
}

func valueProperties(value *kong.Value) []string {
	properties := []string{"value", "default=" + value.Default}
	if value.IsBool() {
		properties[0] = "switch"
	}
	if value.IsCumulative() {
		properties = append(properties, "repeats")
		if value.Flag != nil && value.Tag.Sep == -1 {
			properties = append(properties, "unsplit")
		} else if value.Flag != nil {
			properties = append(properties, "separator="+string(value.Tag.Sep))
		}
	}
	if value.Required {
		properties = append(properties, required)
	}
	if value.Enum != "" {
		properties = append(properties, onlyChoices)
		for _, allowed := range value.EnumSlice() {
			properties = append(properties, choice+allowed)
		}
	}
	return append(properties, numberRestrictions(value.Target.Type())...)
}

func numberRestrictions(target reflect.Type) []string {
	if target.Kind() == reflect.Pointer || target.Kind() == reflect.Slice {
		return numberRestrictions(target.Elem())
	}
	switch zero := reflect.Zero(target); {
	case reflect.PointerTo(target).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return nil
	case zero.CanUint():
		return []string{"!number", "!integer", "!unsigned"}
	case zero.CanInt():
		return []string{"!number", "!integer"}
	case zero.CanFloat():
		return []string{"!number"}
	}
	return nil
}

var (
	// flagInHelp matches a flag's names, its placeholder, and its description on the lines below.
	flagInHelp    = regexp.MustCompile(`(?m)^  (-[\w-]+(?:, -[\w-]+)*)( \S+)?\n((?:      .*\n)*)`)
	defaultInHelp = regexp.MustCompile(`(\d\S*) by default`)
)

// addFlagsInHelp adds the flags of a command that parses its own, as mlgame does.
func (inv inventory) addFlagsInHelp(command, help string) {
	for _, found := range flagInHelp.FindAllStringSubmatch(help, -1) {
		names, properties := strings.Split(found[1], ", "), []string{"switch"}
		if found[2] != "" {
			properties = []string{"value"}
		}
		if stated := defaultInHelp.FindStringSubmatch(found[3]); stated != nil {
			properties = append(properties, "default="+stated[1])
		}
		for _, name := range names {
			inv.add(command+" "+name, properties...)
			for _, other := range names {
				if other != name {
					inv.add(command+" "+name, "alias="+other)
				}
			}
		}
	}
}

func TestCommandChangesAreClassified(t *testing.T) {
	// A command is given as its fields, each a name, a type and a tag for kong.
	kinds := map[string]any{"int": 0, "uint": uint(0), "string": "", "bool": false, "list": []string{}}
	describe := func(fields string) inventory {
		var command []reflect.StructField
		for field := range strings.SplitSeq(fields, "; ") {
			parts := strings.SplitN(field+" ", " ", 3)
			command = append(command, reflect.StructField{Name: parts[0], Type: reflect.TypeOf(kinds[parts[1]]), Tag: reflect.StructTag(parts[2])})
		}
		grammar := reflect.StructOf([]reflect.StructField{{Name: "Run", Type: reflect.StructOf(command), Tag: `cmd:"" hidden:""`}})
		inv := inventory{}
		inv.addCommand("app", kong.Must(reflect.New(grammar).Interface()).Model.Node)
		return parseInventory(inv.format())
	}
	for _, c := range []struct{ old, now, want string }{
		{`Seed int`, `Seed int short:"s"; Fast bool; File string arg:"" optional:""`, ""},
		{`Seed int required:""`, `Seed string`, ""},
		{`Seed int`, `Start int aliases:"seed"`, ""},
		{`File string arg:""`, `Path string arg:"" optional:""`, ""},
		{`Mode string arg:"" enum:"a,b"`, `Mode string arg:"" enum:"a,b,c"`, ""},
		{`Mode string arg:"" enum:"a,b"`, `Mode string arg:""`, ""},
		{`Fast bool`, `Fast bool xor:"x"; Slow bool xor:"x"`, ""},
		{`Seed int`, `Start int`, "app run --seed: removed"},
		{`Seed int short:"s"`, `Seed int`, "--seed: lost short=-s"},
		{`Seed int env:"SEED"`, `Seed int`, "--seed: lost env=SEED"},
		{`Seed int default:"1"`, `Seed int default:"2"`, "--seed: lost default=1"},
		{`Seed int`, `Seed int default:"2"`, "--seed: lost default="},
		{`Seed int`, `Seed uint`, "--seed: has the new restriction !unsigned"},
		{`Seed int`, `Seed int required:""`, "--seed: has the new restriction !required"},
		{`Seed int`, `Seed int; Out string required:""`, "--out: added as required"},
		{`Seed int`, `Seed int; File string arg:""`, "argument1: added as required"},
		{`Fast bool`, `Fast string`, "--fast: lost switch"},
		{`Fast bool; Slow bool`, `Fast bool xor:"x"; Slow bool xor:"x"`, "--fast: has the new restriction !with=--slow"},
		{`Bot list`, `Bot string`, "--bot: lost repeats"},
		{`Bot list sep:"none"`, `Bot list`, "--bot: lost unsplit"},
		{`Mode string arg:"" enum:"a,b"`, `Mode string arg:"" enum:"a"`, "argument1: lost choice=b"},
		{`Mode string arg:""`, `Mode string arg:"" enum:"a"`, "argument1: has the new restriction !choices"},
	} {
		expectChange(t, c.old+" to "+c.now, incompatibilities(describe(c.old), describe(c.now)), c.want)
	}
}

func TestChangesInHelpAreClassified(t *testing.T) {
	describe := func(help string) inventory {
		inv := inventory{}
		inv.addFlagsInHelp("app", help)
		return inv
	}
	old := describe("  -f, --fps N\n      The rate; 30 by default.\n")
	for help, want := range map[string]string{
		"  -f, --fps, --rate RATE\n      It is 30 by default.\n  --mute\n": "",
		"  --fps N\n      The rate; 30 by default.\n":                      "app -f: removed",
		"  -f, --fps\n      The rate; 30 by default.\n":                    "app --fps: lost value",
		"  -f, --fps N\n      The rate; 60 by default.\n":                  "app --fps: lost default=30",
		"  -f, --file N\n  --fps N\n      The rate; 30 by default.\n":      "app -f: lost alias=--fps",
	} {
		expectChange(t, help, incompatibilities(old, describe(help)), want)
	}
}
