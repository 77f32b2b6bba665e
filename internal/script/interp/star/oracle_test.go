package star_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	starsyntax "go.starlark.net/syntax"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/star"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

// A program runs on go.starlark.net and on our interpreter. On both it also has these names:
//
//	catch(f)     calls f, and returns whether that failed
//	freeze(x)    freezes x, and returns it
//	hasfields()  returns a value that takes any fields
//
// It can load assert.star, whose functions print whether each assertion holds.
const assertModule = `
def _check(holds):
    print("holds" if holds else "FAILS")

def _close(x, y):
    return "float" in (type(x), type(y)) and abs(x - y) <= abs(x) * 3e-16

assert = hasfields()
assert.eq = lambda x, y: _check(x == y or _close(x, y))
assert.ne = lambda x, y: _check(x != y)
assert.lt = lambda x, y: _check(x < y)
assert.true = lambda x, message = "": _check(x)
assert.contains = lambda x, y: _check(y in x)
assert.fails = lambda f, pattern: _check(catch(f))
assert.fail = lambda message: _check(False)
freeze = freeze
`

// outcome is what a program did.
type outcome struct {
	printed string
	failure string // empty if there was none
}

func (o outcome) String() string { return o.printed + o.failure }

func (o outcome) matches(other outcome) bool {
	return o.printed == other.printed && (o.failure == "") == (other.failure == "")
}

// compare runs a program on both interpreters.
func compare(t *testing.T, source string) {
	t.Helper()
	got, want := runOurs(t, source), runOracle(source)
	if !got.matches(want) {
		t.Errorf("%s\n got %.2000s\nwant %.2000s", source, got, want)
	}
}

var (
	fieldsType = interp.NewType("test.hasfields", nil)
	helpers    = interp.NewModule("test")
)

func init() {
	fieldsType.HasFields = true
	helpers.Func("hasfields()", func(in *interp.Interp, _ []interp.Value) interp.Value { return interp.Of(in.NewInstance(fieldsType)) })
	helpers.Func("freeze(x, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		star.Freeze(in, a[0])
		return a[0]
	})
	helpers.Func("catch(f, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		failure := in.Try(func() { in.Call(a[0]) })
		if failure != nil && failure.Kind == interp.Internal {
			panic(failure)
		}
		return interp.Bool(failure != nil)
	})
}

func compile(name, source string) (*interp.File, error) {
	tree, err := syntax.Parse(name, source, syntax.Starlark)
	if err != nil {
		return nil, err
	}
	return interp.Compile(tree, false)
}

func options(printed *strings.Builder) interp.Options {
	return interp.Options{
		Dialect: star.Dialect,
		Print:   func(text string) { printed.WriteString(text) },
		Loaded:  func(in *interp.Interp, m *interp.Module) { star.Freeze(in, interp.Of(m)) },
		Predeclared: func(_ *interp.Interp, name string) interp.Value {
			return helpers.Get(name).Or(star.Universe.Get(name))
		},
		Import: func(in *interp.Interp, name string) interp.Source {
			if name != "assert.star" {
				return interp.Source{}
			}
			file, err := compile(name, assertModule)
			if err != nil {
				in.Abort(err)
			}
			return interp.Source{File: file}
		},
	}
}

func runOurs(t testing.TB, source string) outcome {
	t.Helper()
	return runWithin(t, 10_000_000, source)
}

func runWithin(t testing.TB, steps int64, source string) outcome {
	t.Helper()
	file, err := compile("main.star", source)
	if err != nil {
		return outcome{failure: err.Error()}
	}
	var printed strings.Builder
	in := interp.New(options(&printed))
	in.SetSteps(steps)
	failure := in.Try(func() { in.RunMain(file) })
	if failure == nil {
		return outcome{printed: printed.String()}
	}
	if failure.Kind == interp.Internal || failure.Kind == interp.Refused {
		t.Errorf("%s\n%v", source, failure)
	}
	return outcome{printed.String(), fmt.Sprint(failure, failure.Stack)}
}

// releasedOptions are those that scripts have always run with.
var releasedOptions = &starsyntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true, LoadBindsGlobally: true}

type oracleFields struct {
	fields starlark.StringDict
	frozen bool
}

func (*oracleFields) String() string                             { return "hasfields" }
func (*oracleFields) Type() string                               { return "hasfields" }
func (*oracleFields) Truth() starlark.Bool                       { return true }
func (*oracleFields) Hash() (uint32, error)                      { return 0, nil }
func (o *oracleFields) Attr(name string) (starlark.Value, error) { return o.fields[name], nil }
func (o *oracleFields) AttrNames() []string                      { return slices.Collect(maps.Keys(o.fields)) }

func (o *oracleFields) Freeze() {
	if !o.frozen {
		o.frozen = true
		o.fields.Freeze()
	}
}

func (o *oracleFields) SetField(name string, v starlark.Value) error {
	if o.frozen {
		return errors.New("frozen")
	}
	o.fields[name] = v
	return nil
}

func oracleHelpers() starlark.StringDict {
	names := starlark.StringDict{}
	define := func(name string, run func(*starlark.Thread, starlark.Tuple) starlark.Value) {
		names[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return run(thread, args), nil
		})
	}
	define("hasfields", func(*starlark.Thread, starlark.Tuple) starlark.Value {
		return &oracleFields{fields: starlark.StringDict{}}
	})
	define("freeze", func(_ *starlark.Thread, args starlark.Tuple) starlark.Value {
		args[0].Freeze()
		return args[0]
	})
	define("catch", func(thread *starlark.Thread, args starlark.Tuple) (failed starlark.Value) {
		defer func() {
			if recover() != nil {
				failed = starlark.True
			}
		}()
		_, err := starlark.Call(thread, args[0], nil, nil)
		return starlark.Bool(err != nil)
	})
	return names
}

func runOracle(source string) (result outcome) {
	var printed strings.Builder
	defer func() {
		if failure := recover(); failure != nil { // as for set().difference()
			result.failure = fmt.Sprint(failure)
		}
		result.printed = printed.String()
	}()
	predeclared := oracleHelpers()
	thread := &starlark.Thread{
		Print: func(_ *starlark.Thread, text string) { printed.WriteString(text + "\n") },
		Load: func(thread *starlark.Thread, name string) (starlark.StringDict, error) {
			if name != "assert.star" {
				return nil, errors.New("no such file")
			}
			return starlark.ExecFileOptions(releasedOptions, thread, name, assertModule, predeclared)
		},
	}
	if _, err := starlark.ExecFileOptions(releasedOptions, thread, "main.star", source, predeclared); err != nil {
		result.failure = err.Error()
	}
	return result
}
