// Package search finds the best moves by alpha-beta search.
package search

import (
	"sync/atomic"
	"time"

	"github.com/chessroom/chessroom/ai/internal/eval"
	"github.com/chessroom/chessroom/ai/internal/nnue"
	"github.com/chessroom/chessroom/chess"
)

// Searcher holds all the memory that searching needs. It runs one search at a time.
type Searcher struct {
	table     table
	history   history
	classical *eval.Evaluator
	network   *nnue.Network
	frames    [maxPly + 1]frame
	sums      *[maxPly + 1]nnue.Sums // By ply. On their own they are aligned for vector instructions.
	helpers   []*Searcher

	// Of the search under way:
	limits Limits
	style
	done        <-chan struct{}
	started     time.Time
	stopped     bool
	nodes       int64
	nextPoll    int64
	polledNodes atomic.Int64 // For other threads to read.
	rootDepth   int
	widePlies   int // Nothing is skipped or reduced this near the root.
	roots       []rootMove
	keys        []uint64 // Of the game's positions before the root, then one for each ply.
	rootKey     int      // The root's index in keys.
}

// New returns a Searcher with a transposition table of so many megabytes.
func New(megabytes int) *Searcher { return newSearcher(newTable(megabytes)) }

func newSearcher(t table) *Searcher {
	return &Searcher{table: t, classical: eval.NewCached(), network: nnue.BuiltIn(), sums: new([maxPly + 1]nnue.Sums)}
}

// Clear forgets all earlier searches.
func (s *Searcher) Clear() { s.forget(len(s.table.memory)) }

func (s *Searcher) forget(buckets int) {
	s.table.reset(buckets)
	s.forgetMoves()
	for _, h := range s.helpers {
		h.forgetMoves()
	}
}

func (s *Searcher) forgetMoves() {
	s.history = history{}
	for i := range s.frames {
		s.frames[i].killer, s.frames[i].cutoffs = chess.NoMove, 0
	}
}

// play sets up the frame after ply with the position that m leads to.
func (s *Searcher) play(ply int, m chess.Move) *frame {
	f, next := &s.frames[ply], &s.frames[ply+1]
	next.pos = f.pos
	next.pos.Apply(m)
	next.summed, next.reducedBy = false, 0
	next.arrivedBy, next.doubles, next.pvLength = m, f.doubles, 0
	next.arrivedQuietly = m != chess.NullMove && isQuiet(&f.pos, m)
	if m == chess.NullMove {
		next.reversible = 0
		next.followUps = [2]*byPieceAndSquare{s.history.noMove(), f.followUps[0]}
	} else {
		next.reversible = min(f.reversible+1, next.pos.HalfMoveClock())
		next.followUps = [2]*byPieceAndSquare{&s.history.followUp[pieceSquare(&f.pos, m)], f.followUps[0]}
	}
	s.keys[s.rootKey+ply+1] = next.pos.Key()
	s.nodes++
	if s.nodes >= s.nextPoll {
		s.poll()
	}
	return next
}

// isDraw reports a draw by rule. One repetition of a position after the root is enough, since
// whoever chose it could choose it again; a position from the game must have been there twice.
func (s *Searcher) isDraw(ply int) bool {
	f := &s.frames[ply]
	p := &f.pos
	if p.HalfMoveClock() >= 100 {
		return !p.InCheck() || len(p.AppendLegalMoves(f.moves[:0])) > 0
	}
	seen := false
	for back := 4; back <= f.reversible; back += 2 {
		if s.keys[s.rootKey+ply-back] == p.Key() {
			if seen || back < ply {
				return true
			}
			seen = true
		}
	}
	return p.ByType(chess.Pawn) == 0 && !p.CanMate(chess.White) && !p.CanMate(chess.Black)
}
