package setup

import (
	"testing"

	"github.com/chessroom/chessroom/chess"
)

func TestOnlyRightsThatNeedItMakeAPositionChess960(t *testing.T) {
	for fen, want := range map[string]chess.Variant{
		"nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w GBgb - 0 1": chess.Chess960,
		"nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN_w_KQkq_-_0_1": chess.Chess960,
		"nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w - - 0 1":    chess.Standard,
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1": chess.Standard,
		"1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1":                 chess.Standard,
		"not a position at all":                                    chess.Standard,
	} {
		if got := Variant(fen); got != want {
			t.Errorf("%s is %s, want %s", fen, got, want)
		}
	}
}
