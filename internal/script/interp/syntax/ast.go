// Package syntax parses Python 3.12 and its dialect Starlark.
//
// The tree follows CPython's ast module in the names of its nodes and fields. An expression has no
// context: whether it is read, assigned or deleted follows from the field that holds it.
package syntax

// Pos is a place in a file. Both numbers start from 1, and columns count characters.
type Pos struct{ Line, Col int }

// Before reports whether p comes before q.
func (p Pos) Before(q Pos) bool { return p.Line < q.Line || p.Line == q.Line && p.Col < q.Col }

// Span is the text from From up to, but not including, To. As in CPython, the span of an expression
// leaves out the brackets around it, unless it is a tuple or a generator expression.
type Span struct{ From, To Pos }

// Extent implements Node.
func (s Span) Extent() Span { return s }

// Node is any part of the tree. All nodes are pointers.
type Node interface{ Extent() Span }

// Stmt is a statement.
type Stmt interface {
	Node
	isStmt()
}

// Expr is an expression.
type Expr interface {
	Node
	isExpr()
}

// Pattern is a pattern of a match statement.
type Pattern interface {
	Node
	isPattern()
}

// Dialect is the language of a file.
type Dialect uint8

// The dialects.
const (
	Python Dialect = iota
	Starlark
)

// File is a parsed file.
type File struct {
	Span
	Name    string
	Dialect Dialect
	Body    []Stmt
}

// The statements. A field that is optional in the grammar is nil or "" when it is absent.
type (
	// FunctionDef is a def statement. Its span starts at def, after the decorators.
	FunctionDef struct {
		Span
		Name          string
		NamePos       Pos
		Args          *Arguments
		Body          []Stmt
		DecoratorList []Expr
		Returns       Expr
	}
	// ClassDef is a class statement. Its span starts at class, after the decorators.
	ClassDef struct {
		Span
		Name          string
		NamePos       Pos
		Bases         []Expr
		Keywords      []*Keyword
		Body          []Stmt
		DecoratorList []Expr
	}
	// Return is a return statement.
	Return struct {
		Span
		Value Expr
	}
	// Delete is a del statement.
	Delete struct {
		Span
		Targets []Expr
	}
	// Assign is Targets[0] = Targets[1] = Value.
	Assign struct {
		Span
		Targets []Expr
		Value   Expr
	}
	// AugAssign is an assignment such as Target += Value.
	AugAssign struct {
		Span
		Target Expr
		Op     Op
		OpPos  Pos
		Value  Expr
	}
	// AnnAssign is Target: Annotation = Value. Simple means that Target is a name without brackets.
	AnnAssign struct {
		Span
		Target     Expr
		Annotation Expr
		Value      Expr
		Simple     bool
	}
	// For is a for statement.
	For struct {
		Span
		Target  Expr
		Iter    Expr
		Body    []Stmt
		OrElse  []Stmt
		ElsePos Pos // of the keyword else; zero if there is none
	}
	// While is a while statement.
	While struct {
		Span
		Test    Expr
		Body    []Stmt
		OrElse  []Stmt
		ElsePos Pos // of the keyword else; zero if there is none
	}
	// If is an if statement. An elif is an If with Elif set, alone in the OrElse of the one before.
	If struct {
		Span
		Test    Expr
		Body    []Stmt
		OrElse  []Stmt
		Elif    bool
		ElsePos Pos // of the keyword else; zero if there is none or an elif follows
	}
	// With is a with statement.
	With struct {
		Span
		Items []*WithItem
		Body  []Stmt
	}
	// Match is a match statement.
	Match struct {
		Span
		Subject Expr
		Cases   []*MatchCase
	}
	// Raise is raise Exc from Cause.
	Raise struct {
		Span
		Exc   Expr
		Cause Expr
	}
	// Try is a try statement.
	Try struct {
		Span
		Body      []Stmt
		Handlers  []*ExceptHandler
		OrElse    []Stmt
		FinalBody []Stmt
		// ElsePos and FinallyPos are those of the keywords, or zero.
		ElsePos, FinallyPos Pos
	}
	// Assert is assert Test, Msg.
	Assert struct {
		Span
		Test Expr
		Msg  Expr
	}
	// Import is an import statement. Its names may be dotted.
	Import struct {
		Span
		Names []*Alias
	}
	// ImportFrom is from Module import Names. Level counts the leading dots. A name may be "*".
	ImportFrom struct {
		Span
		Module string
		Names  []*Alias
		Level  int
	}
	// Load is Starlark's load(Module, "Name", AsName="Name").
	Load struct {
		Span
		Module    string
		ModulePos Pos
		Names     []*Alias
	}
	// Global is a global statement.
	Global struct {
		Span
		Names []string
	}
	// Nonlocal is a nonlocal statement.
	Nonlocal struct {
		Span
		Names []string
	}
	// ExprStmt is an expression used as a statement, which CPython calls Expr.
	ExprStmt struct {
		Span
		Value Expr
	}
	// Pass is a pass statement.
	Pass struct{ Span }
	// Break is a break statement.
	Break struct{ Span }
	// Continue is a continue statement.
	Continue struct{ Span }
)

// The parts of statements and expressions.
type (
	// Arguments is the parameters of a function. Defaults belong to the last of PosOnlyArgs and Args.
	// KwDefaults is as long as KwOnlyArgs, and holds nil for a parameter that has no default.
	Arguments struct {
		Span
		PosOnlyArgs []*Arg
		Args        []*Arg
		VarArg      *Arg
		KwOnlyArgs  []*Arg
		KwDefaults  []Expr
		KwArg       *Arg
		Defaults    []Expr
	}
	// Arg is one parameter.
	Arg struct {
		Span
		Arg        string
		Annotation Expr
	}
	// Keyword is the argument Arg=Value, or **Value if Arg is "".
	Keyword struct {
		Span
		Arg   string
		Value Expr
	}
	// Alias is Name as AsName.
	Alias struct {
		Span
		Name   string
		AsName string
	}
	// WithItem is ContextExpr as OptionalVars.
	WithItem struct {
		Span
		ContextExpr  Expr
		OptionalVars Expr
	}
	// ExceptHandler is except Type as Name.
	ExceptHandler struct {
		Span
		Type Expr
		Name string
		Body []Stmt
	}
	// MatchCase is case Pattern if Guard.
	MatchCase struct {
		Span
		Pattern Pattern
		Guard   Expr
		Body    []Stmt
	}
	// Comprehension is for Target in Iter if Ifs[0] if Ifs[1].
	Comprehension struct {
		Span
		Target Expr
		Iter   Expr
		Ifs    []Expr
	}
)

// All returns the parameters in the order in which they are written.
func (a *Arguments) All() []*Arg {
	all := append(append([]*Arg(nil), a.PosOnlyArgs...), a.Args...)
	if a.VarArg != nil {
		all = append(all, a.VarArg)
	}
	all = append(all, a.KwOnlyArgs...)
	if a.KwArg != nil {
		all = append(all, a.KwArg)
	}
	return all
}

func (*FunctionDef) isStmt() {}
func (*ClassDef) isStmt()    {}
func (*Return) isStmt()      {}
func (*Delete) isStmt()      {}
func (*Assign) isStmt()      {}
func (*AugAssign) isStmt()   {}
func (*AnnAssign) isStmt()   {}
func (*For) isStmt()         {}
func (*While) isStmt()       {}
func (*If) isStmt()          {}
func (*With) isStmt()        {}
func (*Match) isStmt()       {}
func (*Raise) isStmt()       {}
func (*Try) isStmt()         {}
func (*Assert) isStmt()      {}
func (*Import) isStmt()      {}
func (*ImportFrom) isStmt()  {}
func (*Load) isStmt()        {}
func (*Global) isStmt()      {}
func (*Nonlocal) isStmt()    {}
func (*ExprStmt) isStmt()    {}
func (*Pass) isStmt()        {}
func (*Break) isStmt()       {}
func (*Continue) isStmt()    {}
