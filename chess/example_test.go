package chess_test

import (
	"fmt"
	"log"

	"github.com/chessroom/chessroom/chess"
)

func ExampleGame() {
	game := chess.NewGame(chess.Start())
	for _, text := range []string{"f3", "e7e5", "g4", "Qh4"} {
		move, err := game.Position().ParseMove(text)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(game.Position().SAN(move), " ")
		game.Play(move)
	}
	fmt.Println(game.Ending())
	// Output: f3 e5 g4 Qh4# checkmate
}
