// Package letters puts moves that are written with another language's piece letters into English.
// It knows no language: whoever asks gives the letters.
package letters

import (
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chessroom/chessroom/internal/words"
)

const (
	english = "KQRBN"
	longest = 3 // characters for one piece, as the Russian king has two
)

// Set is what a language writes for the king, queen, rook, bishop and knight.
type Set struct {
	given  []string
	folded []string
}

// Parse reads five letters with spaces or commas between them, such as "K D T L S". It returns nil
// for English, and for "".
func Parse(text string) (*Set, error) {
	given := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if text == "" || slices.Equal(given, strings.Split(english, "")) {
		return nil, nil
	}
	bad := words.New("pgn.badLetters",
		`the piece letters %.40q are not five different capitals, for king, queen, rook, bishop and knight, such as "K D T L S"`,
		words.Arg("letters", text))
	if len(given) != len(english) {
		return nil, bad
	}
	s := &Set{given: given}
	for _, letter := range given {
		folded := Fold(letter)
		if !canNamePiece(folded) || slices.ContainsFunc(s.folded, func(other string) bool { return strings.EqualFold(other, folded) }) {
			return nil, bad
		}
		s.folded = append(s.folded, folded)
	}
	return s, nil
}

// canNamePiece refuses a small letter, which could be a file's.
func canNamePiece(letter string) bool {
	first, _ := utf8.DecodeRuneInString(letter)
	return unicode.IsLetter(first) && !unicode.IsLower(first) && utf8.RuneCountInString(letter) <= longest &&
		!strings.ContainsFunc(letter, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

// String returns the letters as they were given, with spaces between them.
func (s *Set) String() string { return strings.Join(s.given, " ") }

// Text is PGN that is written with a Set. Given one, pgn.NewReader reads moves by those letters.
type Text struct {
	io.Reader
	Letters *Set // nil for English
}
