package analysis

import (
	"context"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/textbook"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/internal/words"
)

// MaxTreeDepth is the deepest search that can be shown.
const MaxTreeDepth = 3

const maxTreeNodes = 2000 // in one answer

// ErrNotInTree refuses a path that the search did not take.
var ErrNotInTree = words.Error("analysis.notInTree", "the search has no node at that path")

// TreeRequest names a search, and the part of it to show.
type TreeRequest struct {
	Algorithm textbook.Algorithm
	Depth     int
	Path      []string // moves from the root, in UCI or SAN
	Open      int      // levels of children
}

// Tree is part of a textbook search, with what all the algorithms make of the same position. Scores
// are for White, and mates are counted from the root.
type Tree struct {
	Depth     int                            `json:"depth"`
	Algorithm textbook.Algorithm             `json:"algorithm"`
	Searches  map[textbook.Algorithm]Outcome `json:"searches"`
	Node      Node                           `json:"node"`
}

// Outcome is what one algorithm found, and at what cost.
type Outcome struct {
	Score Score  `json:"score"`
	UCI   string `json:"uci"`
	SAN   string `json:"san"`
	Nodes int64  `json:"nodes"`
}

// Node is a position in the tree.
type Node struct {
	UCI        string      `json:"uci,omitempty"`
	SAN        string      `json:"san,omitempty"`
	FEN        string      `json:"fen"`
	Check      bool        `json:"check"`
	Turn       chess.Color `json:"turn"`
	Score      *Score      `json:"score,omitempty"`
	Bound      Bound       `json:"bound,omitempty"`
	Alpha      *Score      `json:"alpha"`
	Beta       *Score      `json:"beta"`
	Nodes      int64       `json:"nodes"`
	Best       bool        `json:"best,omitempty"`
	Cut        bool        `json:"cut,omitempty"`
	Cutoff     string      `json:"cutoff,omitempty"` // CutoffBy in English
	CutoffBy   *Cutoff     `json:"cutoffBy,omitempty"`
	Ending     Ending      `json:"ending,omitempty"`
	Branches   int         `json:"branches"`
	Children   []Node      `json:"children,omitempty"`
	Evaluation Evaluation  `json:"evaluation"`
}

// Bound marks a score that a cutoff left inexact.
type Bound string

// The true score is at most, or at least, the one shown.
const (
	AtMost  Bound = "atMost"
	AtLeast Bound = "atLeast"
)

// Evaluation is a position's static score for White, and the terms that add up to it.
type Evaluation struct {
	CP    int    `json:"cp"`
	Terms []Term `json:"terms"`
}

// Term is one part of an Evaluation.
type Term struct {
	Name string `json:"name"`
	CP   int    `json:"cp"`
}

// Tree runs the textbook searches, and shows the part of one that req asks for.
func (s *Service) Tree(ctx context.Context, game *chess.Game, req TreeRequest) (Tree, error) {
	root := game.Position()
	parent, shown := *root, *root
	var path []chess.Move
	for _, text := range req.Path {
		m, err := shown.ParseMove(text)
		if err != nil {
			return Tree{}, err
		}
		parent, shown, path = shown, shown.Play(m), append(path, m)
	}
	if err := CanMove(game); err != nil {
		return Tree{}, err
	}
	view := textbook.View{Path: path, Levels: levelsThatFit(&shown, min(req.Open, req.Depth-len(req.Path)))}

	tree := Tree{Depth: req.Depth, Algorithm: req.Algorithm, Searches: map[textbook.Algorithm]Outcome{}}
	var node *textbook.Node
	err := s.pool.Run(ctx, searchpool.MaxThink, func(ctx context.Context) error {
		for _, algorithm := range textbook.Algorithms[len(tree.Searches):] {
			found, traced, err := textbook.Trace(ctx, game, algorithm, req.Depth, view)
			if err != nil {
				return err
			}
			score := ScoreOf(ForWhite(found.Lines[0].Score, root.Turn()))
			tree.Searches[algorithm] = Outcome{score, root.UCI(found.Move), root.SAN(found.Move), found.Nodes}
			if algorithm == req.Algorithm {
				node = traced
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return Tree{}, err
	case len(tree.Searches) < len(textbook.Algorithms):
		return Tree{}, searchpool.ErrBusy
	case node == nil:
		return Tree{}, ErrNotInTree
	}
	tree.Node = describeNode(&parent, node)
	return tree, nil
}

func levelsThatFit(p *chess.Position, wanted int) (levels int) {
	for nodes := int64(1); levels < wanted; levels++ {
		if nodes += p.Perft(levels + 1); nodes > maxTreeNodes {
			break
		}
	}
	return levels
}

func describeNode(parent *chess.Position, n *textbook.Node) Node {
	p, node := *parent, Node{Nodes: n.Nodes, Best: n.Best, Cut: n.Nodes == 0, Branches: n.Branches}
	if n.Move != chess.NoMove {
		node.UCI, node.SAN = p.UCI(n.Move), p.SAN(n.Move)
		p.Apply(n.Move)
	}
	node.FEN, node.Check, node.Turn, node.Evaluation = p.FEN(), p.InCheck(), p.Turn(), evaluationOf(&p)
	if node.Cut {
		return node
	}

	node.Score, node.Alpha, node.Beta = scoreOfValue(n.Value), scoreOfValue(n.Alpha), scoreOfValue(n.Beta)
	switch {
	case n.Ending != chess.Ongoing:
		node.Ending = Ending(n.Ending)
	case n.Branches > 0 && n.Value <= n.Alpha:
		node.Bound = AtMost
	case n.Branches > 0 && n.Value >= n.Beta:
		node.Bound = AtLeast
	}
	if n.Skipped > 0 {
		node.CutoffBy, node.Cutoff = explainCutoff(&p, n)
	}
	for _, child := range n.Children {
		node.Children = append(node.Children, describeNode(&p, child))
	}
	return node
}

func scoreOfValue(v textbook.Value) *Score {
	if v == textbook.Infinity || v == -textbook.Infinity {
		return nil
	}
	return new(ScoreOf(v.Score()))
}

func evaluationOf(p *chess.Position) (e Evaluation) {
	for _, term := range ai.Explain(p) {
		e.Terms = append(e.Terms, Term{term.Name, term.White - term.Black})
		e.CP += term.White - term.Black
	}
	return e
}
