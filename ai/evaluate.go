package ai

import (
	"github.com/chessroom/chessroom/ai/internal/eval"
	"github.com/chessroom/chessroom/chess"
)

// Evaluate returns the classical value of p for the side to move, in centipawns and without any search. It
// knows nothing of mate or stalemate, and stays within ±20,000. It is safe for concurrent use.
func Evaluate(p *chess.Position) int {
	var e eval.Evaluator
	return e.Evaluate(p)
}

// Term is one part of an evaluation, such as "Mobility", with the centipawns that it gives each side.
type Term struct {
	Name         string
	White, Black int
}

// Explain splits the evaluation into terms, always the same ones in the same order. The sum of
// White less Black is Evaluate(p) if White is to move, and its negative otherwise.
func Explain(p *chess.Position) []Term {
	var terms []Term
	for _, t := range eval.Explain(p) {
		terms = append(terms, Term{t.Name, t.Sides[chess.White], t.Sides[chess.Black]})
	}
	return terms
}
