package referee

import (
	"fmt"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// Odds is the piece that a player starts without.
type Odds string

// The odds that can be given. By custom the rook and the knight are those of the queen's side.
const (
	QueenOdds  Odds = "queen"
	RookOdds   Odds = "rook"
	KnightOdds Odds = "knight"
)

// backRanks has White's first rank and castling rights, as in a FEN, for each of the odds and for none.
var backRanks = map[Odds]struct{ pieces, castling string }{
	"":         {"RNBQKBNR", "KQ"},
	QueenOdds:  {"RNB1KBNR", "KQ"},
	RookOdds:   {"1NBQKBNR", "K"},
	KnightOdds: {"R1BQKBNR", "KQ"},
}

func (o *Options) checkOdds() error {
	for _, odds := range []Odds{o.Odds, o.OpponentOdds} {
		if _, known := backRanks[odds]; !known {
			return words.Refuse(ErrBadRequest, words.New("room.badOdds", "odds must be queen, rook or knight"))
		}
		if odds != "" && (o.FEN != "" || o.Variant != chess.Standard || o.Exhibition != nil) {
			return words.Refuse(ErrBadRequest, words.New("room.oddsOptions", "odds are given by a player, from the standard start"))
		}
	}
	return nil
}

func hasOdds(seats [2]seat) bool {
	return seats[chess.White].Odds != "" || seats[chess.Black].Odds != ""
}

// standardStart is the usual position, less the pieces that the seats give as odds.
func standardStart(seats [2]seat) string {
	white, black := backRanks[seats[chess.White].Odds], backRanks[seats[chess.Black].Odds]
	return fmt.Sprintf("%s/pppppppp/8/8/8/8/PPPPPPPP/%s w %s%s - 0 1",
		strings.ToLower(black.pieces), white.pieces, white.castling, strings.ToLower(black.castling))
}
