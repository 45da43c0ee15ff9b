package puzzle

import (
	"errors"
	"io"
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/words"
)

// ReadPGN makes a puzzle of each game. One with a FEN tag is solved by its main line. A whole game
// gives its first move that is marked as good, or else its mating move. Any other becomes a Fault, and
// the rest are read. It fails if there are more than limit games of either kind.
func ReadPGN(r io.Reader, limit int) (puzzles []Puzzle, faults []Fault, err error) {
	reader := pgn.NewReader(r)
	for number := 1; max(len(puzzles), len(faults)) <= limit; number++ {
		game, err := reader.Read()
		switch bad, isBad := errors.AsType[*pgn.Error](err); {
		case errors.Is(err, io.EOF):
			return puzzles, faults, nil
		case isBad:
			faults = append(faults, Fault{Game: number, Line: bad.Line, Err: bad.Err})
			continue
		case err != nil:
			return nil, nil, err
		}
		if p, err := ofGame(game); err != nil {
			faults = append(faults, Fault{Game: number, Err: err})
		} else {
			puzzles = append(puzzles, p)
		}
	}
	return nil, nil, tooMany(limit)
}

func ofGame(game *pgn.Game) (Puzzle, error) {
	positions, moves := []chess.Position{game.Start}, make([]chess.Move, len(game.Moves))
	for i, m := range game.Moves {
		moves[i], positions = m.Move, append(positions, positions[i].Play(m.Move))
	}
	mates := isMate(&positions[len(moves)])
	first, end := 0, len(moves) // The solution, as plies of the game.
	switch good := slices.IndexFunc(game.Moves, markedAs(pgn.Good, pgn.Brilliant)); {
	case len(moves) == 0:
		return Puzzle{}, ErrNoSolution
	case game.Start != chess.Start() && game.Tag("FEN") != "":
		if opensWithLead(game, mates) {
			first = 1
		}
	case good >= 0:
		first, end = good, good+1
	case mates:
		first = len(moves) - 1
	default:
		return Puzzle{}, words.New("puzzle.wholeGame", "this is a whole game, with no mate and no move marked with !")
	}
	if first == 0 {
		return New(game.Start, chess.NoMove, moves[:end])
	}
	return New(positions[first-1], moves[first-1], moves[first:end])
}

// opensWithLead reports whether a line's first move is the opponent's, as some collections have it.
func opensWithLead(game *pgn.Game, mates bool) bool {
	if len(game.Moves)%2 != 0 {
		return false
	}
	loses := [...]string{chess.White: "0-1", chess.Black: "1-0"}[game.Start.Turn()]
	return mates || game.Result == loses || markedAs(pgn.Mistake, pgn.Blunder)(game.Moves[0])
}

func markedAs(marks ...pgn.NAG) func(pgn.Move) bool {
	return func(m pgn.Move) bool {
		return slices.ContainsFunc(m.NAGs, func(mark pgn.NAG) bool { return slices.Contains(marks, mark) })
	}
}
