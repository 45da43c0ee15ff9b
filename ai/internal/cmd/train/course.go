package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/chessroom/chessroom/ai/internal/sample"
)

const (
	stepsPerCheckpoint = 10_000
	heldOutOneIn       = 200 // Positions that are never learned from, and show how well the rest was.
)

var errAnotherRun = errors.New("it is of another run: remove it to start anew")

// course is one run of training.
type course struct {
	dir, out string
	steps    int64
	rate     float64
	seed     uint64
}

// run trains until the last step or until ctx ends. Either way it leaves a checkpoint and a network.
func (c *course) run(ctx context.Context) error {
	all, err := readSamples(c.dir)
	if err != nil {
		return err
	}
	heldOutCount := (len(all)/heldOutOneIn/batchSize + 1) * batchSize
	if len(all) <= heldOutCount {
		return fmt.Errorf("%s has only %d positions", c.dir, len(all))
	}
	heldOut, lessons := all[:heldOutCount], all[heldOutCount:]

	b, checkpoint := &batch{kernels: fastKernels}, filepath.Join(c.dir, "checkpoint")
	m, err := resume(checkpoint, plan{Seed: c.seed, Steps: c.steps, Positions: int64(len(all)), Rate: c.rate})
	if err != nil {
		return fmt.Errorf("%s: %w", checkpoint, err)
	}
	if m.Steps >= c.steps {
		return save(c.out, m.network())
	}
	for {
		total, first := 0.0, m.Steps
		for ; m.Steps < min(c.steps, first+stepsPerCheckpoint) && ctx.Err() == nil; m.Steps++ {
			c.draw(&b.samples, lessons, m.Steps)
			total += b.forward(m)
			b.backward(m, c.rateAt(m.Steps))
		}
		log.Printf("step %d: loss %.6f, and %.6f on positions held out", m.Steps, total/float64(m.Steps-first), b.examine(m, heldOut))
		if err := errors.Join(save(checkpoint, m), save(c.out, m.network()), ctx.Err()); err != nil || m.Steps >= c.steps {
			return err
		}
	}
}

// resume returns the model in a checkpoint, or a new one if there is none.
func resume(checkpoint string, wanted plan) (*model, error) {
	m := newModel(wanted.Seed)
	m.Plan = wanted
	if err := m.load(checkpoint); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if m.Plan != wanted {
		return nil, fmt.Errorf("%w (it has %+v)", errAnotherRun, m.Plan)
	}
	return m, nil
}

// draw fills a batch. Strides of a large prime visit every sample in turn and part those of one game,
// and the step alone says where they have got to.
func (c *course) draw(dst *[batchSize]sample.Sample, samples []sample.Sample, step int64) {
	const prime = 2654435761
	count := uint64(len(samples))
	for i := range dst {
		dst[i] = samples[(c.seed+uint64(step)*batchSize+uint64(i))%count*prime%count]
	}
}

// rateAt rises while Adam's averages settle, and then falls steadily to nothing.
func (c *course) rateAt(step int64) float32 {
	const warmUp = 500
	return float32(c.rate * min(1, float64(step+1)/warmUp) * (1 - float64(step)/float64(c.steps)))
}

// examine returns the mean loss over some whole batches of samples.
func (b *batch) examine(m *model, samples []sample.Sample) (mean float64) {
	for part := range slices.Chunk(samples, batchSize) {
		copy(b.samples[:], part)
		mean += b.forward(m) * batchSize / float64(len(samples))
	}
	return mean
}

func readSamples(dir string) ([]sample.Sample, error) {
	names, err := filepath.Glob(filepath.Join(dir, "*"+sample.Extension))
	if err != nil {
		return nil, err
	}
	var samples []sample.Sample
	for i, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if len(data)%sample.Size != 0 {
			return nil, fmt.Errorf("%s ends in the middle of a position", name)
		}
		samples = slices.Grow(samples, (len(names)-i)*len(data)/sample.Size) // The files are all alike.
		for record := range slices.Chunk(data, sample.Size) {
			samples = append(samples, sample.Sample(record))
		}
	}
	return samples, nil
}
