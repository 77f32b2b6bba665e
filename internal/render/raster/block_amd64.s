//go:build !purego

#include "textflag.h"

// Each loop's last iteration is aligned with the end of the row, so it may process some pixels
// twice.

// A shuffle that drops the alphas of four pixels, and one that joins two such halves.
DATA dropAlpha<>+0(SB)/8, $0x0908060504020100
DATA dropAlpha<>+8(SB)/8, $0x808080800e0d0c0a
GLOBL dropAlpha<>(SB), RODATA|NOPTR, $16
DATA join<>+0(SB)/8, $0x0707060504020100
GLOBL join<>(SB), RODATA|NOPTR, $8

// A shuffle to red, green, blue, green. Green's weight is split so that each pair's sum fits 15 bits.
DATA twoGreens<>+0(SB)/8, $0x0506050401020100
DATA twoGreens<>+8(SB)/8, $0x0d0e0d0c090a0908
GLOBL twoGreens<>(SB), RODATA|NOPTR, $16

// Sets Y0's first 24 bytes from eight pixels.
#define RGB(from) \
	VMOVDQU from, Y0; \
	VPSHUFB Y4, Y0, Y0; \
	VPERMD Y0, Y5, Y0

// Sets each lane of y to a pixel's brightness.
#define LUMA(from, y) \
	VMOVDQU from, y; \
	VPSHUFB Y4, y, y; \
	VPMADDUBSW Y5, y, y; \
	VPMADDWD Y6, y, y; \
	VPSRLD $8, y, y

// Writes the sixteen pixels from AX on.
#define GREY \
	LUMA((SI)(AX*4), Y0); \
	LUMA(32(SI)(AX*4), Y1); \
	VPACKUSDW Y1, Y0, Y0; \
	VEXTRACTI128 $1, Y0, X1; \
	VPACKUSWB X1, X0, X0; \
	VPSHUFD $0xd8, X0, X0; \
	VMOVDQU X0, (DI)(AX*1)

// Writes exactly Y0's first 24 bytes.
#define STORE24(to) \
	VMOVDQU X0, (to); \
	VEXTRACTI128 $1, Y0, X0; \
	VMOVQ X0, 16(to)

// func packRGBAVX2(dst *uint8, src *uint32, n int), for n of 8 or more
TEXT ·packRGBAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX
	VBROADCASTI128 dropAlpha<>(SB), Y4
	VPMOVZXBD join<>(SB), Y5
	LEAQ -32(SI)(CX*4), R8
	LEAQ -24(CX)(CX*2), R9
	ADDQ DI, R9
	JMP test
loop:
	RGB((SI))
	VMOVDQU Y0, (DI) // the next iteration overwrites the 8 extra bytes
	ADDQ $32, SI
	ADDQ $24, DI
	SUBQ $8, CX
test:
	CMPQ CX, $16
	JAE loop
	RGB((SI))
	STORE24(DI)
	RGB((R8))
	STORE24(R9)
	VZEROUPPER
	RET

// func packGreyAVX2(dst *uint8, src *uint32, n int), for n of 16 or more
TEXT ·packGreyAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX
	VBROADCASTI128 twoGreens<>(SB), Y4
	MOVL $(77 + 51<<8 + 29<<16 + 99<<24), AX
	VMOVD AX, X5
	VPBROADCASTD X5, Y5
	VPCMPEQW Y6, Y6, Y6
	VPSRLW $15, Y6, Y6
	SUBQ $16, CX
	XORQ AX, AX
loop:
	GREY
	ADDQ $16, AX
	CMPQ AX, CX
	JB loop
	MOVQ CX, AX
	GREY
	VZEROUPPER
	RET
