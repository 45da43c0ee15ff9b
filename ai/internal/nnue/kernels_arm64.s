// The NEON versions of the loops in kernels.go.

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these instructions. The operands are numbers of vector registers, the result last.
#define VECTOR(opcode, m, n, d) WORD $((opcode) | (m)<<16 | (n)<<5 | (d))
#define SMAX_H8(m, n, d)   VECTOR(0x4e606400, m, n, d)
#define SMIN_H8(m, n, d)   VECTOR(0x4e606c00, m, n, d)
#define MUL_H8(m, n, d)    VECTOR(0x4e609c00, m, n, d)
#define SMLAL_H4(m, n, d)  VECTOR(0x0e608000, m, n, d)
#define SMLAL2_H8(m, n, d) VECTOR(0x4e608000, m, n, d)

#define VECTOR_BYTES (2*const_Hidden)
#define TILE_BYTES 128

// ROWS applies OP to the tile in V0 to V7, for the row of each input in a list.
#define ROWS(OP, list, length, loop, done) \
	MOVD    list, R4                                \
	MOVD    length, R5                              \
	CBZ     R5, done                                \
loop:                                               \
	MOVHU.P 2(R4), R6                               \
	MADD    R7, R2, R6, R6                          \
	VLD1.P  64(R6), [V16.H8, V17.H8, V18.H8, V19.H8] \
	VLD1    (R6), [V20.H8, V21.H8, V22.H8, V23.H8]  \
	OP      V16.H8, V0.H8, V0.H8                    \
	OP      V17.H8, V1.H8, V1.H8                    \
	OP      V18.H8, V2.H8, V2.H8                    \
	OP      V19.H8, V3.H8, V3.H8                    \
	OP      V20.H8, V4.H8, V4.H8                    \
	OP      V21.H8, V5.H8, V5.H8                    \
	OP      V22.H8, V6.H8, V6.H8                    \
	OP      V23.H8, V7.H8, V7.H8                    \
	SUB     $1, R5                                  \
	CBNZ    R5, loop                                \
done:

// func accumulateVector(dst, src *Vector, weights *[Inputs]Vector, on, off []uint16)
TEXT ·accumulateVector(SB), NOSPLIT, $0-72
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD weights+16(FP), R2
	MOVD on_base+24(FP), R8
	MOVD on_len+32(FP), R9
	MOVD off_base+48(FP), R10
	MOVD off_len+56(FP), R11
	MOVD $(VECTOR_BYTES/TILE_BYTES), R3
	MOVD $VECTOR_BYTES, R7

tile:
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1.P 64(R1), [V4.H8, V5.H8, V6.H8, V7.H8]
	ROWS(VADD, R8, R9, add, added)
	ROWS(VSUB, R10, R11, subtract, subtracted)
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	VST1.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R0)
	ADD    $TILE_BYTES, R2
	SUB    $1, R3
	CBNZ   R3, tile
	RET

// NEURONS activates eight sums, and adds them by their weights to two totals. V30 holds 0, and V31 holds 1.
#define NEURONS(sums, weights, low, high) \
	SMAX_H8(30, sums, sums)        \
	SMIN_H8(31, sums, sums)        \
	MUL_H8(sums, weights, weights) \
	SMLAL_H4(sums, weights, low)   \
	SMLAL2_H8(sums, weights, high)

// VIEW does so for all the sums of one view, and moves R2 past their weights.
#define VIEW(sums, loop) \
	MOVD   $(VECTOR_BYTES/64), R3                 \
loop:                                             \
	VLD1.P 64(sums), [V0.H8, V1.H8, V2.H8, V3.H8] \
	VLD1.P 64(R2), [V4.H8, V5.H8, V6.H8, V7.H8]   \
	NEURONS(0, 4, 16, 17)                         \
	NEURONS(1, 5, 18, 19)                         \
	NEURONS(2, 6, 16, 17)                         \
	NEURONS(3, 7, 18, 19)                         \
	SUB    $1, R3                                 \
	CBNZ   R3, loop

// func activateVector(ours, theirs *Vector, weights *[2]Vector) int32
TEXT ·activateVector(SB), NOSPLIT, $0-28
	MOVD  ours+0(FP), R0
	MOVD  theirs+8(FP), R1
	MOVD  weights+16(FP), R2
	MOVD  $const_HiddenOne, R3
	VDUP  R3, V31.H8
	VMOVI $0, V30.B16
	VMOVI $0, V16.B16
	VMOVI $0, V17.B16
	VMOVI $0, V18.B16
	VMOVI $0, V19.B16
	VIEW(R0, first)
	VIEW(R1, second)
	VADD  V17.S4, V16.S4, V16.S4
	VADD  V19.S4, V18.S4, V18.S4
	VADD  V18.S4, V16.S4, V16.S4
	VADDV V16.S4, V16
	VMOV  V16.S[0], R0
	MOVW  R0, ret+24(FP)
	RET
