package main

import (
	"math/rand/v2"
	"slices"

	"github.com/chessroom/chessroom/ai/internal/eval"
	"github.com/chessroom/chessroom/ai/internal/sample"
	"github.com/chessroom/chessroom/ai/internal/search"
	"github.com/chessroom/chessroom/chess"
)

const (
	gamesAtOnce = 64 // Searches are ordered for all of them together, so the teacher never waits.

	// Scores are in the teacher's centipawns.
	maxScore     = 3000 // Beyond this it is no evaluation but a known win.
	decidedScore = 500
	leadScore    = 120
	deadScore    = 8

	maxQuietPlies = 24 // Without a capture or a pawn move.
	blunderOneIn  = 60
)

// game is one that the teacher plays against itself, with enough slips to keep it varied.
type game struct {
	*chess.Game
	noise    int  // The most that is added to a move's score when choosing.
	merciful bool // Whether the side ahead gives its lead away, so that the game reaches an ending.
}

// playGames returns so many samples, in the order in which they were met.
func playGames(t *teacher, seed uint64, samples int) ([]byte, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	games, judge := make([]*game, gamesAtOnce), eval.NewCached()
	data := make([]byte, 0, (samples+gamesAtOnce*linesPerSearch)*sample.Size)
	var lines []line
	for len(data) < samples*sample.Size {
		for i := range games {
			for games[i] == nil || games[i].over() {
				games[i] = &game{chess.NewGame(startPosition(random)), 5 + random.IntN(30), random.IntN(2) == 0}
			}
			t.ask(games[i].Position(), candidates(games[i].Position(), judge, random))
		}
		err := t.flush()
		if err != nil {
			return nil, err
		}
		for i, g := range games {
			if lines, err = t.answer(lines[:0], g.Position()); err != nil {
				return nil, err
			}
			data = appendSamples(data, g.Position().Turn(), lines)
			if len(lines) == 0 || tiresome(lines[0].score, random) {
				games[i] = nil
			} else {
				g.Play(g.choose(lines, random))
			}
		}
	}
	return data[:samples*sample.Size], nil
}

// candidates returns the moves that look best at a glance, which is far cheaper than the teacher's.
func candidates(p *chess.Position, judge *eval.Evaluator, random *rand.Rand) []chess.Move {
	const noise, losingExchange = 50, 250
	moves := p.LegalMoves()
	ranked := make([]int, len(moves)) // The cost of a move, above its 16 bits.
	for i, m := range moves {
		next := p.Play(m)
		cost := judge.Evaluate(&next) + random.IntN(noise)
		if !search.ExchangeWins(p, m, 0) {
			cost += losingExchange
		}
		ranked[i] = cost<<16 | int(m)
	}
	slices.Sort(ranked)
	for i, r := range ranked {
		moves[i] = chess.Move(r)
	}
	return moves[:min(len(moves), linesPerSearch)]
}

func appendSamples(data []byte, mover chess.Color, lines []line) []byte {
	for _, l := range lines {
		if abs(l.score) > maxScore || !isQuiet(&l.end) {
			continue
		}
		if l.end.Turn() != mover {
			l.score = -l.score
		}
		s := sample.New(&l.end, int16(l.score))
		data = append(data, s[:]...)
	}
	return data
}

// isQuiet reports whether an evaluation can judge p. The teacher's line stops short of the last captures
// whenever it has their outcome in its table.
func isQuiet(p *chess.Position) bool {
	var room [chess.MaxMoves]chess.Move
	return !p.InCheck() && !slices.ContainsFunc(p.AppendNoisyMoves(room[:0]), func(m chess.Move) bool {
		return search.ExchangeWins(p, m, 1)
	})
}

func (g *game) over() bool {
	return g.Ending() != chess.Ongoing || g.Position().HalfMoveClock() > maxQuietPlies
}

// tiresome ends, by chance, a game that is decided or dead drawn. Some such positions are needed, but not most.
func tiresome(score int, random *rand.Rand) bool {
	return abs(score) > decidedScore && random.IntN(6) == 0 || abs(score) < deadScore && random.IntN(16) == 0
}

func (g *game) choose(lines []line, random *rand.Rand) chess.Move {
	if random.IntN(blunderOneIn) == 0 {
		return randomMove(g.Position(), random)
	}
	best, bestValue := lines[0].move, -2*maxScore
	for _, l := range lines {
		value := l.score
		if g.merciful && value > leadScore {
			value = leadScore - (value-leadScore)/8
		}
		if next := g.Position().Play(l.move); slices.Contains(g.Keys(), next.Key()) {
			value -= leadScore // A repetition would give the same samples again.
		}
		if value += random.IntN(g.noise); value > bestValue {
			best, bestValue = l.move, value
		}
	}
	return best
}

func abs(n int) int { return max(n, -n) }
