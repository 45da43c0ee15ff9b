package referee

import (
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func TestOddsStayWithWhoeverGivesThem(t *testing.T) {
	const pawns = "/pppppppp/8/8/8/8/PPPPPPPP/"
	for odds, want := range map[Odds][2]string{
		"":         {chess.StartFEN, chess.StartFEN},
		QueenOdds:  {"rnbqkbnr" + pawns + "RNB1KBNR w KQkq - 0 1", "rnb1kbnr" + pawns + "RNBQKBNR w KQkq - 0 1"},
		RookOdds:   {"rnbqkbnr" + pawns + "1NBQKBNR w Kkq - 0 1", "1nbqkbnr" + pawns + "RNBQKBNR w KQk - 0 1"},
		KnightOdds: {"rnbqkbnr" + pawns + "R1BQKBNR w KQkq - 0 1", "r1bqkbnr" + pawns + "RNBQKBNR w KQkq - 0 1"},
	} {
		tb := newTable(t, Options{Odds: odds})
		wantEqual(t, "open to quick pairing", tb.state.pool() != "", odds == "")
		tb.must(bo, sit)
		wantEqual(t, "the start", tb.view().Game.FEN, want[0])
		wantEqual(t, "a custom start", tb.view().CustomStart, odds != "")
		tb.must(ann, Command{Type: Resign})
		tb.agree(Rematch, ann, bo)
		wantEqual(t, "the rematch's start", tb.view().Game.FEN, want[1])
	}
}

func TestOddsNeedTheStandardStart(t *testing.T) {
	wantRefusedOptions(t, Options{Odds: "king"})
	wantRefusedOptions(t, Options{OpponentOdds: QueenOdds, Variant: chess.Chess960})
	wantRefusedOptions(t, Options{Odds: QueenOdds, FEN: chess.StartFEN})
}
