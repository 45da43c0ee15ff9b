package referee

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
)

// board is a position with the moves that led to it. Unlike a [chess.Game] it is a value, so a move
// can be tried, or stored in vain, without touching the board that it was played on.
type board struct {
	start    *chess.Position
	position chess.Position
	moves    trail[chess.Move]
	keys     trail[uint64] // of the positions before this one
	opening  *Opening      // the last named position so far
}

func newBoard(start chess.Position) board {
	return board{start: &start, position: start, opening: openingAt(start)}
}

// parseBoard plays moves, in UCI and separated by spaces, from a FEN.
func parseBoard(fen string, variant chess.Variant, moves string) (board, error) {
	start, err := chess.ParseFEN(fen, variant)
	if err != nil {
		return board{}, err
	}
	b := newBoard(start)
	for uci := range strings.FieldsSeq(moves) {
		move, err := b.position.ParseUCI(uci)
		if err != nil {
			return board{}, err
		}
		b = b.after(move)
	}
	return b, nil
}

func (b board) after(move chess.Move) board {
	b.moves, b.keys = b.moves.with(move), b.keys.with(b.position.Key())
	b.position.Apply(move)
	b.opening = cmp.Or(openingAt(b.position), b.opening)
	return b
}

// rewound returns the board as it was after its first plies.
func (b *board) rewound(plies int) board {
	earlier := newBoard(*b.start)
	for _, move := range b.moves.all()[:plies] {
		earlier = earlier.after(move)
	}
	return earlier
}

// replay returns the same game for the caller to keep.
func (b *board) replay() *chess.Game {
	game := chess.NewGame(*b.start)
	for _, move := range b.moves.all() {
		game.Play(move)
	}
	return game
}

// endingAfter is how the game would stand by the rules if move were played.
func (b *board) endingAfter(move chess.Move) chess.Ending {
	next := b.position
	next.Apply(move)
	if !slices.Contains(b.keys.all(), next.Key()) { // Only a repetition turns on the moves before.
		return chess.NewGame(next).Ending()
	}
	game := b.replay()
	game.Play(move)
	return game.Ending()
}

func openingAt(position chess.Position) *Opening {
	opening, named := ai.OpeningOf(chess.NewGame(position))
	if !named {
		return nil
	}
	return &Opening{ECO: opening.ECO, Name: opening.Name}
}
