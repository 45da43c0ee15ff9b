package nnue

import "github.com/chessroom/chessroom/chess"

// Sums is the hidden layer of one position before its activation, in White's view and in Black's.
type Sums [2]Vector

// Refresh makes the sums of p from nothing.
func (n *Network) Refresh(sums *Sums, p *chess.Position) {
	n.refresh(&sums[chess.White], p, chess.White)
	n.refresh(&sums[chess.Black], p, chess.Black)
}

func (n *Network) refresh(sum *Vector, p *chess.Position, side chess.Color) {
	var on [32]uint16
	view := ViewOf(side, p.King(side))
	accumulate(sum, &n.Bias, &n.Input, view.appendInputs(on[:0], p, p.Occupied()), nil)
}

// Update makes the sums of p from those of the position one move before it.
func (n *Network) Update(sums *Sums, p *chess.Position, earlier *Sums, before *chess.Position) {
	// In Chess960 a king and a rook may change places, which the colors do not show.
	changed := p.ByColor(chess.White) ^ before.ByColor(chess.White) | (p.ByColor(chess.Black) ^ before.ByColor(chess.Black)) |
		(p.ByType(chess.King) ^ before.ByType(chess.King))
	arrived, left := changed&p.Occupied(), changed&before.Occupied()
	for side := chess.White; side <= chess.Black; side++ {
		view := ViewOf(side, p.King(side))
		if view != ViewOf(side, before.King(side)) {
			n.refresh(&sums[side], p, side)
			continue
		}
		var on, off [2]uint16
		accumulate(&sums[side], &earlier[side], &n.Input, view.appendInputs(on[:0], p, arrived), view.appendInputs(off[:0], before, left))
	}
}

func (v View) appendInputs(inputs []uint16, p *chess.Position, men chess.Bitboard) []uint16 {
	for ; men != 0; men = men.Rest() {
		inputs = append(inputs, v.Input(p.PieceAt(men.First()), men.First()))
	}
	return inputs
}

// Evaluate returns the value of p, whose sums these are, in centipawns for the side to move.
func (n *Network) Evaluate(sums *Sums, p *chess.Position) int {
	sum := activate(&sums[p.Turn()&1], &sums[p.Turn().Other()&1], &n.Output[OutputFor(p.Occupied())])
	return int(int64(sum) * int64(n.Centipawns) / SumOne)
}
