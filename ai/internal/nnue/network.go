// Package nnue is the neural evaluation: a network of one hidden layer, whose sums follow each move
// and need not be made anew. All its arithmetic is in integers, so every machine gives the same scores.
package nnue

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/chessroom/chessroom/chess"
)

// The shape of the network. Each side has its own view of the board, and both share the hidden layer's weights.
const (
	Inputs  = 2 * 6 * 64 // Own or enemy man, kind, square.
	Hidden  = 512
	Outputs = 8 // One is chosen by the number of men.
)

// The integers that stand for 1. The product of an activation and an output weight, which is always
// less than 1, fits in 16 bits.
const (
	HiddenOne = 255
	OutputOne = 128
	SumOne    = HiddenOne * HiddenOne * OutputOne
)

// Vector has a number for each hidden neuron.
type Vector = [Hidden]int16

// Network is the weights. Its file is these fields in order, little-endian.
type Network struct {
	Input      [Inputs]Vector
	Bias       Vector
	Output     [Outputs][2]Vector // For the view of the side to move, then the other's.
	Centipawns int32              // What an output of 1 is worth.
}

// File is the built-in network, which ai/internal/cmd/train writes.
//
//go:embed network.bin
var File string

// BuiltIn returns the network in File. Reading it takes a few milliseconds, so that waits for the first use.
var BuiltIn = sync.OnceValue(func() *Network {
	n := new(Network)
	if _, err := binary.Decode([]byte(File), binary.LittleEndian, n); err != nil {
		panic(fmt.Sprint("the built-in network is damaged: ", err))
	}
	return n
})

// View is how one side sees the board: from its own end, and mirrored so that its king is on the queenside.
type View struct {
	side chess.Color
	flip chess.Square
}

// ViewOf returns the view of the side whose king stands on a square.
func ViewOf(side chess.Color, king chess.Square) View {
	return View{side, chess.Square(7 * (king.File() / 4)).Relative(side)}
}

// Input returns the input that a man on a square turns on.
func (v View) Input(man chess.Piece, s chess.Square) uint16 {
	return (uint16(man.Color()^v.side)*6+uint16(man.Type()-chess.Pawn))*64 + uint16(s^v.flip)
}

// OutputFor returns which output judges a position with men on these squares.
func OutputFor(occupied chess.Bitboard) int { return (occupied.Count() - 1) / 4 % Outputs }
