// Package gridboard reads the 111-character board: a 10×10 grid with a border, seven flags and the
// last move. A square's number is its index in the grid, from 11 for a8 to 88 for h1.
package gridboard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/chessroom/chessroom/chess"
)

// Where things are in the text. The flags of castling say that the piece has moved.
const (
	blackToMove = 100 + iota
	whiteQueenRook
	whiteKingRook
	blackQueenRook
	blackKingRook
	whiteKing
	blackKing
	lastMove // from and to, two digits each
	length   = lastMove + 4
)

// Parse reads a board. Its errors are chess.ErrBadPosition, and name the cause.
func Parse(board string) (chess.Position, error) {
	if err := checkCharacters(board); err != nil {
		return chess.Position{}, fmt.Errorf("%w: %w", chess.ErrBadPosition, err)
	}
	turn := "w"
	if board[blackToMove] == '1' {
		turn = "b"
	}
	return chess.ParseFEN(strings.Join([]string{placement(board), turn, castling(board), enPassant(board)}, " "), chess.Standard)
}

func checkCharacters(board string) error {
	characters := []rune(board)
	if len(characters) != length {
		return fmt.Errorf("the board has %d characters, not %d", len(characters), length)
	}
	for i, c := range characters {
		allowed, what := "0", "the border, 0"
		switch {
		case i >= lastMove:
			allowed, what = "0123456789", "a digit of the last move"
		case i >= blackToMove:
			allowed, what = "01", "a flag, 0 or 1"
		case isSquare(i):
			allowed, what = "-KQRBNPkqrbnp", "a piece's letter or -"
		}
		if !strings.ContainsRune(allowed, c) {
			return fmt.Errorf("character %d is %q, and should be %s", i, c, what)
		}
	}
	if from, to := lastSquares(board); from+to > 0 && (!isSquare(from) || !isSquare(to)) {
		return fmt.Errorf("the last move, %s, is neither 0000 nor two squares", board[lastMove:])
	}
	return nil
}

func isSquare(number int) bool {
	row, column := number/10, number%10
	return 1 <= row && row <= 8 && 1 <= column && column <= 8
}

func lastSquares(board string) (from, to int) {
	both, _ := strconv.Atoi(board[lastMove:]) // They are digits.
	return both / 100, both % 100
}

func placement(board string) string {
	var ranks []string
	for row := 1; row <= 8; row++ {
		rank := board[10*row+1 : 10*row+9]
		for empty := 8; empty > 0; empty-- {
			rank = strings.ReplaceAll(rank, strings.Repeat("-", empty), strconv.Itoa(empty))
		}
		ranks = append(ranks, rank)
	}
	return strings.Join(ranks, "/")
}

func castling(board string) (rights string) {
	for _, right := range []struct {
		letter     string
		king, rook int
	}{
		{"K", whiteKing, whiteKingRook}, {"Q", whiteKing, whiteQueenRook},
		{"k", blackKing, blackKingRook}, {"q", blackKing, blackQueenRook},
	} {
		if board[right.king] == '0' && board[right.rook] == '0' {
			rights += right.letter
		}
	}
	if rights == "" {
		return "-"
	}
	return rights
}

// enPassant returns the square that a pawn has just passed over, or "-".
func enPassant(board string) string {
	switch from, to := lastSquares(board); {
	case board[to] == 'P' && from/10 == 7 && to == from-20, board[to] == 'p' && from/10 == 2 && to == from+20:
		passed := (from + to) / 2
		return chess.NewSquare(passed%10-1, 8-passed/10).String()
	default:
		return "-"
	}
}

// Move writes a move that is given in UCI as two numbers: e2e4 is "75-55".
func Move(uci string) string {
	number := func(square string) int { return 10*int('9'-square[1]) + int(square[0]-'a') + 1 }
	return fmt.Sprintf("%d-%d", number(uci[:2]), number(uci[2:]))
}

// LegalMoves lists p's moves as Move writes them, each promotion once.
func LegalMoves(p *chess.Position) []string {
	moves := []string{}
	for _, m := range p.LegalMoves() {
		moves = append(moves, Move(p.UCI(m)))
	}
	slices.Sort(moves)
	return slices.Compact(moves)
}
