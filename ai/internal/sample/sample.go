// Package sample is the format of the network's training data. A file is a row of Samples.
package sample

import (
	"encoding/binary"

	"github.com/chessroom/chessroom/chess"
)

// Extension ends the name of a file.
const Extension = ".samples"

// Size is the length of a Sample in bytes.
const Size = scoreAt + 2

const (
	menAt   = 8
	scoreAt = menAt + 32/2
)

// Sample is a position and its score, turned so that White is to move. It holds the occupied
// squares, then four bits for the man on each, then the score. Numbers are little-endian.
type Sample [Size]byte

// New packs a position with its score, in the teacher's centipawns for the side to move.
func New(p *chess.Position, score int16) (s Sample) {
	var occupied chess.Bitboard
	for square := range chess.NoSquare {
		piece := p.PieceAt(square.Relative(p.Turn()))
		if piece == chess.NoPiece {
			continue
		}
		i := occupied.Count()
		s[menAt+i/2] |= byte(chess.NewPiece(piece.Color()^p.Turn(), piece.Type())) << (i % 2 * 4)
		occupied |= square.Bitboard()
	}
	binary.LittleEndian.PutUint64(s[:], uint64(occupied))
	binary.LittleEndian.PutUint16(s[scoreAt:], uint16(score))
	return s
}

// Occupied returns the squares of all men.
func (s *Sample) Occupied() chess.Bitboard { return chess.Bitboard(binary.LittleEndian.Uint64(s[:])) }

// Man returns the piece on the occupied square that has i occupied squares below it.
func (s *Sample) Man(i int) chess.Piece { return chess.Piece(s[menAt+i>>1&15] >> (i & 1 * 4) & 15) }

// Score returns the label.
func (s *Sample) Score() int { return int(int16(binary.LittleEndian.Uint16(s[scoreAt:]))) }
