package chess

import "math/rand/v2"

// zobristKeys holds a random number for each fact about a position. A position's key is the
// exclusive-or of those that are true of it.
type zobristKeys struct {
	piece       [16][64]uint64
	castling    [64]uint64 // By the rook's square.
	enPassant   [8]uint64  // By file.
	blackToMove uint64
}

var zobrist = func() (z zobristKeys) {
	random := rand.NewPCG(0x6368657373, 0x726f6f6d)
	fill := func(keys []uint64) {
		for i := range keys {
			keys[i] = random.Uint64()
		}
	}
	for piece := range z.piece {
		fill(z.piece[piece][:])
	}
	fill(z.castling[:])
	fill(z.enPassant[:])
	z.blackToMove = random.Uint64()
	return z
}()
