//go:build avo

// Command avx2gen writes the AVX2 versions of the loops in kernels.go. The tag spares other builds
// from compiling avo.
package main

import (
	"fmt"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/chessroom/chessroom/ai/internal/nnue"
)

const (
	registerBytes = 32
	vectorBytes   = 2 * nnue.Hidden
)

func main() {
	accumulate()
	activate()
	Generate()
}

func pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }

// accumulate holds as much of the vector in registers as fits, and goes through the inputs for each such tile.
func accumulate() {
	TEXT("accumulateVector", NOSPLIT, "func(dst, src, weights *int16, on, off []uint16)")
	dst, src, weights := pointer("dst"), pointer("src"), pointer("weights")
	tile := make([]reg.VecVirtual, 16)
	for start := 0; start < vectorBytes; start += len(tile) * registerBytes {
		for i := range tile {
			tile[i] = YMM()
			VMOVDQU(src.Offset(start+i*registerBytes), tile[i])
		}
		applyRows(VPADDW, tile, weights.Offset(start), "on")
		applyRows(VPSUBW, tile, weights.Offset(start), "off")
		for i := range tile {
			VMOVDQU(tile[i], dst.Offset(start+i*registerBytes))
		}
	}
	VZEROUPPER()
	RET()
}

func applyRows(op func(...Op), tile []reg.VecVirtual, weights Mem, list string) {
	loop := fmt.Sprint(list, weights.Disp)
	inputs, left, row := Load(Param(list).Base(), GP64()), Load(Param(list).Len(), GP64()), GP64()
	TESTQ(left, left)
	JZ(LabelRef(loop + "done"))
	Label(loop)
	MOVWQZX(Mem{Base: inputs, Index: left, Scale: 2, Disp: -2}, row)
	SHLQ(U8(bits.TrailingZeros(vectorBytes)), row)
	ADDQ(weights.Base, row)
	for i := range tile {
		op(Mem{Base: row, Disp: weights.Disp + i*registerBytes}, tile[i], tile[i])
	}
	DECQ(left)
	JNZ(LabelRef(loop))
	Label(loop + "done")
}

// activate multiplies each clipped sum by its weight first, so that the square needs no wider lanes.
func activate() {
	const bytesPerTurn = 4 * registerBytes
	TEXT("activateVector", NOSPLIT, "func(ours, theirs, weights *int16) int32")
	views, weights := []Mem{pointer("ours"), pointer("theirs")}, pointer("weights")
	zero, one, total, scalar := YMM(), YMM(), YMM(), GP32()
	VPXOR(zero, zero, zero)
	VPXOR(total, total, total)
	MOVL(U32(nnue.HiddenOne), scalar)
	VMOVD(scalar, one.AsX())
	VPBROADCASTW(one.AsX(), one)

	turns := GP64()
	MOVQ(U32(vectorBytes/bytesPerTurn), turns)
	Label("loop")
	for view, sums := range views {
		for at := 0; at < bytesPerTurn; at += registerBytes {
			clipped, product := YMM(), YMM()
			VPMAXSW(sums.Offset(at), zero, clipped)
			VPMINSW(one, clipped, clipped)
			VPMULLW(weights.Offset(view*vectorBytes+at), clipped, product)
			VPMADDWD(clipped, product, product)
			VPADDD(product, total, total)
		}
		ADDQ(U32(bytesPerTurn), sums.Base)
	}
	ADDQ(U32(bytesPerTurn), weights.Base)
	DECQ(turns)
	JNZ(LabelRef("loop"))

	low, high := total.AsX(), XMM()
	VEXTRACTI128(U8(1), total, high)
	VPADDD(high, low, low)
	VPHADDD(low, low, low)
	VPHADDD(low, low, low)
	VMOVD(low, scalar)
	Store(scalar, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
