package uciengine

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

var errNoScore = errors.New("it gave a move with no score")

// Scores are held within these, whatever the program says.
const (
	maxCP   = 30_000
	maxMate = 500
)

// report gathers what a program says during one search.
type report struct {
	root     chess.Position
	started  time.Time
	wanted   int // lines
	progress func(ai.Result)

	latest   *ai.Line  // of the best move; its score may be a bound, and it may have no moves
	gathered []ai.Line // of the depth under way
	complete ai.Result // the last depth that had all its lines
}

func (r *report) hasScore() bool { return r.latest != nil }

// hear takes the words that follow "info".
func (r *report) hear(words []string) error {
	if i := slices.Index(words, "string"); i >= 0 {
		words = words[:i]
	}
	score, ok := scoreIn(words)
	if !ok {
		return nil
	}
	moves, err := r.movesIn(words)
	if err != nil {
		return err
	}
	line := ai.Line{Score: score, PV: moves}
	rank, _ := numberAfter(words, "multipv")
	if rank = max(1, rank); rank == 1 {
		r.latest, r.gathered = &line, nil
	}
	if len(moves) == 0 || rank != len(r.gathered)+1 || slices.Contains(words, "lowerbound") || slices.Contains(words, "upperbound") {
		return nil
	}
	if r.gathered = append(r.gathered, line); rank == r.wanted {
		depth, _ := numberAfter(words, "depth")
		nodes, _ := numberAfter(words, "nodes")
		r.complete = ai.Result{
			Move: r.gathered[0].PV[0], Lines: r.gathered, Depth: max(1, depth), Nodes: int64(max(0, nodes)), Elapsed: time.Since(r.started),
		}
		if r.gathered = nil; r.progress != nil {
			r.progress(r.complete)
		}
	}
	return nil
}

// conclude returns the result of a search that ended with a move.
func (r *report) conclude(uci string) (ai.Result, error) {
	best, err := r.root.ParseUCI(uci)
	if err != nil {
		return ai.Result{}, fmt.Errorf("its best move in %s: %w", r.root.FEN(), err)
	}
	if !r.hasScore() {
		return ai.Result{}, errNoScore
	}
	found := r.complete
	if found.Move != best {
		line := *r.latest
		if len(line.PV) == 0 || line.PV[0] != best {
			line.PV = []chess.Move{best}
		}
		found.Move, found.Lines, found.Depth = best, []ai.Line{line}, max(1, found.Depth)
	}
	found.Elapsed = time.Since(r.started)
	if r.complete.Depth == 0 && r.progress != nil {
		r.progress(found)
	}
	return found, nil
}

// movesIn returns a line as far as it is legal, since many programs take its end from a table that
// can mislead them. Its first move has no such excuse.
func (r *report) movesIn(words []string) (moves []chess.Move, err error) {
	i := slices.Index(words, "pv")
	if i < 0 {
		return nil, nil
	}
	p := r.root
	for _, word := range words[i+1:] {
		m, err := p.ParseUCI(word)
		if err != nil && len(moves) == 0 {
			return nil, fmt.Errorf("its line in %s: %w", p.FEN(), err)
		}
		if err != nil {
			break
		}
		moves = append(moves, m)
		p.Apply(m)
	}
	return moves, nil
}

func scoreIn(words []string) (_ ai.Score, ok bool) {
	if mate, ok := numberAfter(words, "mate"); ok {
		return ai.Score{Mate: max(-maxMate, min(maxMate, mate))}, mate != 0
	}
	cp, ok := numberAfter(words, "cp")
	return ai.Score{CP: max(-maxCP, min(maxCP, cp))}, ok
}

func numberAfter(words []string, name string) (n int, ok bool) {
	i := slices.Index(words, name)
	if i < 0 || i+1 == len(words) {
		return 0, false
	}
	n, err := strconv.Atoi(words[i+1])
	return n, err == nil
}
