// Package gametree carries PGN to and from clients that have no rules of their own: a file as a list
// of its games, and a game as a tree in which every move has its position.
package gametree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/words"
)

// maxMoves bounds a tree, variations included.
const maxMoves = 20_000

// Refusals, each wrapped with its cause.
var (
	ErrBadPGN   = errors.New("bad PGN")
	ErrTooLarge = errors.New("too large")
)

// Tree is one game with its annotations.
type Tree struct {
	Tags       []pgn.Tag     `json:"tags"`
	Result     string        `json:"result"`
	Variant    chess.Variant `json:"variant"`
	InitialFEN string        `json:"initialFen"`
	Comments   []string      `json:"comments,omitempty"`
	Moves      []Node        `json:"moves"`
}

// Node is a [pgn.Move] with the position after it.
type Node struct {
	analysis.Move
	Before     []string `json:"before,omitempty"`
	NAGs       []int    `json:"nags,omitempty"`
	Comments   []string `json:"comments,omitempty"`
	Variations [][]Node `json:"variations,omitempty"`
}

// Of returns a game as a tree.
func Of(game *pgn.Game) (Tree, error) {
	if countMoves(game.Moves) > maxMoves {
		return Tree{}, words.Refuse(ErrTooLarge,
			words.New("pgn.manyMoves", "the game and its variations have more than %d moves", words.Arg("max", maxMoves)))
	}
	return Tree{
		Tags: listed(game.Tags), Result: game.Result, Comments: game.Comments,
		Variant: game.Start.Variant(), InitialFEN: game.Start.FEN(), Moves: nodesOf(game.Start, game.Moves),
	}, nil
}

// listed keeps JSON from writing null for no tags.
func listed(tags []pgn.Tag) []pgn.Tag {
	if tags == nil {
		return []pgn.Tag{}
	}
	return tags
}

func countMoves(line []pgn.Move) int {
	count := len(line)
	for _, m := range line {
		for _, variation := range m.Variations {
			count += countMoves(variation)
		}
	}
	return count
}

func nodesOf(p chess.Position, line []pgn.Move) []Node {
	nodes := make([]Node, len(line))
	for i, m := range line {
		node := Node{Move: analysis.Describe(&p, m.Move), Before: m.Before, Comments: m.Comments}
		for _, nag := range m.NAGs {
			node.NAGs = append(node.NAGs, int(nag))
		}
		for _, variation := range m.Variations {
			node.Variations = append(node.Variations, nodesOf(p, variation))
		}
		nodes[i] = node
		p.Apply(m.Move)
	}
	return nodes
}

// Game checks a tree that a client has made, of whose moves only UCI or SAN is read.
func (t Tree) Game() (*pgn.Game, error) {
	if !slices.Contains([]string{"", "*", "1-0", "0-1", "1/2-1/2"}, t.Result) {
		return nil, fmt.Errorf("%w: a result is 1-0, 0-1, 1/2-1/2 or *", ErrBadPGN)
	}
	start, err := chess.ParseFEN(cmp.Or(t.InitialFEN, chess.StartFEN), t.Variant)
	if err != nil {
		return nil, err
	}
	game := &pgn.Game{Tags: t.Tags, Start: start, Comments: t.Comments}
	game.Result = cmp.Or(t.Result, game.Tag("Result"))
	if game.Moves, err = movesOf(start, t.Moves, 0); err != nil {
		return nil, err
	}
	return game, nil
}

func movesOf(p chess.Position, nodes []Node, nesting int) ([]pgn.Move, error) {
	if nesting > pgn.MaxNesting {
		return nil, words.Refuse(ErrTooLarge,
			words.New("pgn.treeTooDeep", "variations are nested more than %d deep", words.Arg("max", pgn.MaxNesting)))
	}
	line := make([]pgn.Move, len(nodes))
	for i, node := range nodes {
		m, err := pgn.ParseMove(&p, cmp.Or(node.UCI, node.SAN))
		if err != nil {
			return nil, fmt.Errorf("at move %d: %w", p.FullMove(), err)
		}
		line[i] = pgn.Move{Move: m, Before: node.Before, Comments: node.Comments}
		for _, nag := range node.NAGs {
			if int(pgn.NAG(nag)) != nag {
				return nil, fmt.Errorf("%w: a NAG is from 0 to 255, not %d", ErrBadPGN, nag)
			}
			line[i].NAGs = append(line[i].NAGs, pgn.NAG(nag))
		}
		for _, variation := range node.Variations {
			moves, err := movesOf(p, variation, nesting+1)
			if err != nil {
				return nil, err
			}
			line[i].Variations = append(line[i].Variations, moves)
		}
		p.Apply(m)
	}
	return line, nil
}
