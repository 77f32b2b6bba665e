package interp

import "github.com/playfield/playfield/internal/script/interp/syntax"

const (
	// The budgets of a file, and of a text that eval or exec runs.
	fileBudget      = 128 << 20
	evaluatedBudget = 16 << 20
	// instructionSize is what an instruction takes, with its place and the room to grow.
	instructionSize = 64
	// maxBlocks bounds the compiler's recursion, since each item of a with and each clause of a comprehension is a block.
	maxBlocks = 1000
)

// budget bounds the work of compiling, which can grow as the product of a text's length and its depth.
// It counts bytes, and counts time as [Interp.Alloc] does.
type budget struct {
	spent, limit int
	at           syntax.Pos // of the statement that is being worked on
}

func (b *budget) spend(bytes int) {
	if b.spent += bytes; b.spent > b.limit {
		b.fail()
	}
}

func (b *budget) fail() {
	panic(&syntax.Error{
		Pos: b.at, Kind: syntax.TooComplex, Msg: "too long for code that is nested so deeply",
		Remedy: "Split it into smaller functions.",
	})
}
