package pgn

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

var errForeignLetters = words.Refuse(chess.ErrIllegalMove,
	words.New("pgn.foreignLetters", "this looks like piece letters of another language; write K, Q, R, B and N"))

// hasForeignLetter reports whether an illegal move would be legal with an English piece letter.
func hasForeignLetter(p *chess.Position, text string) bool {
	letter, size := utf8.DecodeRuneInString(text)
	if !unicode.IsUpper(letter) || strings.ContainsRune("KQRBN", letter) {
		return false
	}
	rest := strings.TrimPrefix(text[size:], "р") // The Russian king has two letters.
	return anyCanPlay(p, "KQRBN", rest)
}

func anyCanPlay(p *chess.Position, pieces, rest string) bool {
	for _, piece := range pieces {
		if _, err := p.ParseSAN(string(piece) + rest); err == nil || errors.Is(err, chess.ErrAmbiguousMove) {
			return true
		}
	}
	return false
}

// piecesAbroad has the capitals that can begin a pawn's move, as in Pf3 or Cxd4, and the pieces
// that they stand for in other languages.
var piecesAbroad = [256]string{'P': "N", 'A': "B", 'C': "N", 'D': "Q", 'F': "BQ", 'G': "B", 'H': "NQ"}

// pawnSpelling watches for a foreign piece's move that happens to be legal for a pawn. It is
// suspect only in a game that writes its other pawn moves in the usual way.
type pawnSpelling struct {
	usual   bool
	suspect token
}

// note takes a pawn's move, and reports whether the game now has both spellings.
func (s *pawnSpelling) note(p *chess.Position, t *token) bool {
	text := t.text
	switch pieces := piecesAbroad[text[0]]; {
	case 'a' <= text[0] && text[0] <= 'h':
		s.usual = true
	case pieces != "" && s.suspect.line == 0 && text != strings.ToUpper(text) && anyCanPlay(p, pieces, bare(text[1:])):
		s.suspect = *t
	}
	return s.usual && s.suspect.line > 0
}
