//go:build !slim

package scene

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/textfmt"
)

// fields reads one JSON object. It keeps the first error, so that callers can read several
// fields and check once.
type fields struct {
	keys   []string
	values []gjson.Result
	err    error
}

func (f *fields) read(object gjson.Result) error {
	f.keys = f.keys[:0]
	f.values = f.values[:0]
	f.err = nil
	if !object.IsObject() {
		return mismatch("an object", object)
	}
	const maxKeys = 1000 // far more than any scene's object has
	object.ForEach(func(key, value gjson.Result) bool {
		f.keys, f.values = append(f.keys, key.Str), append(f.values, value)
		return len(f.keys) < maxKeys
	})
	return nil
}

func (f *fields) get(key string) gjson.Result {
	for i, k := range f.keys {
		if k == key {
			return f.values[i]
		}
	}
	return gjson.Result{}
}

// has reports whether a field is there and not null.
func (f *fields) has(key string) bool { return f.get(key).Type != gjson.Null }

func (f *fields) fail(key string, err error) {
	if f.err == nil && err != nil {
		f.err = inField(key, err)
	}
}

func (f *fields) require(key string) {
	if !f.has(key) {
		f.fail(key, errMissing)
	}
}

func (f *fields) number(key string) float64 {
	v, err := numberOf(f.get(key))
	f.fail(key, err)
	return v
}

// optional reads a number that is 0 if it is absent.
func (f *fields) optional(key string) float64 {
	if !f.get(key).Exists() {
		return 0
	}
	return f.number(key)
}

// finite is optional for a field in which NaN cannot be passed on to a painter, which would
// skip the object.
func (f *fields) finite(key string) float64 {
	v := f.optional(key)
	if math.IsInf(v, 0) {
		f.fail(key, mismatch("a number", f.get(key)))
		return 0
	}
	return v
}

// flag reads true or false, or a number for them. It is false if it is absent or null.
func (f *fields) flag(key string) bool {
	value := f.get(key)
	if value.Type == gjson.String || value.Type == gjson.JSON {
		f.fail(key, mismatch("true or false", value))
	}
	return value.Bool()
}

// numberOf reads a number. It treats null as infinity, because some of MLGame's JSON encoders
// write NaN as null.
func numberOf(value gjson.Result) (float64, error) {
	if value.Raw == "null" || math.IsNaN(value.Num) {
		return math.Inf(1), nil
	}
	if value.Type != gjson.Number {
		return 0, mismatch("a number", value)
	}
	if value.Num == 0 { // which gjson also gives for a malformed number, such as 1x
		if _, err := strconv.ParseFloat(value.Raw, 64); err != nil {
			return 0, mismatch("a number", value)
		}
	}
	return value.Num, nil
}

// numbers reads a list of exactly len(into) numbers.
func (f *fields) numbers(key string, into []float64) {
	count := 0
	f.items(key, func(item gjson.Result) (err error) {
		if count < len(into) {
			into[count], err = numberOf(item)
		}
		count++
		return err
	})
	if count != len(into) {
		f.fail(key, fmt.Errorf("it has %s, and needs %d", textfmt.Count(count, "number"), len(into)))
	}
}

// text reads a string. A number is accepted and converted to text.
func (f *fields) text(key string) string {
	value := f.get(key)
	if value.Type != gjson.String && value.Type != gjson.Number {
		f.fail(key, mismatch("a string", value))
	}
	return value.String()
}

func (f *fields) color() Color { return f.colorAt("color") }

func (f *fields) colorAt(key string) Color {
	value := f.get(key)
	color, err := ParseColor(value.Str)
	if value.Type != gjson.String {
		err = mismatch(`a colour such as "#FF8800"`, value)
	}
	f.fail(key, err)
	return color
}

// items visits a list, which may be absent.
func (f *fields) items(key string, visit func(gjson.Result) error) {
	list := f.get(key)
	if list.Type == gjson.Null || f.err != nil {
		return
	}
	if !list.IsArray() {
		f.fail(key, mismatch("a list", list))
		return
	}
	i := 0
	list.ForEach(func(_, item gjson.Result) bool {
		if err := visit(item); err != nil {
			f.fail(key+"["+strconv.Itoa(i)+"]", err)
		}
		i++
		return f.err == nil
	})
}

// each visits a list of objects, which may be absent.
func (f *fields) each(key string, visit func(*fields)) {
	var entry fields
	f.items(key, func(item gjson.Result) error {
		if err := entry.read(item); err != nil {
			return err
		}
		visit(&entry)
		return entry.err
	})
}

var errMissing = errors.New("the field is missing")

func mismatch(want string, got gjson.Result) error {
	if !got.Exists() {
		return errMissing
	}
	shown := textfmt.Quote(got.String())
	if got.Type != gjson.String {
		shown = strings.Trim(textfmt.Quote(strings.ReplaceAll(got.Raw, `"`, "'")), `"`)
	}
	return fmt.Errorf("expected %s, but found %s", want, shown)
}

// fieldError is an error with the path to its field, such as "toggle[2].x".
type fieldError struct {
	path  string
	cause error
}

func (e *fieldError) Error() string { return e.path + ": " + e.cause.Error() }

func inField(key string, err error) error {
	if inner, ok := errors.AsType[*fieldError](err); ok {
		return &fieldError{path: key + "." + inner.path, cause: inner.cause}
	}
	return &fieldError{path: key, cause: err}
}
