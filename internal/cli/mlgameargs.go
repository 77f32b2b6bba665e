package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// option is a flag that is read as Python's argparse reads it, since MLGame's are.
type option struct {
	names []string // with their dashes
	value string   // its placeholder; empty if it takes none
	help  string
	set   func(value string) error
}

type optionSet []option

// findOption returns the option with a name, or the one whose long name begins so. The first
// of several sets of options that has any wins, so that adding one spoils no abbreviation.
func findOption(name string, sets []optionSet) (*option, error) {
	all := slices.Concat(sets...)
	if i := slices.IndexFunc(all, func(o option) bool { return slices.Contains(o.names, name) }); i >= 0 {
		return &all[i], nil
	}
	var known []string
	for _, set := range sets {
		var found *option
		var fitting []string
		for i, o := range set {
			known = append(known, o.names...)
			if at := slices.IndexFunc(o.names, func(n string) bool { return len(name) > 2 && strings.HasPrefix(n, name) }); at >= 0 {
				found, fitting = &set[i], append(fitting, o.names[at])
			}
		}
		if len(fitting) > 1 {
			return nil, fmt.Errorf("%s could be %s", name, strings.Join(fitting, " or "))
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

func isFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && !strings.Contains(strings.Split(arg, "=")[0], " ")
}

// parseOptions sets the options at the start of args, and returns the rest. It takes
// "--fps 9", "--fps=9", "--fp 9", "-f 9", "-f9", "-f=9" and "-1f9".
func parseOptions(args []string, sets ...optionSet) (rest []string, err error) {
	for args = slices.Clone(args); len(args) > 0 && isFlag(args[0]); {
		arg := args[0]
		if args = args[1:]; arg == "--" {
			break
		}
		name, value, attached := strings.Cut(arg, "=")
		o, err := findOption(name, sets)
		if err != nil && arg[1] != '-' && len(name) > 2 {
			name, value, attached = arg[:2], arg[2:], true
			if o, err = findOption(name, sets); err == nil && o.value == "" {
				args, attached = slices.Insert(args, 0, "-"+value), false
			}
		}
		switch {
		case err != nil:
			return nil, err
		case o.value == "" && attached:
			return nil, fmt.Errorf("%s takes no value", name)
		case o.value != "" && !attached:
			if len(args) == 0 || isFlag(args[0]) && !isNegativeNumber(args[0], sets) {
				return nil, fmt.Errorf("%s needs a value, as in %[1]s %s", name, o.value)
			}
			value, args = args[0], args[1:]
		}
		if err := o.set(value); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return args, nil
}

func isNegativeNumber(arg string, sets []optionSet) bool {
	_, err := findOption(arg, sets) // -1 can be a flag
	return err != nil && negativeNumber.MatchString(arg)
}

// describe lists the options, as help does.
func (set optionSet) describe() string {
	var text strings.Builder
	for _, o := range set {
		fmt.Fprintf(&text, "  %s\n", textfmt.Printable(strings.TrimSpace(strings.Join(o.names, ", ")+" "+o.value)))
		for line := range strings.Lines(o.help) {
			fmt.Fprintf(&text, "      %s\n", textfmt.Printable(strings.TrimSpace(line)))
		}
	}
	return text.String()
}
