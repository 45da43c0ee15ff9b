package ai

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/chessroom/chessroom/ai/internal/eval"
	"github.com/chessroom/chessroom/ai/internal/search"
	"github.com/chessroom/chessroom/chess"
)

// MaxLevel is the strongest level. The weakest is 1.
const MaxLevel = 8

// lastBeginnersBookMove is the last move number at which a level that errs knows its openings.
const lastBeginnersBookMove = 2

// level is a strength. Only the last is bounded by time, so a busy machine weakens no other.
type level struct {
	name    string
	depth   int
	nodes   int64
	time    time.Duration
	naivety int // The percentage of positional judgement that is missing.
	noise   int // Centipawns of error in each evaluation, so that games vary.

	// The chances, on each move, of the two lapses that beginners have. Careless: not looking at
	// what the opponent can take at all. Narrow: looking only after the piece that is moved.
	careless, narrow float64
	haze             float64 // Centipawns: the standard deviation in judging each move.
}

var levels = [MaxLevel + 1]level{
	1: {name: "Beginner", depth: 1, careless: 0.10, narrow: 0.35, haze: 30},
	2: {name: "Easy", depth: 1, careless: 0.05, narrow: 0.20, haze: 20},
	3: {name: "Casual", depth: 2, careless: 0.025, narrow: 0.11, haze: 18},
	4: {name: "Normal", depth: 3, naivety: 88, noise: 80},
	5: {name: "Hard", depth: 4, naivety: 75, noise: 60},
	6: {name: "Expert", nodes: 4_000, naivety: 35, noise: 25},
	7: {name: "Master", nodes: 12_000, noise: 8},
	8: {name: "Maximum", time: 5 * time.Second},
}

// LevelName returns the name of a level, such as "Easy" for 2, or "" if there is no such level.
func LevelName(level int) string {
	if level < 1 || level > MaxLevel {
		return ""
	}
	return levels[level].name
}

// handicapped reports whether this is a level below the last. Those judge by the classical evaluation.
func (lv *level) handicapped() bool { return lv.depth > 0 || lv.nodes > 0 }

func (lv *level) errs() bool { return lv.narrow > 0 }

// nodesFor allows a deeper search against a lone king, where a strong player knows the way by heart.
func (lv *level) nodesFor(p *chess.Position) int64 {
	const loneKingNodes = 60_000
	if lv.nodes > 0 && facesLoneKing(p) {
		return max(lv.nodes, loneKingNodes)
	}
	return lv.nodes
}

func facesLoneKing(p *chess.Position) bool { return p.ByColor(p.Turn().Other()).Count() == 1 }

// choose picks the line that looks best to a fallible player. A mistake is never a random move: it
// is one that would be good if the opponent had no answer. Even a beginner takes a mate in one.
func (lv *level) choose(p *chess.Position, lines []search.Line, seed uint64) search.Line {
	if search.MateIn(lines[0].Score) == 1 || facesLoneKing(p) {
		return lines[0]
	}
	random := rand.New(rand.NewPCG(seed, p.Key()))
	attention := random.Float64()
	choice, best := lines[0], math.Inf(-1)
	for _, line := range lines {
		seems := line.Score
		if attention < lv.careless+lv.narrow {
			m := line.Moves[0]
			next := p.Play(m)
			seems = -eval.Glance(&next)
			if attention >= lv.careless && !search.ExchangeWins(p, m, 0) {
				seems -= eval.Limit / 2
			}
		}
		if judged := float64(seems) + lv.haze*random.NormFloat64(); judged > best {
			choice, best = line, judged
		}
	}
	return choice
}
