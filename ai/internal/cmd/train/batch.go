package main

import (
	"math"

	"github.com/chessroom/chessroom/ai/internal/nnue"
	"github.com/chessroom/chessroom/ai/internal/sample"
	"github.com/chessroom/chessroom/chess"
)

// batchSize is small enough that one strip of all its sums stays in the cache.
const batchSize = 2048

// batch is the samples of one step. View 2i is that of sample i's side to move, and 2i+1 the other's.
type batch struct {
	sums      [strips][2 * batchSize]strip // By view. Going backward turns them into their gradients.
	gradients [rowCount]strip

	kernels
	samples [batchSize]sample.Sample
	rows    [2 * batchSize][]uint16 // By view: the rows that it turns on.
	views   [outputRows][]uint16    // By row: the views that turn it on.
	output  [batchSize]int
	guess   [batchSize]int32
	slope   [batchSize]int16 // Of the loss in the guess, as a fraction of 15 bits.
}

// index lists the inputs of the samples.
func (b *batch) index() {
	for row := range b.views {
		b.views[row] = b.views[row][:0]
	}
	for i := range b.samples {
		s := &b.samples[i]
		b.output[i] = nnue.OutputFor(s.Occupied())
		for side := chess.White; side <= chess.Black; side++ {
			view := 2*i + int(side)
			b.rows[view] = append(appendInputs(b.rows[view][:0], s, side), biasRow)
			for _, row := range b.rows[view] {
				b.views[row] = append(b.views[row], uint16(view))
			}
		}
	}
}

func appendInputs(inputs []uint16, s *sample.Sample, side chess.Color) []uint16 {
	king := s.Occupied()
	for i := 0; s.Man(i) != chess.NewPiece(side, chess.King); i++ {
		king = king.Rest()
	}
	view := nnue.ViewOf(side, king.First())
	for i, men := 0, s.Occupied(); men != 0; i, men = i+1, men.Rest() {
		inputs = append(inputs, view.Input(s.Man(i), men.First()))
	}
	return inputs
}

// forward judges the samples, and returns their mean loss.
func (b *batch) forward(m *model) float64 {
	b.index()
	clear(b.guess[:])
	for s := range strips {
		rows := &m.Rounded[s]
		for view := range b.rows {
			b.gather(&b.sums[s][view], rows[:], b.rows[view])
			b.guess[view/2] += b.activate(&b.sums[s][view], &rows[b.outputRow(view)])
		}
	}
	total := 0.0
	for i, guess := range &b.guess {
		value, slope := loss(float64(guess)/nnue.SumOne, float64(b.samples[i].Score())/teacherCentipawns)
		total, b.slope[i] = total+value, int16(slope*(1<<15))
	}
	return total / batchSize
}

// loss is mostly the squared error in winning chances. Those hardly tell one large lead from another, so a
// little of the error in the score itself is added.
func loss(guess, label float64) (value, slope float64) {
	const scoreShare = 0.002
	chances := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	p := chances(guess)
	miss, smoothed := p-chances(label), math.Sqrt(1+(guess-label)*(guess-label))
	return miss*miss + scoreShare*(smoothed-1), 2*miss*p*(1-p) + scoreShare*(guess-label)/smoothed
}

// backward follows forward, and moves the weights one step down the loss.
func (b *batch) backward(m *model, rate float32) {
	const weightDecay = 0.03
	hidden := adam{meanShare: 0.1, squareShare: 0.001, kept: 1 - rate*weightDecay, tiny: 1e-6, epsilon: 0.1}
	output := hidden
	// The limits keep the engine's integers from overflowing.
	hidden.rate, hidden.limit = rate*nnue.HiddenOne, math.MaxInt16/(32+1)
	output.rate, output.limit = rate*nnue.OutputOne, nnue.OutputOne-1

	for s := range strips {
		rows, learners := &m.Rounded[s], &m.Learners[s]
		clear(b.gradients[outputRows:])
		for view := range b.rows {
			row := b.outputRow(view)
			b.propagate(&b.sums[s][view], &rows[row], &b.gradients[row], b.slope[view/2])
		}
		for row := outputRows; row < rowCount; row++ {
			b.descend(&rows[row], &learners[row], &b.gradients[row], &output)
		}
		for row, views := range &b.views {
			if len(views) > 0 {
				b.gather(&b.gradients[row], b.sums[s][:], views)
				b.descend(&rows[row], &learners[row], &b.gradients[row], &hidden)
			}
		}
	}
}

func (b *batch) outputRow(view int) int { return outputRows + 2*b.output[view/2] + view%2 }
