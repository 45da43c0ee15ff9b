// Package textbook is minimax and alpha-beta as they are taught, over the engine's evaluation: White
// maximises, Black minimises, and every line stops at the same depth. A search can record what it
// did, to be shown node by node.
package textbook

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

// Algorithm is a way to search. All give the same score.
type Algorithm string

// The algorithms, from the most work to the least.
const (
	Minimax   Algorithm = "minimax"
	AlphaBeta Algorithm = "alphabeta"
	Ordered   Algorithm = "ordered" // alpha-beta that tries the likeliest moves first
)

// Algorithms lists them all.
var Algorithms = []Algorithm{Minimax, AlphaBeta, Ordered}

// Search finds the best move to a depth of 1 to ai.MaxDepth plies, in a game that has a legal move.
// The result's Nodes counts every position visited, the root too. If ctx ends first, it returns
// ctx's error.
func Search(ctx context.Context, game *chess.Game, algorithm Algorithm, depth int) (ai.Result, error) {
	result, _, err := Trace(ctx, game, algorithm, depth, View{})
	return result, err
}

// Trace is Search, and also returns the node that view names, or nil if the search has none there.
func Trace(ctx context.Context, game *chess.Game, algorithm Algorithm, depth int, view View) (ai.Result, *Node, error) {
	started, root := time.Now(), new(Node)
	s := searcher{
		ctx: ctx, algorithm: algorithm, view: view,
		plies: make([]ply, depth+1), history: slices.Clone(game.Keys()[:len(game.Moves())]),
	}
	s.plies[0].position = *game.Position()
	value := s.search(0, -Infinity, Infinity, root)
	if s.err != nil {
		return ai.Result{}, nil, s.err
	}
	if game.Position().Turn() == chess.Black {
		value = -value
	}
	line := ai.Line{Score: value.Score(), PV: s.plies[0].line}
	result := ai.Result{Move: line.PV[0], Lines: []ai.Line{line}, Depth: depth, Nodes: s.nodes, Elapsed: time.Since(started)}
	return result, root.at(view.Path), nil
}

type searcher struct {
	ctx       context.Context
	algorithm Algorithm
	view      View
	plies     []ply    // one for each level, the leaves' last
	history   []uint64 // keys of the positions before the current one
	nodes     int64
	err       error
}

// ply is the position being searched at one level, with its moves and its best line so far.
type ply struct {
	position    chess.Position
	moves, line []chess.Move
}

// search returns the value of the position at a level. White is already sure of alpha by other
// moves, and Black of beta. It records its work in node, unless that is nil.
func (s *searcher) search(level int, alpha, beta Value, node *Node) Value {
	nodesBefore := s.nodes
	s.countNode()
	here := &s.plies[level]
	p := &here.position
	here.moves, here.line = p.AppendLegalMoves(here.moves[:0]), here.line[:0]

	if ending := s.ending(level); ending != chess.Ongoing || level == len(s.plies)-1 {
		value := leafValue(p, ending, level)
		if node != nil {
			*node = Node{Move: node.Move, Alpha: alpha, Beta: beta, Value: value, Ending: ending, Nodes: 1}
		}
		return value
	}
	if s.algorithm == Ordered {
		orderMoves(p, here.moves)
	}
	if node != nil {
		node.Alpha, node.Beta = alpha, beta
		s.view.addChildren(node, level, here.moves)
	}

	maximising, best, tried := p.Turn() == chess.White, Infinity, 0
	if maximising {
		best = -Infinity
	}
	next := &s.plies[level+1]
	s.history = append(s.history, p.Key())
	for _, m := range here.moves {
		next.position = p.Play(m)
		value := s.search(level+1, alpha, beta, node.child(m))
		tried++
		if maximising && value > best || !maximising && value < best {
			best, here.line = value, append(append(here.line[:0], m), next.line...)
		}
		switch {
		case s.algorithm == Minimax:
		case maximising:
			alpha = max(alpha, best)
		default:
			beta = min(beta, best)
		}
		if alpha >= beta || s.err != nil {
			break
		}
	}
	s.history = s.history[:len(s.history)-1]

	if node != nil {
		node.Value, node.Choice, node.Nodes = best, here.line[0], s.nodes-nodesBefore
		node.Branches, node.Skipped = len(here.moves), len(here.moves)-tried
		if chosen := node.child(node.Choice); chosen != nil {
			chosen.Best = true
		}
	}
	return best
}

func (s *searcher) countNode() {
	const nodesPerPoll = 1024 // more than any search of depth 1, which therefore always finishes
	if s.nodes++; s.nodes%nodesPerPoll == 0 {
		s.err = s.ctx.Err()
	}
}

// ending judges the position at a level. The root is searched even if it is drawn by rule.
func (s *searcher) ending(level int) chess.Ending {
	const fiftyMoves = 100 // plies
	switch p, stuck := &s.plies[level].position, len(s.plies[level].moves) == 0; {
	case level == 0:
		return chess.Ongoing
	case stuck && p.InCheck():
		return chess.Checkmate
	case stuck:
		return chess.Stalemate
	case !p.CanMate(chess.White) && !p.CanMate(chess.Black):
		return chess.Insufficient
	case s.timesSeen(p) >= 2:
		return chess.Threefold
	case p.HalfMoveClock() >= fiftyMoves:
		return chess.Fifty
	}
	return chess.Ongoing
}

func (s *searcher) timesSeen(p *chess.Position) (times int) {
	for _, key := range s.history[max(0, len(s.history)-p.HalfMoveClock()):] {
		if key == p.Key() {
			times++
		}
	}
	return times
}

func leafValue(p *chess.Position, ending chess.Ending, level int) (value Value) {
	switch ending {
	case chess.Ongoing:
		value = Value(ai.Evaluate(p))
	case chess.Checkmate:
		value = Value(level - mateValue)
	}
	if p.Turn() == chess.Black {
		return -value
	}
	return value
}

// orderMoves puts promotions and captures first: the largest victim, by the smallest attacker. Checks
// come next.
func orderMoves(p *chess.Position, moves []chess.Move) {
	promise := func(m chess.Move) int {
		if gain := p.Captured(m) + m.Promotion(); gain > 0 {
			return 10*int(gain) - int(p.PieceAt(m.From()).Type())
		}
		if next := p.Play(m); next.InCheck() {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(moves, func(a, b chess.Move) int { return cmp.Compare(promise(b), promise(a)) })
}
