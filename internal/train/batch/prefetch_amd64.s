//go:build !purego

#include "textflag.h"

// func prefetch(games []playfield.Game)
TEXT ·prefetch(SB), NOSPLIT, $0-24
	MOVQ games_base+0(FP), SI
	MOVQ games_len+8(FP), CX
	JMP  test

next:
	MOVQ       8(SI), AX // an interface's second word points to its value
	PREFETCHT0 0(AX)
	PREFETCHT0 64(AX)
	PREFETCHT0 128(AX)
	PREFETCHT0 192(AX)
	PREFETCHT0 256(AX)
	PREFETCHT0 320(AX)
	PREFETCHT0 384(AX)
	PREFETCHT0 448(AX)
	PREFETCHT0 512(AX)
	PREFETCHT0 576(AX)
	ADDQ       $16, SI

test:
	DECQ CX
	JGE  next
	RET
