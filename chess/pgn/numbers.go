package pgn

import (
	"strconv"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

var (
	errVariationNumber = words.Error("pgn.variationNumber", "the variation's number is not that of the move which it replaces")
	errBlacksNumber    = words.Error("pgn.blacksNumber", "the number gives this move to Black, but it is White's turn")
)

// moveNumber is a number as written, and the position's own number at that point. A game may count
// from anywhere, so only the difference between the two must hold.
type moveNumber struct {
	text     string // "12", "12." or "12..."
	line     int
	fullMove int
}

func (n moveNumber) offset() int {
	written, err := strconv.Atoi(strings.TrimRight(n.text, ".…"))
	if err != nil {
		return 0
	}
	return written - n.fullMove
}

func (n moveNumber) isBlacks() bool {
	return strings.HasSuffix(n.text, "..") || strings.HasSuffix(n.text, "…")
}

// addNumber keeps a number for the move that follows. Dots that stand alone, as in "2. ... e5",
// belong to the number before them.
func (l *line) addNumber(t token) {
	switch {
	case isDigit(t.text[0]):
		l.number = moveNumber{t.text, t.line, l.after.FullMove()}
	case l.number.text != "" && !l.number.isBlacks():
		l.number.text += t.text
	}
}

// numberIsWhitesNext reports whether a move of Black's has the number of White's reply.
func (l *line) numberIsWhitesNext() bool {
	return l.after.Turn() == chess.Black && !l.number.isBlacks() && l.number.offset() == l.counted.offset()+1
}

// checkNumber refuses a legal move whose number gives it to the other side. Any other wrong number is
// taken for a slip, as annotators make them.
func (r *Reader) checkNumber(l *line) error {
	n := l.number
	if n.text == "" {
		return nil
	}
	wrongSide := n.isBlacks() && l.after.Turn() == chess.White
	switch {
	case r.depth > 0 && len(l.moves) == 0 && (wrongSide || l.numberIsWhitesNext()):
		return r.fail(token{text: n.text, line: n.line}, errVariationNumber)
	case wrongSide:
		return r.fail(token{text: n.text, line: n.line}, errBlacksNumber)
	}
	l.counted, l.number = n, moveNumber{}
	return nil
}
