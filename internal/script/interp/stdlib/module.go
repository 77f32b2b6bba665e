package stdlib

import (
	"maps"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
)

// module is a module that a script can import.
type module struct {
	*interp.Module
	capitals bool // any name in capitals that it lacks is refused, as CPython has a great many
	computed map[string]func(in *interp.Interp) interp.Value
	remedies map[string]string // for the names that CPython has and this lacks
}

var modules = map[string]*module{}

func newModule(name string) *module {
	m := &module{
		Module:   interp.NewModule(name),
		computed: map[string]func(*interp.Interp) interp.Value{}, remedies: map[string]string{},
	}
	m.GetAttr = m.attribute
	modules[name] = m
	return m
}

// from gives the module names, with spaces between, that a file in lib defines.
func (m *module) from(library, names string) *module {
	for name := range strings.FieldsSeq(names) {
		m.computed[name] = func(in *interp.Interp) interp.Value { return in.Import(library).Get(name) }
	}
	return m
}

// madeBy gives the module names whose values a function in lib makes from the name.
func (m *module) madeBy(library, function, names string) {
	for name := range strings.FieldsSeq(names) {
		m.computed[name] = func(in *interp.Interp) interp.Value {
			return in.Call(in.Import(library).Get(function), in.NewStr(name))
		}
	}
}

// refuses lists names that CPython has and the module lacks.
func (m *module) refuses(names, remedy string) *module {
	for name := range strings.FieldsSeq(names) {
		m.remedies[name] = remedy
	}
	return m
}

// lacks is refuses for names that have no better remedy than the list of what there is.
func (m *module) lacks(names string) *module { return m.refuses(names, "") }

// contains makes another module an attribute, as path is of os.
func (m *module) contains(name string) {
	m.computed[name] = func(in *interp.Interp) interp.Value { return interp.Of(in.Import(m.Name + "." + name)) }
}

func (m *module) attribute(in *interp.Interp, name string) interp.Value {
	if compute := m.computed[name]; compute != nil {
		return compute(in)
	}
	if name == "__all__" {
		return textList(in, m.publicNames())
	}
	if remedy, refused := m.remedies[name]; refused || m.capitals && name == strings.ToUpper(name) {
		if remedy == "" {
			remedy = "Use what " + m.Name + " has here: " + strings.Join(m.publicNames(), ", ") + "."
		}
		in.Refuse(m.Name+"."+name, remedy)
	}
	return interp.Value{}
}

func (m *module) publicNames() []string {
	names := slices.AppendSeq(slices.Clone(m.Names()), maps.Keys(m.computed))
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return name[0] == '_' })
}

func textList(in *interp.Interp, texts []string) interp.Value {
	items := make([]interp.Value, len(texts))
	for i, text := range texts {
		items[i] = in.NewStr(text)
	}
	return in.NewList(items...)
}
