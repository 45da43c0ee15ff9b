package learn

import (
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/gametree"
	"github.com/chessroom/chessroom/internal/learn/review"
)

// LineType says what a line of a stream holds.
type LineType string

// The types of line.
const (
	TypeLines    LineType = "lines"
	TypeDone     LineType = "done"
	TypeProgress LineType = "progress"
	TypeReview   LineType = "review"
)

// DepthLine is live analysis at one more depth.
type DepthLine struct {
	Type LineType `json:"type"`
	analysis.Lines
}

// DoneLine ends live analysis.
type DoneLine struct {
	Type LineType `json:"type"`
}

// ProgressLine says how far a review has come.
type ProgressLine struct {
	Type LineType `json:"type"`
	review.Progress
}

// ReviewLine ends a review's stream.
type ReviewLine struct {
	Type   LineType      `json:"type"`
	Review review.Review `json:"review"`
	PGN    string        `json:"pgn,omitempty"` // annotated, for a game that the request held
}

// ReviewRequest holds a game that is not stored here.
type ReviewRequest struct {
	FEN     string         `json:"fen,omitempty"`
	Variant *chess.Variant `json:"variant,omitempty"`
	Moves   []string       `json:"moves,omitempty"`
	Tags    []pgn.Tag      `json:"tags,omitempty"`
	// PGN takes the place of all the others, and its annotations are kept.
	PGN string `json:"pgn,omitempty"`
}

// PGNList is the games of a file.
type PGNList struct {
	Games []gametree.Entry `json:"games"`
	// AssumedEncoding is set if none was named and some text was not Unicode.
	AssumedEncoding string `json:"assumedEncoding,omitempty"`
}

// PGNExport is a tree as text.
type PGNExport struct {
	PGN string `json:"pgn"`
}

// GridAnswer describes a position that was given as a grid.
type GridAnswer struct {
	LegalMoves []string `json:"legalMoves"`
	IsCheck    bool     `json:"isCheck"`
	*GridSearch
}

// GridSearch is the best move there, if it was asked for and there is one.
type GridSearch struct {
	BestMove      string `json:"bestMove"`
	NodesExplored int64  `json:"nodesExplored"`
	TimeElapsed   int64  `json:"timeElapsed"` // in milliseconds
	InOpeningBook bool   `json:"inOpeningBook"`
	FromCache     bool   `json:"fromCache"`
}
