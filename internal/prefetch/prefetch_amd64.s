//go:build !purego

#include "textflag.h"

// func Value(p unsafe.Pointer)
TEXT ·Value(SB), NOSPLIT, $0-8
	MOVQ       p+0(FP), AX
	MOVQ       8(AX), AX // an interface's second word points to its value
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
	PREFETCHT0 640(AX)
	RET
