package syntax_test

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strings"

	"github.com/playfield/playfield/internal/script/interp/syntax"
)

var opNames = strings.Fields("Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv Invert Not UAdd USub And Or Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn")

// dump prints a tree in the format of testdata/dump.py.
func dump(file *syntax.File, spans bool) string {
	d := dumper{spans: spans}
	d.value(reflect.ValueOf(file.Body))
	return d.String()
}

type dumper struct {
	strings.Builder
	spans bool
}

func (d *dumper) value(v reflect.Value) {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		v = v.Elem()
	}
	switch x := v.Interface().(type) {
	case nil:
		d.WriteString("-")
	case syntax.Op:
		d.WriteString(opNames[x])
	case string:
		fmt.Fprintf(d, "s%x", x)
	case syntax.Bytes:
		fmt.Fprintf(d, "b%x", string(x))
	case syntax.Ellipsis:
		d.WriteString("...")
	case float64:
		fmt.Fprintf(d, "f%016x", math.Float64bits(x))
	case bool:
		fmt.Fprint(d, x)
	case int, int32, int64, *big.Int:
		fmt.Fprintf(d, "%x", x)
	case syntax.Node:
		d.node(x, v)
	default:
		d.WriteString("[")
		for i := range v.Len() {
			d.value(v.Index(i))
			d.WriteString(" ")
		}
		d.WriteString("]")
	}
}

func (d *dumper) node(n syntax.Node, v reflect.Value) {
	if v.IsNil() {
		d.WriteString("-")
		return
	}
	v = v.Elem()
	d.WriteString(strings.ToLower(v.Type().Name()))
	spans := d.spans
	switch n.(type) {
	case *syntax.Arguments, *syntax.Comprehension, *syntax.WithItem, *syntax.MatchCase: // CPython gives them no position
	default:
		if span := n.Extent(); spans {
			fmt.Fprintf(d, "@%d:%d-%d:%d", span.From.Line, span.From.Col, span.To.Line, span.To.Col)
		}
	}
	if _, formatted := n.(*syntax.JoinedStr); formatted { // the positions of its parts differ between releases of CPython
		d.spans = false
	}
	d.WriteString("(")
	for field, value := range v.Fields() {
		if _, isPos := value.Interface().(syntax.Pos); !isPos && field.Name != "Span" && field.Name != "Elif" {
			d.value(value)
			d.WriteString(" ")
		}
	}
	d.WriteString(")")
	d.spans = spans
}
