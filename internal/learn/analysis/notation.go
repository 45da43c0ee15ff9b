package analysis

import (
	"math"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

// Move is a move with the position after it, so that a client needs no rules to show it.
type Move struct {
	UCI   string `json:"uci"`
	SAN   string `json:"san"`
	FEN   string `json:"fen"`
	Check bool   `json:"check"`
}

// Describe words a legal move of p.
func Describe(p *chess.Position, m chess.Move) Move {
	next := p.Play(m)
	return Move{UCI: p.UCI(m), SAN: p.SAN(m), FEN: next.FEN(), Check: next.InCheck()}
}

// DescribeAll words moves that are played one after another from p.
func DescribeAll(p chess.Position, moves []chess.Move) []Move {
	described := make([]Move, len(moves))
	for i, m := range moves {
		described[i] = Describe(&p, m)
		p.Apply(m)
	}
	return described
}

// Score has one of its fields set.
type Score struct {
	CP *int `json:"cp,omitempty"`
	// Mate counts moves, and is negative for the side that is mated. Zero is mate on the board.
	Mate *int `json:"mate,omitempty"`
}

// ScoreOf converts the engine's score.
func ScoreOf(s ai.Score) Score {
	if s.Mate != 0 {
		return Score{Mate: &s.Mate}
	}
	return Score{CP: &s.CP}
}

// ForWhite turns a score for side into one for White.
func ForWhite(s ai.Score, side chess.Color) ai.Score {
	if side == chess.Black {
		return ai.Score{CP: -s.CP, Mate: -s.Mate}
	}
	return s
}

// WinPercent is a side's winning chances, from 0 to 100, by the formula of lichess.
func WinPercent(s ai.Score) float64 {
	const decisive = 1000 // centipawns
	cp := max(-decisive, min(decisive, s.CP+s.Mate*decisive))
	return 100 / (1 + math.Exp(-0.00368208*float64(cp)))
}

// Tenths rounds a percentage for the wire.
func Tenths(percent float64) float64 { return math.Round(percent*10) / 10 }

// Line is the play that the engine expects, with its score and winning chances for White.
type Line struct {
	Score Score   `json:"score"`
	Win   float64 `json:"win"`
	Moves []Move  `json:"moves"`
}

// DescribeLine words the first plies of a line that the engine found in p.
func DescribeLine(p *chess.Position, line ai.Line, plies int) Line {
	score := ForWhite(line.Score, p.Turn())
	return Line{ScoreOf(score), Tenths(WinPercent(score)), DescribeAll(*p, line.PV[:min(plies, len(line.PV))])}
}
