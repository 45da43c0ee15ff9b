package main

import (
	"math"

	"github.com/chessroom/chessroom/ai/internal/nnue"
)

//go:generate go run -tags avo ./avx2gen -out kernels_amd64.s

// A strip is the part of a layer that fits in vector registers. Working through a whole batch for one
// strip at a time keeps that strip's weights in the cache. Both passes use the engine's own integers,
// which halves the memory that they read, and leaves no surprise when the network is rounded.
type (
	strip     = [stripWidth]int16
	fineStrip = [stripWidth]float32
)

const stripWidth = 128

// kernels are the inner loops of training.
type kernels struct {
	// gather sets dst to the saturating sum of some rows of a table, at least one.
	gather func(dst *strip, table []strip, rows []uint16)
	// activate clips each sum to between 0 and 1, squares it, and adds them up by their weights.
	activate func(sums, weights *strip) int32
	// propagate takes the slope of the loss in what activate returned. It adds to the gradient of the
	// weights, and replaces the sums with their own gradient. Adam needs neither to be to scale.
	propagate func(sums, weights, gradient *strip, slope int16)
	// descend is one step of AdamW, after which it rounds the weights.
	descend func(rounded *strip, l *learner, gradient *strip, step *adam)
}

// learner is a strip of weights as they are before rounding, with Adam's running averages of their
// gradient and of its square. The assembly reads the fields by their order, as it does adam's.
type learner struct{ Weights, Mean, Square fineStrip }

// adam is the settings of one step.
type adam struct {
	meanShare, squareShare float32 // The new gradient's share in each running average.
	rate, kept             float32 // The learning rate, and what weight decay leaves.
	limit                  float32 // No weight goes beyond it, on either side.
	// tiny is added to the gradient, to keep clear of denormal numbers, and epsilon to the divisor.
	tiny, epsilon float32
}

// fastKernels are the quickest that this machine can run. They give the same bits as the plain ones.
var fastKernels = plainKernels

var plainKernels = kernels{
	gather: func(dst *strip, table []strip, rows []uint16) {
		*dst = strip{}
		for _, row := range rows {
			for i, x := range &table[row] {
				dst[i] = addSaturating(dst[i], x)
			}
		}
	},
	activate: func(sums, weights *strip) (total int32) {
		for i, sum := range sums {
			total += int32(clip(sum)*weights[i]) * int32(clip(sum))
		}
		return total
	},
	propagate: func(sums, weights, gradient *strip, slope int16) {
		for i, sum := range sums {
			sloped := times(slope, clip(sum)<<7)
			gradient[i] = addSaturating(gradient[i], times(sloped, clip(sum)<<5)) // A quarter, for room to add up.
			if sums[i] = 0; sum < nnue.HiddenOne {
				sums[i] = times(sloped, weights[i]<<8)
			}
		}
	},
	descend: func(rounded *strip, l *learner, gradient *strip, step *adam) {
		// The conversions of products keep the compiler from fusing them with sums, which rounds differently.
		for i := range gradient {
			g := float32(gradient[i]) + step.tiny
			l.Mean[i] += float32(step.meanShare * (g - l.Mean[i]))
			l.Square[i] += float32(step.squareShare * (float32(g*g) - l.Square[i]))
			change := l.Mean[i] / (float32(math.Sqrt(float64(l.Square[i]))) + step.epsilon)
			l.Weights[i] = min(max(float32(l.Weights[i]*step.kept)-float32(step.rate*change), -step.limit), step.limit)
			rounded[i] = int16(math.RoundToEven(float64(l.Weights[i])))
		}
	},
}

func clip(sum int16) int16 { return min(max(sum, 0), nnue.HiddenOne) }

func addSaturating(a, b int16) int16 {
	return int16(min(max(int32(a)+int32(b), math.MinInt16), math.MaxInt16))
}

// times multiplies a by a fraction of 15 bits, and rounds.
func times(a, fraction int16) int16 { return int16((int32(a)*int32(fraction) + 1<<14) >> 15) }
