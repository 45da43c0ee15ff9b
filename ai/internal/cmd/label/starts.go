package main

import (
	"math/rand/v2"
	"strings"

	"github.com/chessroom/chessroom/ai/internal/book"
	"github.com/chessroom/chessroom/chess"
)

// startPosition returns a position for a game to start from. Its variant is Chess960, as the teacher's is.
func startPosition(random *rand.Rand) chess.Position {
	for {
		var fen string
		switch percent := random.IntN(100); {
		case percent < 52:
			fen = afterRandomMoves(bookPosition(random), random.IntN(3), random)
		case percent < 68:
			fen = afterRandomMoves(chess.Start(), 3+random.IntN(6), random)
		case percent < 75:
			fen = afterRandomMoves(chess.Start960(random.IntN(960)), random.IntN(4), random)
		case percent < 87:
			fen = withMenMissing(bookPosition(random), random)
		default:
			fen = randomEnding(random)
		}
		if p, err := chess.ParseFEN(fen, chess.Chess960); err == nil && !p.InCheck() {
			return p
		}
	}
}

func bookPosition(random *rand.Rand) chess.Position {
	p := chess.Start()
	for range 4 + random.IntN(20) {
		if m := book.Choose(&p, random.Uint64()); m != chess.NoMove {
			p.Apply(m)
		}
	}
	return p
}

// randomMove returns a legal move, or NoMove if there is none.
func randomMove(p *chess.Position, random *rand.Rand) chess.Move {
	moves := p.LegalMoves()
	if len(moves) == 0 {
		return chess.NoMove
	}
	return moves[random.IntN(len(moves))]
}

func afterRandomMoves(p chess.Position, plies int, random *rand.Rand) string {
	for range plies {
		if m := randomMove(&p, random); m != chess.NoMove {
			p.Apply(m)
		}
	}
	return p.FEN()
}

// withMenMissing takes men off at random, which gives odds and unusual balances of material.
func withMenMissing(p chess.Position, random *rand.Rand) string {
	var b board
	oneIn := 3 + random.IntN(12)
	for square := range chess.NoSquare {
		if piece := p.PieceAt(square); piece.Type() == chess.King || random.IntN(oneIn) != 0 {
			b[square] = piece
		}
	}
	return b.fen(p.Turn())
}

// randomEnding scatters a few men, mostly the same for both sides. The position may be illegal.
func randomEnding(random *rand.Rand) string {
	var b board
	kinds := []chess.PieceType{chess.Knight, chess.Bishop, chess.Rook, chess.Rook, chess.Queen}
	place := func(c chess.Color, t chess.PieceType) {
		square := chess.Square(random.IntN(64))
		if t == chess.Pawn {
			square = chess.NewSquare(square.File(), 1+min(random.IntN(6), random.IntN(6))).Relative(c)
		}
		b[square] = chess.NewPiece(c, t)
	}
	for range random.IntN(3) {
		t := kinds[random.IntN(len(kinds))]
		place(chess.White, t)
		if random.IntN(3) == 0 {
			t = kinds[random.IntN(len(kinds))]
		}
		if random.IntN(8) != 0 {
			place(chess.Black, t)
		}
	}
	pawns := random.IntN(6)
	for c := chess.White; c <= chess.Black; c++ {
		for range pawns + random.IntN(2) {
			place(c, chess.Pawn)
		}
		place(c, chess.King)
	}
	return b.fen(chess.Color(random.IntN(2)))
}

type board [64]chess.Piece

// fen grants every castling right, of which ParseFEN keeps those that the board allows.
func (b *board) fen(turn chess.Color) string {
	var ranks [8]string
	for square := range chess.NoSquare {
		ranks[7-square.Rank()] += b[square].String()
	}
	rights := "-"
	if b[chess.NewSquare(4, 0)].Type() == chess.King && b[chess.NewSquare(4, 7)].Type() == chess.King {
		rights = "KQkq"
	}
	return strings.ReplaceAll(strings.Join(ranks[:], "/"), "-", "1") + " " + turn.String()[:1] + " " + rights
}
