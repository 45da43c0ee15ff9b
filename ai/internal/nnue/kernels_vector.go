//go:build amd64 || arm64

package nnue

func accumulate(dst, src *Vector, weights *[Inputs]Vector, on, off []uint16) {
	if hasVectors {
		accumulateVector(dst, src, weights, on, off)
	} else {
		accumulatePlain(dst, src, weights, on, off)
	}
}

func activate(ours, theirs *Vector, weights *[2]Vector) int32 {
	if hasVectors {
		return activateVector(ours, theirs, weights)
	}
	return activatePlain(ours, theirs, weights)
}

//go:noescape
func accumulateVector(dst, src *Vector, weights *[Inputs]Vector, on, off []uint16)

//go:noescape
func activateVector(ours, theirs *Vector, weights *[2]Vector) int32
