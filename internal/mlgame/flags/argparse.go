package flags

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// Option is a flag that is parsed as Python's argparse parses it, since MLGame uses that.
type Option struct {
	Names       []string // with their dashes
	Placeholder string   // for its value; empty if it takes none
	Help        string
	set         func(value string) error
}

type optionSet []Option

// findOption returns the option with a name, or else the one of which it is an abbreviation.
// Abbreviations are resolved in the first set that has a match, so that an option in a
// later set never makes one ambiguous.
func findOption(name string, sets []optionSet) (*Option, error) {
	all := slices.Concat(sets...)
	if i := slices.IndexFunc(all, func(o Option) bool { return slices.Contains(o.Names, name) }); i >= 0 {
		return &all[i], nil
	}
	var known []string
	for _, set := range sets {
		var found *Option
		var matching []string
		for i, o := range set {
			known = append(known, o.Names...)
			if at := slices.IndexFunc(o.Names, func(n string) bool { return len(name) > 2 && strings.HasPrefix(n, name) }); at >= 0 {
				found = &set[i]
				matching = append(matching, o.Names[at])
			}
		}
		if len(matching) > 1 {
			return nil, fmt.Errorf("%s could be %s", name, strings.Join(matching, " or "))
		} else if found != nil {
			return found, nil
		}
	}
	return nil, unknownFlag{name, known}
}

type unknownFlag struct {
	name  string
	known []string
}

func (e unknownFlag) Error() string {
	if near := textfmt.Nearest(e.name, e.known); near != "" && len(e.name) > 2 {
		return fmt.Sprintf("unknown flag %s; did you mean %s?", textfmt.Quote(e.name), near)
	}
	return fmt.Sprintf("unknown flag %s; choose from: %s", textfmt.Quote(e.name), textfmt.Printable(strings.Join(e.known, ", ")))
}

var negativeNumber = regexp.MustCompile(`^-\d*\.?\d+$`)

// IsFlag reports whether argparse takes an argument for a flag, rather than a value.
func IsFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && !strings.Contains(strings.Split(arg, "=")[0], " ")
}

// parseOptions sets the options at the start of args. It returns the arguments that it has read,
// apart from the options of the last set, and the rest. It takes "--fps 9", "--fps=9", "--fp 9",
// "-f 9", "-f9", "-f=9" and "-1f9".
func parseOptions(args []string, sets ...optionSet) (read, rest []string, err error) {
	given := args
	for args = slices.Clone(args); len(args) > 0 && IsFlag(args[0]); {
		from := len(given) - len(args)
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			read = append(read, arg)
			break
		}
		name, value, attached := strings.Cut(arg, "=")
		o, err := findOption(name, sets)
		if err != nil && arg[1] != '-' && len(name) > 2 {
			name = arg[:2]
			value = arg[2:]
			attached = true
			if o, err = findOption(name, sets); err == nil && o.Placeholder == "" {
				args = slices.Insert(args, 0, "-"+value)
				attached = false
			}
		}
		switch {
		case err != nil:
			return nil, nil, err
		case o.Placeholder == "" && attached:
			return nil, nil, fmt.Errorf("%s takes no value", name)
		case o.Placeholder != "" && !attached:
			if len(args) == 0 || IsFlag(args[0]) && !isNegativeNumber(args[0], sets) {
				return nil, nil, fmt.Errorf("%s needs a value, as in %[1]s %s", name, o.Placeholder)
			}
			value, args = args[0], args[1:]
		}
		if err := o.set(value); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", name, err)
		}
		if slices.ContainsFunc(slices.Concat(sets[:len(sets)-1]...), func(other Option) bool { return slices.Equal(other.Names, o.Names) }) {
			read = append(read, given[from:len(given)-len(args)]...)
		}
	}
	return read, args, nil
}

func isNegativeNumber(arg string, sets []optionSet) bool {
	_, err := findOption(arg, sets) // -1 can be a flag
	return err != nil && negativeNumber.MatchString(arg)
}

// describe lists the options, as help does.
func (set optionSet) describe() string {
	var text strings.Builder
	for _, o := range set {
		fmt.Fprintf(&text, "  %s\n", textfmt.Printable(strings.TrimSpace(strings.Join(o.Names, ", ")+" "+o.Placeholder)))
		for line := range strings.Lines(o.Help) {
			fmt.Fprintf(&text, "      %s\n", textfmt.Printable(strings.TrimSpace(line)))
		}
	}
	return text.String()
}
