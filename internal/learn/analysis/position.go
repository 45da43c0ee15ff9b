// Package analysis answers questions about a position: its legal moves, its best move, and its best
// lines as they deepen.
package analysis

import (
	"fmt"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/limits"
	"github.com/chessroom/chessroom/internal/words"
)

// ErrTooLong refuses a game that is longer than any played here.
var ErrTooLong error = words.New("analysis.tooLong", "more than %d moves", words.Arg("max", limits.MaxPlies))

// Replay plays moves, in UCI or SAN, from a FEN.
func Replay(fen string, variant chess.Variant, moves []string) (*chess.Game, error) {
	if len(moves) > limits.MaxPlies {
		return nil, ErrTooLong
	}
	start, err := chess.ParseFEN(fen, variant)
	if err != nil {
		return nil, err
	}
	game := chess.NewGame(start)
	for _, text := range moves {
		m, err := pgn.ParseMove(game.Position(), text)
		if err != nil {
			return nil, fmt.Errorf("move %d of the list: %w", len(game.Moves())+1, err)
		}
		game.Play(m)
	}
	return game, nil
}

// Position is the end of a game so far, and how it came about.
type Position struct {
	FEN        string        `json:"fen"`
	Turn       chess.Color   `json:"turn"`
	Legal      []string      `json:"legal"` // listed even in a draw by rule, past which analysis may go on
	Check      bool          `json:"check"`
	Result     *Result       `json:"result"`
	Variant    chess.Variant `json:"variant"`
	InitialFEN string        `json:"initialFen"`
	Moves      []Move        `json:"moves"`
	Opening    *Opening      `json:"opening,omitempty"`
}

// Result is how a game has ended by itself.
type Result struct {
	Winner *chess.Color `json:"winner"` // nil in a draw
	Reason Ending       `json:"reason"`
}

// Ending is a [chess.Ending] that marshals as its name.
type Ending chess.Ending

// MarshalText writes the ending as [chess.Ending.String] does.
func (e Ending) MarshalText() ([]byte, error) { return []byte(chess.Ending(e).String()), nil }

// Opening names a game's opening.
type Opening struct {
	ECO  string `json:"eco"`
	Name string `json:"name"`
}

// PositionOf describes a game's current position.
func PositionOf(game *chess.Game) Position {
	start, p := game.Start(), game.Position()
	described := Position{
		FEN: p.FEN(), Turn: p.Turn(), Legal: []string{}, Check: p.InCheck(),
		Variant: start.Variant(), InitialFEN: start.FEN(), Moves: DescribeAll(start, game.Moves()),
	}
	for _, m := range p.LegalMoves() {
		described.Legal = append(described.Legal, p.UCI(m))
	}
	if ending := game.Ending(); ending != chess.Ongoing {
		described.Result = &Result{Reason: Ending(ending)}
		if ending == chess.Checkmate {
			described.Result.Winner = new(p.Turn().Other())
		}
	}
	if opening, named := ai.OpeningOf(game); named {
		described.Opening = &Opening{opening.ECO, opening.Name}
	}
	return described
}

// CanMove returns ai.ErrGameOver unless there is a move to search for.
func CanMove(game *chess.Game) error {
	if len(game.Position().LegalMoves()) == 0 {
		return ai.ErrGameOver
	}
	return nil
}
