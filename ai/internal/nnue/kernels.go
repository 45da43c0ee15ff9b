package nnue

// These are the inner loops in plain Go. The assembly must give the same bits, even where a number overflows.

//go:generate go run -tags avo ./avx2gen -out kernels_amd64.s

// accumulatePlain sets dst to src, plus the weights of the inputs that turn on, less those that turn off.
func accumulatePlain(dst, src *Vector, weights *[Inputs]Vector, on, off []uint16) {
	*dst = *src
	for _, input := range on {
		for i, w := range &weights[input] {
			dst[i] += w
		}
	}
	for _, input := range off {
		for i, w := range &weights[input] {
			dst[i] -= w
		}
	}
}

// activatePlain clips each sum to between 0 and 1, squares it, and adds them all up by their weights.
func activatePlain(ours, theirs *Vector, weights *[2]Vector) (total int32) {
	for view, sums := range [...]*Vector{ours, theirs} {
		for i, w := range &weights[view] {
			clipped := min(max(sums[i], 0), HiddenOne)
			total += int32(clipped*w) * int32(clipped)
		}
	}
	return total
}
