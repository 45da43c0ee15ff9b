package main

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/chessroom/chessroom/ai/internal/eval"
	"github.com/chessroom/chessroom/ai/internal/nnue"
	"github.com/chessroom/chessroom/ai/internal/sample"
	"github.com/chessroom/chessroom/chess"
)

// randomPositions come from random games, and their samples have the classical evaluation's scores.
func randomPositions(count int) (positions []chess.Position, samples []sample.Sample) {
	random, p := rand.New(rand.NewPCG(1, 1)), chess.Start()
	var judge eval.Evaluator
	for len(samples) < count {
		moves := p.LegalMoves()
		if len(moves) == 0 || p.FullMove() > 60 {
			p = chess.Start()
			continue
		}
		p.Apply(moves[random.IntN(len(moves))])
		positions, samples = append(positions, p), append(samples, sample.New(&p, int16(judge.Evaluate(&p))))
	}
	return positions, samples
}

func TestTrainingLearnsWhatTheEngineThenComputes(t *testing.T) {
	positions, samples := randomPositions(batchSize)
	m, b := newModel(1), &batch{kernels: fastKernels, samples: [batchSize]sample.Sample(samples)}
	before := b.forward(m)
	after := before
	for range 15 {
		b.backward(m, 0.002)
		after = b.forward(m)
	}
	if after > before/2 {
		t.Errorf("the loss went from %f to %f", before, after)
	}
	n := m.network()
	n.Centipawns = nnue.SumOne // Then a score is the output itself.
	for i := range positions {
		var sums nnue.Sums
		n.Refresh(&sums, &positions[i])
		if got := n.Evaluate(&sums, &positions[i]); got != int(b.guess[i]) {
			t.Fatalf("%s: the engine has %d, and the trainer %d", positions[i].FEN(), got, b.guess[i])
		}
	}
}

func TestAssemblyGivesTheSameBitsAsPlainGo(t *testing.T) {
	type state struct {
		table                   [20]strip
		sums, rounded, gradient strip
		learner
		total int32
	}
	var states [2]state
	for i, k := range []kernels{fastKernels, plainKernels} {
		s, random := &states[i], rand.New(rand.NewPCG(2, 2))
		for turn := range 200 {
			spread := []int{50, 1 << 15}[turn%2]
			for j := range stripWidth {
				s.table[turn%len(s.table)][j] = int16(random.IntN(2*spread) - spread)
			}
			k.gather(&s.sums, s.table[:], []uint16{0, uint16(random.IntN(len(s.table))), 2, uint16(random.IntN(len(s.table)))})
			s.total += k.activate(&s.sums, &s.rounded)
			k.propagate(&s.sums, &s.rounded, &s.gradient, int16(random.IntN(20_000)-10_000))
			step := adam{meanShare: 0.1, squareShare: 0.001, rate: 3, kept: 0.999, limit: nnue.OutputOne - 1, tiny: 1e-6, epsilon: 0.1}
			k.descend(&s.rounded, &s.learner, &s.sums, &step)
			k.descend(&s.rounded, &s.learner, &s.gradient, &step)
		}
	}
	if states[0] != states[1] || states[0].total == 0 {
		t.Errorf("got %v, want %v", states[0].learner, states[1].learner)
	}
}

// stopAfter is a context that ends once it has been asked so many times.
type stopAfter struct {
	context.Context
	asks int
}

func (s *stopAfter) Err() error {
	if s.asks--; s.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAStoppedRunEndsWithTheSameNetwork(t *testing.T) {
	_, samples := randomPositions(2*batchSize + 100)
	var data []byte
	for _, s := range samples {
		data = append(data, s[:]...)
	}
	newCourse := func() *course {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "1"+sample.Extension), data, 0o600); err != nil {
			t.Fatal(err)
		}
		return &course{dir: dir, out: filepath.Join(dir, "network"), steps: 3, rate: 2, seed: 5}
	}
	train := func(ctx context.Context, c *course, want error) []byte {
		if err := c.run(ctx); !errors.Is(err, want) {
			t.Fatal(err)
		}
		network, err := os.ReadFile(c.out)
		if err != nil {
			t.Fatal(err)
		}
		return network
	}
	whole, stopped := train(t.Context(), newCourse(), nil), newCourse()
	if bytes.Equal(train(&stopAfter{t.Context(), 2}, stopped, context.Canceled), whole) {
		t.Fatal("the last step changed nothing")
	}
	// One step is left, and then the run asks once more.
	if !bytes.Equal(train(&stopAfter{t.Context(), 2}, stopped, nil), whole) {
		t.Error("the networks differ")
	}
	if stopped.out += " again"; !bytes.Equal(train(t.Context(), stopped, nil), whole) {
		t.Error("a run that had ended gave another network")
	}

	seed, steps, rate := *stopped, *stopped, *stopped
	seed.seed, steps.steps, rate.rate = 6, 4, 1
	for _, other := range []*course{&seed, &steps, &rate} {
		train(t.Context(), other, errAnotherRun)
	}
	if err := os.WriteFile(filepath.Join(stopped.dir, "2"+sample.Extension), data, 0o600); err != nil {
		t.Fatal(err)
	}
	train(t.Context(), stopped, errAnotherRun)
}
