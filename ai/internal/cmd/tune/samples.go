package main

import (
	"slices"

	"github.com/chessroom/chessroom/ai/internal/eval"
	"github.com/chessroom/chessroom/chess"
)

// A count is how often a position has the feature of one weight.
type count struct {
	weight uint16
	n      int16
}

// sample is a position as the evaluation sees it, and the score that it should predict.
type sample struct {
	lead   []count    // White's counts less Black's.
	danger [2][]count // Each side's attack on the other king.
	scales [2]int
	middle float64 // The middlegame's share, from 0 to 1.
	target float64 // For White.
}

// A target mixes three things. The search's opinion is precise but shares the evaluation's
// blind spots; the result is true but noisy; the opinions of the next moves lie in between.
const (
	resultShare = 0.25
	// hindsight is how much of the later opinions' average carries back over one ply.
	hindsight = 0.88
)

// samplesOf returns the quiet positions of a game: the evaluation is not meant to judge the others.
func samplesOf(g game) (samples []sample) {
	result := float64(g.halfPoints) / 2
	targets, later := make([]float64, len(g.moves)), result
	for i := len(g.moves) - 1; i >= 0 && g.opinions[i] != 0; i-- {
		later = hindsight*later + (1-hindsight)*unpackOpinion(g.opinions[i])
		targets[i] = resultShare*result + (1-resultShare)*later
	}

	var trace eval.Trace
	p := chess.Start()
	for i, index := range g.moves {
		m := sortedMoves(&p)[index]
		quiet := !p.InCheck() && p.Captured(m) == chess.NoPieceType && m.Promotion() == chess.NoPieceType
		if g.opinions[i] != 0 && quiet {
			if trace.Take(&p); !trace.Mating {
				samples = append(samples, newSample(&trace, targets[i]))
			}
		}
		p.Apply(m)
	}
	return samples
}

func newSample(t *eval.Trace, target float64) sample {
	var buf [eval.Count]count
	counts := buf[:0]
	collect := func(start, end int, n func(int) int) int {
		for i := start; i < end; i++ {
			if n(i) != 0 {
				counts = append(counts, count{uint16(i), int16(n(i))})
			}
		}
		return len(counts)
	}
	white, black := &t.Counts[chess.White], &t.Counts[chess.Black]
	a := collect(0, eval.FirstDanger, func(i int) int { return white[i] - black[i] })
	b := collect(eval.FirstDanger, eval.FirstScale, func(i int) int { return white[i] })
	collect(eval.FirstDanger, eval.FirstScale, func(i int) int { return black[i] })
	all := slices.Clone(counts)
	return sample{
		lead: all[:a], danger: [2][]count{all[a:b], all[b:]},
		scales: t.Scales, middle: float64(t.Phase) / eval.FullPhase, target: target,
	}
}
