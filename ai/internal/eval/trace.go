package eval

import (
	"slices"

	"github.com/chessroom/chessroom/chess"
)

// Trace is an evaluation taken apart, for the tuner and for explanations.
type Trace struct {
	Counts [2][Count]int // How often each side has each feature.
	Phase  int
	Scales [2]int // The scale weight that applies if this side leads.
	Value  int    // For White.
	Mating bool   // Against a lone king, where the value follows fixed directions.
}

// Take fills the trace from p.
func (t *Trace) Take(p *chess.Position) {
	*t = Trace{Phase: gamePhase(p)}
	e := Evaluator{trace: t}
	if t.Value = e.Evaluate(p); p.Turn() == chess.Black {
		t.Value = -t.Value
	}
	white, black := &e.sides[chess.White], &e.sides[chess.Black]
	t.Scales = [2]int{e.endingKind(white, black), e.endingKind(black, white)}
	t.Mating = e.isMating(white, black) || e.isMating(black, white)
}

// Weights returns the weights in use.
func Weights() [Count]Score { return weights }

func (t *Trace) sum(c chess.Color, start, end int) (total Score) {
	for i := start; i < end; i++ {
		total += weights[i] * Score(t.Counts[c][i])
	}
	return total
}

// Term is one part of an evaluation: the centipawns that it gives each side.
type Term struct {
	Name  string
	Sides [2]int
}

var termNames = []string{
	termMaterial, termPlacement, termBishopPair, termMobility, termActivity, termPawns, termPassed,
	termKing, termThreats, termTempo, termEnding,
}

// Explain splits the evaluation of p into terms. White's parts less Black's are its value for White.
func Explain(p *chess.Position) []Term {
	var t Trace
	t.Take(p)
	scores := make([][2]Score, len(termNames))
	for c := chess.White; c <= chess.Black; c++ {
		for i, table := range Tables {
			if table.Start < FirstDanger {
				scores[slices.Index(termNames, table.Term)][c] += t.sum(c, table.Start, TableEnd(i))
			}
		}
		scores[slices.Index(termNames, termKing)][c.Other()] -= attackBonus(t.sum(c, FirstDanger, FirstScale))
	}

	terms, rest := make([]Term, len(termNames)), t.Value
	for i, name := range termNames {
		terms[i].Name = name
		for c, score := range scores[i] {
			terms[i].Sides[c] = taper(score.Middle(), score.End(), t.Phase)
		}
		rest -= terms[i].Sides[chess.White] - terms[i].Sides[chess.Black]
	}
	// What the kind of ending adds or takes away, with the rounding, is the leader's.
	if ending := &terms[len(terms)-1]; t.Value-rest >= 0 {
		ending.Sides[chess.White] = rest
	} else {
		ending.Sides[chess.Black] = -rest
	}
	return terms
}

// Glance values p as a beginner does, for the side to move: by which men there are and where they
// stand, blind to what attacks what.
func Glance(p *chess.Position) int {
	var t Trace
	t.Take(p)
	seen := func(c chess.Color) Score { return t.sum(c, material, doubled) + t.sum(c, passed, candidate) }
	lead := seen(p.Turn()) - seen(p.Turn().Other())
	return taper(lead.Middle(), lead.End(), t.Phase)
}
