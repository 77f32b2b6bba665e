//go:build !purego

#include "textflag.h"

// The loops process eight pixels at a time. A shorter tail uses masked loads and stores.

// Eight lanes on, then eight off: a window into it masks the first n lanes.
DATA window<>+0(SB)/8, $-1
DATA window<>+8(SB)/8, $-1
DATA window<>+16(SB)/8, $-1
DATA window<>+24(SB)/8, $-1
GLOBL window<>(SB), RODATA|NOPTR, $64

// Shuffles that copy one byte of each pixel into both of its 16-bit halves.
DATA highByte<>+0(SB)/8, $0x8007800780038003
DATA highByte<>+8(SB)/8, $0x800f800f800b800b
GLOBL highByte<>(SB), RODATA|NOPTR, $16
DATA lowByte<>+0(SB)/8, $0x8004800480008000
DATA lowByte<>+8(SB)/8, $0x800c800c80088008
GLOBL lowByte<>(SB), RODATA|NOPTR, $16

// In each 16-bit lane: Y12 = 255, Y11 = 128, Y10 = 257. Y9 = highByte.
#define CONSTANTS \
	VPCMPEQW Y12, Y12, Y12; \
	VPSRLW $15, Y12, Y10; \
	VPSRLW $8, Y12, Y12; \
	VPSLLW $7, Y10, Y11; \
	VPSLLW $8, Y10, Y9; \
	VPOR Y9, Y10, Y10; \
	VBROADCASTI128 highByte<>(SB), Y9

// Multiplies c's red and blue by even/255, and its green and alpha by odd/255. Uses Y3.
#define SCALE2(c, even, odd) \
	VPSRLW $8, c, Y3; \
	VPAND Y12, c, c; \
	VPMULLW even, c, c; \
	VPMULLW odd, Y3, Y3; \
	VPADDW Y11, c, c; \
	VPADDW Y11, Y3, Y3; \
	VPMULHUW Y10, c, c; \
	VPMULHUW Y10, Y3, Y3; \
	VPSLLW $8, Y3, Y3; \
	VPOR Y3, c, c

// Multiplies the channels of c by factor/255, as scale does.
#define SCALE(c, factor) SCALE2(c, factor, factor)

// Blends Y0 onto Y1. Uses Y2 and Y3.
#define OVER \
	VPSHUFB Y9, Y0, Y2; \
	VPXOR Y12, Y2, Y2; \
	SCALE(Y1, Y2); \
	VPADDD Y0, Y1, Y1

// Sets Y4 to the mask for the first CX lanes.
#define TAIL \
	LEAQ window<>+32(SB), AX; \
	NEGQ CX; \
	VMOVDQU (AX)(CX*4), Y4

// Sets Y0 to the colour in Y7, scaled by the next eight bytes of coverage.
#define MASKED_COLOR \
	VPMOVZXBD (SI), Y2; \
	VPSHUFB Y8, Y2, Y2; \
	VMOVDQA Y7, Y0; \
	SCALE(Y0, Y2)

// func fillAVX2(dst *uint32, n int, c uint32), for n of 8 or more
TEXT ·fillAVX2(SB), NOSPLIT, $0-20
	MOVQ dst+0(FP), DI
	MOVQ n+8(FP), CX
	MOVL c+16(FP), AX
	VMOVD AX, X0
	VPBROADCASTD X0, Y0
	LEAQ -32(DI)(CX*4), DX
loop:
	VMOVDQU Y0, (DI)
	ADDQ $32, DI
	CMPQ DI, DX
	JB loop
	VMOVDQU Y0, (DX)
	VZEROUPPER
	RET

// func overAVX2(dst, src *uint32, n int)
TEXT ·overAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX
	CONSTANTS
loop:
	CMPQ CX, $8
	JB tail
	VMOVDQU (SI), Y0
	VPTEST Y0, Y0
	JZ next
	VMOVDQU (DI), Y1
	OVER
	VMOVDQU Y1, (DI)
next:
	ADDQ $32, DI
	ADDQ $32, SI
	SUBQ $8, CX
	JMP loop
tail:
	TESTQ CX, CX
	JZ done
	TAIL
	VPMASKMOVD (SI), Y4, Y0
	VPMASKMOVD (DI), Y4, Y1
	OVER
	VPMASKMOVD Y1, Y4, (DI)
done:
	VZEROUPPER
	RET

// func tintAVX2(dst *uint32, mask *uint8, n int, c uint32)
TEXT ·tintAVX2(SB), NOSPLIT, $0-28
	MOVQ dst+0(FP), DI
	MOVQ mask+8(FP), SI
	MOVQ n+16(FP), CX
	MOVL c+24(FP), AX
	VMOVD AX, X7
	VPBROADCASTD X7, Y7
	VBROADCASTI128 lowByte<>(SB), Y8
	CONSTANTS
loop:
	CMPQ CX, $8
	JB tail
	MASKED_COLOR
	VMOVDQU (DI), Y1
	OVER
	VMOVDQU Y1, (DI)
	ADDQ $32, DI
	ADDQ $8, SI
	SUBQ $8, CX
	JMP loop
tail:
	TESTQ CX, CX
	JZ done
	TAIL
	MASKED_COLOR
	VPMASKMOVD (DI), Y4, Y1
	OVER
	VPMASKMOVD Y1, Y4, (DI)
done:
	VZEROUPPER
	RET

// func overBlocksAVX2(dst *uint32, dstStride int, src *uint32, srcStride, width, height int, tint uint32)
TEXT ·overBlocksAVX2(SB), NOSPLIT, $0-52
	MOVQ dst+0(FP), DI
	MOVQ dstStride+8(FP), R8
	MOVQ src+16(FP), SI
	MOVQ srcStride+24(FP), R9
	MOVQ width+32(FP), CX
	MOVQ height+40(FP), DX
	MOVL tint+48(FP), BX
	CONSTANTS
	CMPL BX, $-1
	JNE tinted
	VPSLLD $24, Y12, Y8 // each pixel's alpha
row:
	XORQ AX, AX
loop:
	VMOVDQU (SI)(AX*4), Y0
	VPTEST Y8, Y0
	JCS store // all opaque
	JEQ next  // all transparent
	VMOVDQU (DI)(AX*4), Y1
	OVER
	VMOVDQA Y1, Y0
store:
	VMOVDQU Y0, (DI)(AX*4)
next:
	ADDQ $8, AX
	CMPQ AX, CX
	JB loop
	LEAQ (DI)(R8*4), DI
	LEAQ (SI)(R9*4), SI
	DECQ DX
	JNZ row
	VZEROUPPER
	RET
tinted:
	VMOVD BX, X7
	VPBROADCASTD X7, Y7
	VPSRLW $8, Y7, Y6
	VPAND Y12, Y7, Y7
tintedRow:
	XORQ AX, AX
tintedLoop:
	VMOVDQU (SI)(AX*4), Y0
	SCALE2(Y0, Y7, Y6)
	VMOVDQU (DI)(AX*4), Y1
	OVER
	VMOVDQU Y1, (DI)(AX*4)
	ADDQ $8, AX
	CMPQ AX, CX
	JB tintedLoop
	LEAQ (DI)(R8*4), DI
	LEAQ (SI)(R9*4), SI
	DECQ DX
	JNZ tintedRow
	VZEROUPPER
	RET
