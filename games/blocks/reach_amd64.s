//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// A register holds a set of positions: a 16-bit lane for each x, wrapping as in the columns
// type, and a bit for each y. The kicks below are those of piece.go, and a test compares the
// result with flood's.

#define AT0 Y0
#define AT1 Y1
#define AT2 Y2
#define AT3 Y3
#define FREE0 Y4
#define FREE1 Y5
#define FREE2 Y6
#define FREE3 Y7
#define TRYING Y8  // positions whose kicks have all failed so far
#define OUT Y9     // positions that kicks lead to, free or not
#define SWAPPED Y10
#define ROOM Y11   // the target rotation's free positions, with the halves swapped
#define A Y12
#define B Y13

// Sideways moves take a set, and the same with its halves swapped.
#define SWAP(set, to) VPERM2I128 $1, set, set, to
#define LEFT1(set, swapped, to) VPALIGNR $2, set, swapped, to
#define LEFT2(set, swapped, to) VPALIGNR $4, set, swapped, to
#define RIGHT1(set, swapped, to) VPALIGNR $14, swapped, set, to
#define RIGHT2(set, swapped, to) VPALIGNR $12, swapped, set, to

// The top row represents all the rows above it, so moves down use an arithmetic shift to copy
// it.
#define UP1(set, to) VPSLLW $1, set, to
#define UP2(set, to) VPSLLW $2, set, to
#define DOWN1(set, to) VPSRAW $1, set, to
#define DOWN2(set, to) VPSRAW $2, set, to
#define LEVEL(set, to)

#define CELL(n, to) \
	MOVQ    (24*(n)+16)(DX), AX; \
	VMOVDQU (SP)(AX*1), to; \
	VPSRAW  (24*(n))(DX), to, to

#define SMEAR(rows, set) VPSRLW $rows, set, A; VPOR A, set, set

// START finds the positions where a rotation fits, and those of them with nothing above. OUT
// must be all ones.
#define START(rotation, at, free) \
	CELL(4*rotation, at); \
	CELL(4*rotation+1, A); VPOR A, at, at; \
	CELL(4*rotation+2, A); VPOR A, at, at; \
	CELL(4*rotation+3, A); VPOR A, at, at; \
	VPXOR OUT, at, free; \
	SMEAR(1, at); SMEAR(2, at); SMEAR(4, at); SMEAR(8, at); \
	VPXOR OUT, at, at

// STEP adds the positions that are one shift, or one row's fall, away.
#define STEP(at, free) \
	SWAP(at, SWAPPED); \
	LEFT1(at, SWAPPED, A); RIGHT1(at, SWAPPED, B); VPOR B, A, A; \
	DOWN1(at, B); VPOR B, at, at; \
	VPOR A, at, at; VPAND free, at, at

#define STEPS STEP(AT0, FREE0); STEP(AT1, FREE1); STEP(AT2, FREE2); STEP(AT3, FREE3)

// A rotation is TURN, which tries it without a kick; then each kick in order; then ARRIVE.
#define TURN(from, free) VMOVDQA from, OUT; VPANDN from, free, TRYING; SWAP(free, ROOM)
#define KICK(side, lift) SWAP(TRYING, SWAPPED); side(TRYING, SWAPPED, A); lift(A, A); VPOR A, OUT, OUT
#define TRY(side, lift, sideBack, liftBack, free) \
	KICK(side, lift); \
	sideBack(free, ROOM, A); liftBack(A, A); VPANDN TRYING, A, TRYING
#define ARRIVE(at, free) VPAND free, OUT, OUT; VPOR OUT, at, at

// SRS rotates a J, L, S, T or Z. Their kicks all follow one pattern: one column sideways;
// sideways and one row; two rows in the opposite direction; and those two rows and sideways.
#define SRS(from, at, free, side, sideBack, one, oneBack, two) \
	TURN(from, free); \
	sideBack(free, ROOM, B); \
	VPANDN TRYING, B, Y14; oneBack(B, A); VPANDN Y14, A, ROOM; \
	one(Y14, Y14); VPOR Y14, TRYING, TRYING; \
	two(ROOM, ROOM); VPOR ROOM, OUT, OUT; \
	VPANDN ROOM, free, ROOM; VPOR ROOM, TRYING, TRYING; \
	SWAP(TRYING, SWAPPED); side(TRYING, SWAPPED, A); VPOR A, OUT, OUT; \
	ARRIVE(at, free)

#define HALF(from, at, free) VPANDN from, free, OUT; UP1(OUT, OUT); VPOR from, OUT, OUT; ARRIVE(at, free)

// DIFFER clears the zero flag if the four sets differ from those reached.
#define DIFFER(a, b, c, d) \
	VPXOR a, AT0, A; VPXOR b, AT1, B; VPOR B, A, A; \
	VPXOR c, AT2, B; VPOR B, A, A; VPXOR d, AT3, B; VPOR B, A, A; \
	VPTEST A, A

#define STORE VMOVDQU AT0, (DI); VMOVDQU AT1, 32(DI); VMOVDQU AT2, 64(DI); VMOVDQU AT3, 96(DI)

// COUNT adds to AX the number of resting positions in a set: those with no position directly
// below.
#define COUNT(set) \
	UP1(set, A); VPANDN set, A, A; VMOVDQU A, (SP); \
	POPCNTQ (SP), BX; ADDQ BX, AX; POPCNTQ 8(SP), CX; ADDQ CX, AX; \
	POPCNTQ 16(SP), BX; ADDQ BX, AX; POPCNTQ 24(SP), CX; ADDQ CX, AX

DATA unshuffle<>+0(SB)/8, $0x0703060205010400
GLOBL unshuffle<>(SB), RODATA|NOPTR, $8

// func floodAVX2(r *lowReach, c *columns, shape *lowShape, halfTurns bool) int
TEXT ·floodAVX2(SB), NOSPLIT, $128-40
	MOVQ r+0(FP), DI
	MOVQ c+8(FP), SI
	MOVQ shape+16(FP), DX

	// Pack the columns' low rows, above two rows of floor.
	VPCMPEQW  OUT, OUT, OUT
	VPSRLQ    $48, OUT, A
	VPAND     (SI), A, Y0
	VPAND     32(SI), A, Y1
	VPAND     64(SI), A, Y2
	VPACKUSDW Y1, Y0, Y0
	VPACKUSDW A, Y2, Y2
	VPACKUSDW Y2, Y0, Y0
	VPMOVZXBD unshuffle<>(SB), A
	VPERMD    Y0, A, Y0
	UP2(Y0, Y0)
	VPSRLW    $14, OUT, A
	VPOR      A, Y0, Y0

	// Keep a copy for each x that a cell can have, from -1 to 2.
	SWAP(Y0, SWAPPED)
	RIGHT1(Y0, SWAPPED, A)
	VMOVDQU A, (SP)
	VMOVDQU Y0, 32(SP)
	LEFT1(Y0, SWAPPED, A)
	VMOVDQU A, 64(SP)
	LEFT2(Y0, SWAPPED, A)
	VMOVDQU A, 96(SP)

	START(0, AT0, FREE0)
	START(1, AT1, FREE1)
	START(2, AT2, FREE2)
	START(3, AT3, FREE3)
	STEPS

again:
	STORE
	CMPB lowShape_isI(DX), $0
	JNE  turnI
	CMPQ lowShape_rotations(DX), $1
	JEQ  shift

	// Rotations 0 and 2 kick alike.
	VPOR AT0, AT2, Y15
	SRS(Y15, AT1, FREE1, LEFT1, RIGHT1, UP1, DOWN1, DOWN2)
	SRS(Y15, AT3, FREE3, RIGHT1, LEFT1, UP1, DOWN1, DOWN2)
	SRS(AT1, AT0, FREE0, RIGHT1, LEFT1, DOWN1, UP1, UP2)
	SRS(AT1, AT2, FREE2, RIGHT1, LEFT1, DOWN1, UP1, UP2)
	SRS(AT3, AT0, FREE0, LEFT1, RIGHT1, DOWN1, UP1, UP2)
	SRS(AT3, AT2, FREE2, LEFT1, RIGHT1, DOWN1, UP1, UP2)

turned:
	CMPB halfTurns+24(FP), $0
	JEQ  shift
	HALF(AT0, AT2, FREE2)
	HALF(AT2, AT0, FREE0)
	HALF(AT1, AT3, FREE3)
	HALF(AT3, AT1, FREE1)

shift:
	STEPS
	DIFFER(FREE0, FREE1, FREE2, FREE3)
	JEQ  done
	DIFFER((DI), 32(DI), 64(DI), 96(DI))
	JNE  again

done:
	STORE
	XORL AX, AX
	CMPQ lowShape_rotations(DX), $2
	JLT  countOne
	JEQ  mergeTwins
	COUNT(AT3)
	COUNT(AT2)

countTwo:
	COUNT(AT1)

countOne:
	COUNT(AT0)
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET

mergeTwins:
	// Rotation 2 fills the cells of 0 a row down, and 3 those of 1 a column to the left.
	DOWN1(AT2, A)
	VPOR A, AT0, AT0
	SWAP(AT3, SWAPPED)
	LEFT1(AT3, SWAPPED, A)
	VPOR A, AT1, AT1
	JMP  countTwo

turnI:
	TURN(AT0, FREE1)
	TRY(LEFT2, LEVEL, RIGHT2, LEVEL, FREE1)
	TRY(RIGHT1, LEVEL, LEFT1, LEVEL, FREE1)
	TRY(LEFT2, DOWN1, RIGHT2, UP1, FREE1)
	KICK(RIGHT1, UP2)
	ARRIVE(AT1, FREE1)

	TURN(AT0, FREE3)
	TRY(LEFT1, LEVEL, RIGHT1, LEVEL, FREE3)
	TRY(RIGHT2, LEVEL, LEFT2, LEVEL, FREE3)
	TRY(LEFT1, UP2, RIGHT1, DOWN2, FREE3)
	KICK(RIGHT2, DOWN1)
	ARRIVE(AT3, FREE3)

	TURN(AT1, FREE2)
	TRY(LEFT1, LEVEL, RIGHT1, LEVEL, FREE2)
	TRY(RIGHT2, LEVEL, LEFT2, LEVEL, FREE2)
	TRY(LEFT1, UP2, RIGHT1, DOWN2, FREE2)
	KICK(RIGHT2, DOWN1)
	ARRIVE(AT2, FREE2)

	TURN(AT1, FREE0)
	TRY(RIGHT2, LEVEL, LEFT2, LEVEL, FREE0)
	TRY(LEFT1, LEVEL, RIGHT1, LEVEL, FREE0)
	TRY(RIGHT2, UP1, LEFT2, DOWN1, FREE0)
	KICK(LEFT1, DOWN2)
	ARRIVE(AT0, FREE0)

	TURN(AT2, FREE3)
	TRY(RIGHT2, LEVEL, LEFT2, LEVEL, FREE3)
	TRY(LEFT1, LEVEL, RIGHT1, LEVEL, FREE3)
	TRY(RIGHT2, UP1, LEFT2, DOWN1, FREE3)
	KICK(LEFT1, DOWN2)
	ARRIVE(AT3, FREE3)

	TURN(AT2, FREE1)
	TRY(RIGHT1, LEVEL, LEFT1, LEVEL, FREE1)
	TRY(LEFT2, LEVEL, RIGHT2, LEVEL, FREE1)
	TRY(RIGHT1, DOWN2, LEFT1, UP2, FREE1)
	KICK(LEFT2, UP1)
	ARRIVE(AT1, FREE1)

	TURN(AT3, FREE0)
	TRY(RIGHT1, LEVEL, LEFT1, LEVEL, FREE0)
	TRY(LEFT2, LEVEL, RIGHT2, LEVEL, FREE0)
	TRY(RIGHT1, DOWN2, LEFT1, UP2, FREE0)
	KICK(LEFT2, UP1)
	ARRIVE(AT0, FREE0)

	TURN(AT3, FREE2)
	TRY(LEFT2, LEVEL, RIGHT2, LEVEL, FREE2)
	TRY(RIGHT1, LEVEL, LEFT1, LEVEL, FREE2)
	TRY(LEFT2, DOWN1, RIGHT2, UP1, FREE2)
	KICK(RIGHT1, UP2)
	ARRIVE(AT2, FREE2)

	JMP turned
