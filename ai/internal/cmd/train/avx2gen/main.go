//go:build avo

// Command avx2gen writes the AVX2 versions of the trainer's kernels. The tag spares other builds from
// compiling avo.
package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/chessroom/chessroom/ai/internal/nnue"
)

const (
	registerBytes = 32
	stripBytes    = 8 * registerBytes
)

func main() {
	for _, kernel := range []func(){gather, activate, propagate, descend} {
		kernel()
		VZEROUPPER()
		RET()
	}
	Generate()
}

func address(param string) Mem { return Mem{Base: Load(Param(param), GP64())} }

func broadcast(scalar reg.Register) reg.VecVirtual {
	lanes := YMM()
	VMOVD(scalar, lanes.AsX())
	VPBROADCASTW(lanes.AsX(), lanes)
	return lanes
}

func zeros() reg.VecVirtual {
	lanes := YMM()
	VPXOR(lanes, lanes, lanes)
	return lanes
}

// clipper returns a register of ones, and a function that loads sums and clips them.
func clipper() (one reg.VecVirtual, clip func(Mem) reg.VecVirtual) {
	scalar, zero := GP32(), zeros()
	MOVL(U32(nnue.HiddenOne), scalar)
	one = broadcast(scalar)
	return one, func(sums Mem) reg.VecVirtual {
		clipped := YMM()
		VPMAXSW(sums, zero, clipped)
		VPMINSW(one, clipped, clipped)
		return clipped
	}
}

func gather() {
	TEXT("gatherAVX2", NOSPLIT, "func(dst *int16, table []int16, rows []uint16)")
	dst, table := address("dst"), Load(Param("table").Base(), GP64())
	rows, left, row := Load(Param("rows").Base(), GP64()), Load(Param("rows").Len(), GP64()), GP64()
	var sums [stripBytes / registerBytes]reg.VecVirtual
	for i := range sums {
		sums[i] = zeros()
	}
	Label("loop")
	MOVWQZX(Mem{Base: rows}, row)
	SHLQ(U8(bits.TrailingZeros(stripBytes)), row)
	ADDQ(table, row)
	for i, sum := range sums {
		VPADDSW(Mem{Base: row, Disp: i * registerBytes}, sum, sum)
	}
	ADDQ(U8(2), rows)
	DECQ(left)
	JNZ(LabelRef("loop"))
	for i, sum := range sums {
		VMOVDQU(sum, dst.Offset(i*registerBytes))
	}
}

func activate() {
	TEXT("activateAVX2", NOSPLIT, "func(sums, weights *int16) int32")
	sums, weights, total := address("sums"), address("weights"), zeros()
	_, clip := clipper()
	for at := 0; at < stripBytes; at += registerBytes {
		clipped, product := clip(sums.Offset(at)), YMM()
		VPMULLW(weights.Offset(at), clipped, product)
		VPMADDWD(clipped, product, product)
		VPADDD(product, total, total)
	}
	low, high, scalar := total.AsX(), XMM(), GP32()
	VEXTRACTI128(U8(1), total, high)
	VPADDD(high, low, low)
	VPHADDD(low, low, low)
	VPHADDD(low, low, low)
	VMOVD(low, scalar)
	Store(scalar, ReturnIndex(0))
}

func propagate() {
	TEXT("propagateAVX2", NOSPLIT, "func(sums, weights, gradient *int16, slope int16)")
	sums, weights, gradient := address("sums"), address("weights"), address("gradient")
	slope := broadcast(Load(Param("slope"), GP32()))
	one, clip := clipper()
	for at := 0; at < stripBytes; at += registerBytes {
		clipped, sloped, x := clip(sums.Offset(at)), YMM(), YMM()
		VPSLLW(U8(7), clipped, sloped)
		VPMULHRSW(slope, sloped, sloped)

		VPSLLW(U8(5), clipped, x)
		VPMULHRSW(sloped, x, x)
		VPADDSW(gradient.Offset(at), x, x)
		VMOVDQU(x, gradient.Offset(at))

		VMOVDQU(weights.Offset(at), x)
		VPSLLW(U8(8), x, x)
		VPMULHRSW(sloped, x, x)
		VPCMPGTW(clipped, one, clipped)
		VPAND(clipped, x, x)
		VMOVDQU(x, sums.Offset(at))
	}
}

func descend() {
	const fineBytes = 2 * stripBytes
	TEXT("descendAVX2", NOSPLIT, "func(rounded, l, gradient, step *int16)")
	rounded, weights, gradient, step := address("rounded"), address("l"), address("gradient"), address("step")
	nextField := func() reg.VecVirtual {
		lanes := YMM()
		VBROADCASTSS(step, lanes)
		step = step.Offset(4)
		return lanes
	}
	meanShare, squareShare, rate, kept := nextField(), nextField(), nextField(), nextField()
	limit, tiny, epsilon, least := nextField(), nextField(), nextField(), zeros()
	VSUBPS(limit, least, least)
	average := func(running Mem, x, share reg.VecVirtual) {
		VSUBPS(running, x, x)
		VMULPS(share, x, x)
		VADDPS(running, x, x)
		VMOVUPS(x, running)
	}

	mean, square, w, left := YMM(), YMM(), YMM(), GP64()
	MOVQ(U32(fineBytes/registerBytes), left)
	Label("loop")
	VPMOVSXWD(gradient, mean)
	VCVTDQ2PS(mean, mean)
	VADDPS(tiny, mean, mean)
	VMULPS(mean, mean, square)
	average(weights.Offset(fineBytes), mean, meanShare)
	average(weights.Offset(2*fineBytes), square, squareShare)
	VSQRTPS(square, square)
	VADDPS(epsilon, square, square)
	VDIVPS(square, mean, mean)
	VMULPS(rate, mean, mean)
	VMULPS(weights, kept, w)
	VSUBPS(mean, w, w)
	VMAXPS(least, w, w)
	VMINPS(limit, w, w)
	VMOVUPS(w, weights)

	high := XMM()
	VCVTPS2DQ(w, w)
	VEXTRACTI128(U8(1), w, high)
	VPACKSSDW(high, w.AsX(), high)
	VMOVDQU(high, rounded)
	ADDQ(U8(registerBytes), weights.Base)
	ADDQ(U8(registerBytes/2), gradient.Base)
	ADDQ(U8(registerBytes/2), rounded.Base)
	DECQ(left)
	JNZ(LabelRef("loop"))
}
