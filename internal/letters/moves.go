package letters

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var square = regexp.MustCompile(`[a-h][1-8]`)

// Readings returns what a move, folded and not empty, can mean, in English letters. Only a move in capitals can have
// two, as CXD4 does in Spanish. One that begins with an English letter which is not the Set's has none:
// its text is probably English, and then its R need not be the Set's R.
func (s *Set) Readings(move string) []string {
	piece, rest := s.cutPiece(move)
	if rest = strings.ToLower(rest); !square.MatchString(rest) {
		piece = "" // No square follows, as in D4, D8=D or O-O.
	}
	switch first, _ := utf8.DecodeRuneInString(move); {
	case isFile(move[0]):
		return []string{s.withPromotion(move)}
	case isFile(move[0]|smallBit) && move == strings.ToUpper(move):
		asPawn := s.withPromotion(strings.ToLower(move))
		if piece == "" {
			return []string{asPawn}
		}
		return []string{asPawn, piece + rest}
	case piece != "":
		return []string{piece + rest}
	case strings.ContainsRune(english, unicode.ToUpper(first)):
		return nil
	case !beginsMove(first) && strings.ContainsAny(move, english): // The parser would pass over the dash of -Re1.
		return nil
	}
	return []string{s.withPromotion(move)}
}

// beginsMove is true of what begins a pawn's move, or is a figurine.
func beginsMove(r rune) bool { return 'A' <= r && r <= 'H' || r == 'P' || '♔' <= r && r <= '♟' }

// smallBit tells a small ASCII letter from its capital.
const smallBit = 'a' - 'A'

func isFile(c byte) bool { return 'a' <= c && c <= 'h' }

// cutPiece returns the English letter for the longest of the Set's with which text begins, in either
// case, and what follows it.
func (s *Set) cutPiece(text string) (piece, rest string) {
	rest = text
	for i, letter := range s.folded {
		if n := len(letter); n > len(text)-len(rest) && n <= len(text) && strings.EqualFold(text[:n], letter) {
			piece, rest = english[i:i+1], text[n:]
		}
	}
	return piece, rest
}

// Begins reports whether a folded text begins with one of the Set's letters.
func (s *Set) Begins(text string) bool {
	piece, _ := s.cutPiece(text)
	return piece != ""
}

// withPromotion puts the piece at the end of a pawn's move into English. One that is none of the
// Set's is left, as are coordinates that end in a small r: no pawn becomes a king.
func (s *Set) withPromotion(move string) string {
	end := strings.LastIndexAny(move, "12345678=(/") + 1
	if end == 0 && isFile(move[0]) {
		end = min(len("gh")+strings.Count(move, "x"), len(move)) // A capture by its files alone.
	}
	piece, rest := s.cutPiece(move[end:])
	if piece == "" || strings.Trim(rest, ")+") != "" || piece == "K" && end == len("e7e8") && move[end:] == "r" {
		return move
	}
	return move[:end] + piece + rest
}

// InBrackets returns the length of a letter of the Set's in round brackets, if text begins with one.
func (s *Set) InBrackets(text []byte) int {
	inside, _, closed := strings.Cut(string(text), ")")
	letter, opened := strings.CutPrefix(inside, "(")
	if piece, rest := s.cutPiece(Fold(letter)); opened && closed && piece != "" && rest == "" {
		return len(inside) + len(")")
	}
	return 0
}

// Roughly returns a line with its moves near enough to English to be told from prose.
func (s *Set) Roughly(line []byte) []byte {
	if !utf8.Valid(line) {
		return line
	}
	text := Fold(string(line))
	for i, letter := range s.folded {
		if len(letter) > 1 {
			text = strings.ReplaceAll(text, letter, english[i:i+1])
		}
	}
	return []byte(text)
}
