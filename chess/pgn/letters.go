package pgn

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/letters"
	"github.com/chessroom/chessroom/internal/words"
)

var errForeignLetters = words.Refuse(chess.ErrIllegalMove,
	words.New("pgn.foreignLetters", "this looks like piece letters of another language; write K, Q, R, B and N"))

// errNoReading is for a move that is not written with the letters that were named.
var errNoReading = errors.New("other piece letters")

// lettersError says that a game's piece letters are not those that it is being read by.
func (r *Reader) lettersError() error {
	if r.letters == nil {
		return errForeignLetters
	}
	return words.Refuse(chess.ErrIllegalMove,
		words.New("pgn.otherLetters", "this piece letter is not one of %s", words.Arg("letters", r.letters)))
}

func isAboutLetters(err error) bool {
	cause := words.Of(err)
	return cause != nil && (cause.Key == "pgn.foreignLetters" || cause.Key == "pgn.otherLetters")
}

// parseMove is [ParseMove] in the Reader's letters.
func (r *Reader) parseMove(p *chess.Position, text string) (chess.Move, error) {
	if r.letters == nil {
		return ParseMove(p, text)
	}
	found, foundErr := chess.NoMove, errNoReading
	for _, reading := range r.letters.Readings(text) {
		switch m, err := ParseMove(p, reading); {
		case errors.Is(err, chess.ErrAmbiguousMove) || err == nil && foundErr == nil && m != found:
			return chess.NoMove, chess.ErrAmbiguousMove
		case foundErr != nil:
			found, foundErr = m, err
		}
	}
	return found, foundErr
}

// hasForeignLetter reports whether an illegal move would be legal with another letter for its piece,
// where the one that it has is none of the Reader's.
func (r *Reader) hasForeignLetter(p *chess.Position, text string) bool {
	if stem, promotion, promotes := strings.Cut(text, "="); promotes && r.isForeign(promotion) {
		return anyCanPlay(p, "P", letters.Fold(stem)+"=Q")
	}
	_, size := utf8.DecodeRuneInString(text)
	rest := strings.TrimPrefix(letters.Fold(text[size:]), "p") // The Russian king has two letters.
	return r.isForeign(text) && anyCanPlay(p, "KQRBN", rest)
}

// isForeign reports whether text begins with a capital, or a letter without case, that names no piece.
func (r *Reader) isForeign(text string) bool {
	letter, _ := utf8.DecodeRuneInString(text)
	if !unicode.In(letter, unicode.Lu, unicode.Lo) {
		return false
	}
	if r.letters != nil {
		return !r.letters.Begins(text)
	}
	return !strings.ContainsRune("KQRBN", letter)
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
