package syntax

// Bytes is the value of a bytes literal.
type Bytes string

// Ellipsis is the value of the literal "...".
type Ellipsis struct{}

// The expressions.
type (
	// BoolOp joins two or more values with And or Or.
	BoolOp struct {
		Span
		Op     Op
		Values []Expr
	}
	// NamedExpr is Target := Value.
	NamedExpr struct {
		Span
		Target *Name
		Value  Expr
	}
	// BinOp is Left Op Right.
	BinOp struct {
		Span
		Left  Expr
		Op    Op
		OpPos Pos
		Right Expr
	}
	// UnaryOp is Op Operand.
	UnaryOp struct {
		Span
		Op      Op
		Operand Expr
	}
	// Lambda is lambda Args: Body.
	Lambda struct {
		Span
		Args *Arguments
		Body Expr
	}
	// IfExp is Body if Test else OrElse.
	IfExp struct {
		Span
		Test   Expr
		Body   Expr
		OrElse Expr
	}
	// Dict is a dict display. A nil key stands for **value.
	Dict struct {
		Span
		Keys   []Expr
		Values []Expr
	}
	// Set is a set display.
	Set struct {
		Span
		Elts []Expr
	}
	// ListComp is a list comprehension.
	ListComp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}
	// SetComp is a set comprehension.
	SetComp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}
	// DictComp is a dict comprehension.
	DictComp struct {
		Span
		Key        Expr
		Value      Expr
		Generators []*Comprehension
	}
	// GeneratorExp is a generator expression.
	GeneratorExp struct {
		Span
		Elt        Expr
		Generators []*Comprehension
	}
	// Yield is a yield expression. Value may be nil.
	Yield struct {
		Span
		Value Expr
	}
	// YieldFrom is yield from Value.
	YieldFrom struct {
		Span
		Value Expr
	}
	// Compare is Left Ops[0] Comparators[0] Ops[1] Comparators[1]. OpPos is the place of Ops[0].
	Compare struct {
		Span
		Left        Expr
		Ops         []Op
		OpPos       Pos
		Comparators []Expr
	}
	// Call is a call. Args may hold Starred values. Open is the place of the opening bracket.
	Call struct {
		Span
		Func     Expr
		Open     Pos
		Args     []Expr
		Keywords []*Keyword
	}
	// FormattedValue is a field of an f-string. Conversion is 's', 'r', 'a', or -1 for none.
	// FormatSpec is nil or a *JoinedStr.
	FormattedValue struct {
		Span
		Value      Expr
		Conversion rune
		FormatSpec Expr
	}
	// JoinedStr is an f-string. Its values are string Constants and FormattedValues.
	JoinedStr struct {
		Span
		Values []Expr
	}
	// Constant is a literal. Value is nil, a bool, an int64, a *big.Int that is too large for
	// an int64, a float64, a string of valid UTF-8, Bytes or Ellipsis.
	Constant struct {
		Span
		Value any
	}
	// Attribute is Value.Attr. Dot is the place of the dot.
	Attribute struct {
		Span
		Value Expr
		Dot   Pos
		Attr  string
	}
	// Subscript is Value[Slice]. Open is the place of the opening bracket.
	Subscript struct {
		Span
		Value Expr
		Open  Pos
		Slice Expr
	}
	// Starred is *Value.
	Starred struct {
		Span
		Value Expr
	}
	// Name is a variable. In Starlark, None, True and False are names too.
	Name struct {
		Span
		ID string
	}
	// List is a list display.
	List struct {
		Span
		Elts []Expr
	}
	// Tuple is a tuple display, with or without brackets.
	Tuple struct {
		Span
		Elts []Expr
	}
	// Slice is Lower:Upper:Step, each of which may be nil.
	Slice struct {
		Span
		Lower Expr
		Upper Expr
		Step  Expr
	}
)

// The patterns.
type (
	// MatchValue matches what equals a literal or a dotted name.
	MatchValue struct {
		Span
		Value Expr
	}
	// MatchSingleton matches None, True or False. Value is nil or a bool.
	MatchSingleton struct {
		Span
		Value any
	}
	// MatchSequence matches a sequence. At most one of its patterns is a MatchStar.
	MatchSequence struct {
		Span
		Patterns []Pattern
	}
	// MatchMapping matches a mapping. Rest is the name after **, or "".
	MatchMapping struct {
		Span
		Keys     []Expr
		Patterns []Pattern
		Rest     string
	}
	// MatchClass is Cls(Patterns, KwdAttrs=KwdPatterns).
	MatchClass struct {
		Span
		Cls         Expr
		Patterns    []Pattern
		KwdAttrs    []string
		KwdPatterns []Pattern
	}
	// MatchStar is *Name. Name is "" for *_.
	MatchStar struct {
		Span
		Name string
	}
	// MatchAs is Pattern as Name. Without a Pattern it captures anything, and without a Name too it is _.
	MatchAs struct {
		Span
		Pattern Pattern
		Name    string
	}
	// MatchOr is a list of alternatives.
	MatchOr struct {
		Span
		Patterns []Pattern
	}
)

func (*BoolOp) isExpr()         {}
func (*NamedExpr) isExpr()      {}
func (*BinOp) isExpr()          {}
func (*UnaryOp) isExpr()        {}
func (*Lambda) isExpr()         {}
func (*IfExp) isExpr()          {}
func (*Dict) isExpr()           {}
func (*Set) isExpr()            {}
func (*ListComp) isExpr()       {}
func (*SetComp) isExpr()        {}
func (*DictComp) isExpr()       {}
func (*GeneratorExp) isExpr()   {}
func (*Yield) isExpr()          {}
func (*YieldFrom) isExpr()      {}
func (*Compare) isExpr()        {}
func (*Call) isExpr()           {}
func (*FormattedValue) isExpr() {}
func (*JoinedStr) isExpr()      {}
func (*Constant) isExpr()       {}
func (*Attribute) isExpr()      {}
func (*Subscript) isExpr()      {}
func (*Starred) isExpr()        {}
func (*Name) isExpr()           {}
func (*List) isExpr()           {}
func (*Tuple) isExpr()          {}
func (*Slice) isExpr()          {}

func (*MatchValue) isPattern()     {}
func (*MatchSingleton) isPattern() {}
func (*MatchSequence) isPattern()  {}
func (*MatchMapping) isPattern()   {}
func (*MatchClass) isPattern()     {}
func (*MatchStar) isPattern()      {}
func (*MatchAs) isPattern()        {}
func (*MatchOr) isPattern()        {}
