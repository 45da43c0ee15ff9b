//go:build !amd64 && !arm64

package nnue

const hasVectors = false

func accumulate(dst, src *Vector, weights *[Inputs]Vector, on, off []uint16) {
	accumulatePlain(dst, src, weights, on, off)
}

func activate(ours, theirs *Vector, weights *[2]Vector) int32 {
	return activatePlain(ours, theirs, weights)
}
