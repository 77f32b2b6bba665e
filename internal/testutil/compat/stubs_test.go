package compat_test

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A Go baseline is a txtar archive with one file of stubs for each package: its exported
// declarations without bodies. Unlike export data, source can be reviewed, and every later
// version of Go reads it.

// readStubs type-checks a baseline and returns its packages. Those outside the module come from others.
func readStubs(t *testing.T, baseline []byte, others types.Importer) (packages []*types.Package) {
	t.Helper()
	reader := stubImporter{others: others, sources: map[string][]byte{}, checked: map[string]*types.Package{}}
	for _, file := range txtar.Parse(baseline).Files {
		reader.sources[file.Name] = file.Data
	}
	for _, path := range slices.Sorted(maps.Keys(reader.sources)) {
		p, err := reader.Import(path)
		must(t, err)
		packages = append(packages, p)
	}
	if len(packages) == 0 {
		t.Fatal("the baseline has no packages")
	}
	return packages
}

type stubImporter struct {
	others  types.Importer
	sources map[string][]byte
	checked map[string]*types.Package
}

func (s stubImporter) Import(path string) (*types.Package, error) {
	if s.sources[path] == nil {
		return s.others.Import(path)
	}
	if s.checked[path] != nil {
		return s.checked[path], nil
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, s.sources[path], parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: s, IgnoreFuncBodies: true}
	s.checked[path], err = config.Check(path, positions, []*ast.File{file}, nil)
	return s.checked[path], err
}

// writeStubs returns the baseline of some packages.
func writeStubs(t *testing.T, packages []*types.Package) []byte {
	t.Helper()
	var archive txtar.Archive
	for _, p := range packages {
		w := stubWriter{p: p, imports: map[string]bool{}, declarations: map[string]string{}}
		for _, name := range p.Scope().Names() {
			if token.IsExported(name) {
				w.declare(name)
			}
		}
		source := "package " + p.Name() + "\n"
		for _, path := range slices.Sorted(maps.Keys(w.imports)) {
			if strings.HasPrefix(path, module) && !isPublic(path) {
				t.Fatalf("the API of %s exposes a type of %s", p.Path(), path)
			}
			source += fmt.Sprintf("import %q\n", path)
		}
		for _, name := range slices.Sorted(maps.Keys(w.declarations)) {
			source += w.declarations[name] + "\n"
		}
		formatted, err := format.Source([]byte(source))
		must(t, err)
		archive.Files = append(archive.Files, txtar.File{Name: p.Path(), Data: formatted})
	}
	return txtar.Format(&archive)
}

// stubWriter collects the declarations of one package.
type stubWriter struct {
	p            *types.Package
	imports      map[string]bool
	declarations map[string]string // by name
}

// declare adds a declaration, and those of the unexported types that it mentions.
func (w stubWriter) declare(name string) {
	object := w.p.Scope().Lookup(name)
	text := types.ObjectString(object, w.qualify)
	switch object := object.(type) {
	case *types.Const:
		text = w.constant(object)
	case *types.Func:
		if object.Signature().TypeParams().Len() > 0 {
			text += " {}" // the type checker insists on a body here, and does not read it
		}
	case *types.TypeName:
		if named, ok := object.Type().(*types.Named); ok {
			text = w.namedType(named)
		}
	}
	w.declarations[name] = text
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !token.IsIdentifier("_" + string(r)) }) {
		if _, isType := w.p.Scope().Lookup(word).(*types.TypeName); isType && w.declarations[word] == "" {
			w.declare(word)
		}
	}
}

func (w stubWriter) qualify(other *types.Package) string {
	if other == w.p {
		return ""
	}
	w.imports[other.Path()] = true
	return other.Name()
}

func (w stubWriter) constant(c *types.Const) string {
	value := c.Val().ExactString()
	basic := c.Type().Underlying().(*types.Basic)
	if basic.Info()&types.IsFloat != 0 {
		value = constant.Num(c.Val()).ExactString() + ".0 / " + constant.Denom(c.Val()).ExactString()
	} else if basic.Kind() == types.UntypedRune {
		value = `'\x00' + ` + value
	}
	if basic.Info()&types.IsUntyped != 0 {
		return fmt.Sprintf("const %s = %s", c.Name(), value)
	}
	return fmt.Sprintf("const %s %s = %s", c.Name(), types.TypeString(c.Type(), w.qualify), value)
}

// namedType returns the declarations of a type and its exported methods.
func (w stubWriter) namedType(named *types.Named) string {
	text := "type " + types.TypeString(named, w.qualify) + " "
	if fields, ok := named.Underlying().(*types.Struct); ok {
		text += w.structType(fields)
	} else {
		text += types.TypeString(named.Underlying(), w.qualify)
	}
	for method := range named.Methods() {
		if method.Exported() {
			receiver := types.TypeString(method.Signature().Recv().Type(), w.qualify)
			text += fmt.Sprintf("\nfunc (%s) %s%s", receiver, method.Name(), strings.TrimPrefix(types.TypeString(method.Type(), w.qualify), "func"))
		}
	}
	return text
}

// structType leaves out unexported fields, but keeps whether the struct is comparable.
func (w stubWriter) structType(fields *types.Struct) string {
	text, incomparable := "struct {\n", false
	for field := range fields.Fields() {
		switch {
		case field.Embedded():
			text += types.TypeString(field.Type(), w.qualify) + "\n"
		case field.Exported():
			text += field.Name() + " " + types.TypeString(field.Type(), w.qualify) + "\n"
		case !types.Comparable(field.Type()):
			incomparable = true
		}
	}
	if incomparable {
		text += "_ [0]func() // not comparable\n"
	}
	return text + "}"
}
