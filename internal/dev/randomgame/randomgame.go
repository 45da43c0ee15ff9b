// Package randomgame makes legal games for load and fault tests to play.
package randomgame

import (
	"math/rand/v2"

	"github.com/chessroom/chessroom/chess"
)

// Moves returns, in UCI, a game of so many plies that is not over at its end. A seed always gives
// the same game. Random play runs out of material, so plies should stay below about 500.
func Moves(seed uint64, plies int) []string {
	random := rand.New(rand.NewPCG(seed, 0))
	for {
		if moves := attempt(random, plies); len(moves) == plies {
			return moves
		}
	}
}

func attempt(random *rand.Rand, plies int) (moves []string) {
	game := chess.NewGame(chess.Start())
	for len(moves) < plies {
		legal := game.Position().LegalMoves()
		move := legal[random.IntN(len(legal))]
		uci := game.Position().UCI(move)
		if game.Play(move); game.Ending() != chess.Ongoing {
			break
		}
		moves = append(moves, uci)
	}
	return moves
}
