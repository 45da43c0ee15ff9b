package main

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/chessroom/chessroom/ai/internal/eval"
	"github.com/chessroom/chessroom/ai/internal/search"
	"github.com/chessroom/chessroom/chess"
)

func someGames(count int) (games []game) {
	searcher, random := search.New(1), rand.New(rand.NewPCG(1, 1))
	for len(games) < count {
		if g, ok := playGame(searcher, 200, random); ok {
			games = append(games, g)
		}
	}
	return games
}

func TestGamesSurviveTheirFile(t *testing.T) {
	name, games := filepath.Join(t.TempDir(), "games.gz"), someGames(3)
	for _, batch := range [][]game{games[:1], games[1:]} {
		if err := appendGames(name, batch); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := readGames(name); err != nil || !reflect.DeepEqual(got, games) {
		t.Errorf("got %v (%v), want %v", got, err, games)
	}
}

func TestModelAgreesWithTheEvaluation(t *testing.T) {
	m := modelOf(eval.Weights())
	var trace eval.Trace
	for _, g := range someGames(3) {
		p := chess.Start()
		for _, index := range g.moves {
			trace.Take(&p)
			s := newSample(&trace, 0)
			if got := m.evaluate(&s).value; !trace.Mating && math.Abs(got-float64(trace.Value)) > 3 {
				t.Fatalf("%s: the model says %.1f, and the evaluation %d", p.FEN(), got, trace.Value)
			}
			p.Apply(sortedMoves(&p)[index])
		}
	}
}

func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	const nudge = 1e-4
	m, samples := modelOf(eval.Priors()), samplesOf(someGames(1)[0])
	for i := range m {
		m[i].middle += 0.013 // Off the corners of max(0, x).
		m[i].end += 0.013
	}
	var gradient model
	for i := range samples {
		m.addGradient(&gradient, &samples[i])
	}
	before := m.loss(samples)
	for i := range m {
		nudged := *m
		nudged[i] = pair{m[i].middle + nudge, m[i].end + 2*nudge}
		slope := (nudged.loss(samples) - before) / nudge * float64(len(samples))
		if want := gradient[i].middle + 2*gradient[i].end; math.Abs(slope-want) > 1e-6+math.Abs(want)/1000 {
			t.Errorf("weight %d: the slope is %g, and the gradient %g", i, slope, want)
		}
	}
}

func TestFittingLowersTheError(t *testing.T) {
	var samples []sample
	for _, g := range someGames(4) {
		samples = append(samples, samplesOf(g)...)
	}
	if before, after := modelOf(eval.Priors()).loss(samples), fit(samples, 100).loss(samples); after > before/2 {
		t.Errorf("from %f to %f", before, after)
	}
}

func TestStoredGamesReproduceTheWeights(t *testing.T) {
	if os.Getenv("CHESSROOM_SLOW") == "" {
		t.Skip("takes a minute; set CHESSROOM_SLOW=1")
	}
	out := filepath.Join(t.TempDir(), "weights.go")
	if err := fitWeights("games.gz", out, defaultEpochs); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	if want, err := os.ReadFile("../../eval/weights.go"); err != nil || !slices.Equal(got, want) {
		t.Errorf("the weights differ (%v)", err)
	}
}
