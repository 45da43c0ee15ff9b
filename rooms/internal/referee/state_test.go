package referee

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
)

// At every length, since an array that happens to be full is copied anyway.
func TestStatesThatFollowTheSameOneAreIndependent(t *testing.T) {
	tb := newGame(t, Options{Clock: clockOf(hour, 0)})
	portrait := func(s *State) string {
		return fmt.Sprint(string(mustEncode(s.View(0, nil, &tb.facts))), s.game.board.keys.all(), s.receipts.all())
	}
	for _, uci := range randomgame.Moves(1, 40) {
		parent := tb.state
		portraits := map[*State]string{parent: portrait(parent)}
		for i, move := range parent.game.board.position.LegalMoves() {
			child, err := parent.After(&Entry{At: tb.facts.Now, Receipt: Receipt(i + 1), Events: parent.game.play(move, millis(i))})
			if err != nil {
				t.Fatal(err)
			}
			portraits[child] = portrait(child)
		}
		for state, was := range portraits {
			wantEqual(t, "a state, once its siblings were made", portrait(state), was)
		}
		tb.must(parent.game.mover().Player, Command{Type: Play, UCI: uci})
	}
}

func TestTheBoardAgreesWithAGameOfPackageChess(t *testing.T) {
	games := [][]string{strings.Fields("e2e4 e7e5 g1f3 b8c6 f3g1 c6b8 g1f3 b8c6 f3g1 c6b8 g1f3")}
	for seed := range uint64(10) {
		games = append(games, randomgame.Moves(seed, 200))
	}
	for _, moves := range games {
		b, err := parseBoard(chess.StartFEN, chess.Standard, "")
		if err != nil {
			t.Fatal(err)
		}
		game := chess.NewGame(b.position)
		for _, uci := range moves {
			move, err := b.position.ParseUCI(uci)
			if err != nil {
				t.Fatal(err)
			}
			game.Play(move)
			wantEqual(t, "the ending", b.endingAfter(move), game.Ending())
			b = b.after(move)
			opening, _ := ai.OpeningOf(game)
			wantEqual(t, "the opening", cmp.Or(b.opening, new(Opening)).Name, opening.Name)
		}
	}
}
