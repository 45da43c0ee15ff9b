package pgn

import (
	"errors"
	"strconv"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

var (
	errBadGlyph  = words.Error("pgn.badGlyph", "not a move or a known annotation")
	errNullCheck = words.Refuse(chess.ErrIllegalMove, words.New("move.passInCheck", "a side that is in check cannot pass"))
)

// glyphs are the symbols that stand for NAGs. Where one begins with another, the longer is first.
var glyphs = []struct {
	symbol string
	nag    NAG
}{
	{"!!", Brilliant}, {"??", Blunder}, {"!?", Interesting}, {"?!", Dubious}, {"!", Good}, {"?", Mistake},
	{"‼", Brilliant}, {"⁇", Blunder}, {"⁉", Interesting}, {"⁈", Dubious}, {"□", 7}, {"∞", 13},
	{"+=", 14}, {"+/=", 14}, {"⩲", 14}, {"=+", 15}, {"=/+", 15}, {"⩱", 15}, {"=/∞", 44}, {"=∞", 44}, {"=", 10},
	{"+/-", 16}, {"±", 16}, {"-/+", 17}, {"∓", 17}, {"+-", 18}, {"+−", 18}, {"-+", 19}, {"−+", 19},
	{"+/−", 16}, {"+/–", 16}, {"−/+", 17}, {"–/+", 17}, {"+–", 18}, {"+—", 18}, {"–+", 19}, {"—+", 19},
	{"⨀", 22}, {"⊙", 22}, {"○", 26}, {"⟳", 32}, {"↑", 36}, {"→", 40}, {"⇆", 132}, {"⇄", 132}, {"⊕", 138}, {"⨁", 138},
	{"∆", 140}, {"Δ", 140}, {"∇", 141}, {"⌓", 142}, {"N", 146},
}

// glyphRunes are those of which the symbols after a move are made. N is not, as it may be a knight.
var glyphRunes = func() string {
	symbols := []string{"#"}
	for _, glyph := range glyphs {
		symbols = append(symbols, strings.Trim(glyph.symbol, "N"))
	}
	return strings.Join(symbols, "")
}()

// splitWord parts a word into a move and the symbols after it. Either may be empty.
func splitWord(word string) (move, symbols string) {
	switch last := word[len(word)-1]; {
	case word[0] == '$' || word == "N":
		return "", word
	case isNameByte(last) && last != 'p':
		return word, ""
	case last == '+' && len(word) > 2 && isDigit(word[len(word)-2]): // A plain check is too common for the search below.
		return word, ""
	case strings.HasPrefix(word, "--"):
		return "--", word[2:]
	}
	move = strings.TrimRight(word, glyphRunes)
	if symbols = word[len(move):]; strings.ReplaceAll(move, ".", "") == "ep" {
		return "", symbols
	}
	return move, symbols
}

// readWord returns a word's move, or NoMove if it is all symbols, and those symbols.
func (r *Reader) readWord(p *chess.Position, word string) (m chess.Move, symbols string, err error) {
	text, symbols := splitWord(word)
	if text == "" {
		return chess.NoMove, symbols, nil
	}
	if m, err = r.parseMove(p, text); err == nil {
		return m, symbols, nil
	}
	// An N that is no promotion marks a novelty.
	if stem, marked := strings.CutSuffix(text, "N"); marked && stem != "" && !strings.HasSuffix(stem, "=") {
		if m, before, err := r.readWord(p, stem); err == nil {
			return m, before + "N" + symbols, nil
		}
	}
	if errors.Is(err, errNoReading) || r.hasForeignLetter(p, text) {
		return chess.NoMove, "", r.lettersError()
	}
	return chess.NoMove, "", withoutText(err)
}

// appendNAGs appends what symbols mean. Marks of check are passed over: the position says that.
func appendNAGs(nags []NAG, symbols string) ([]NAG, error) {
	if number, ok := strings.CutPrefix(symbols, "$"); ok {
		n, err := strconv.ParseUint(number, 10, 8)
		if err != nil {
			return nil, words.Error("pgn.badNAG", "a NAG is a number from $0 to $255")
		}
		return append(nags, NAG(n)), nil
	}
next:
	for symbols != "" && symbols != "+" {
		for _, glyph := range glyphs {
			if rest, ok := strings.CutPrefix(symbols, glyph.symbol); ok {
				nags, symbols = append(nags, glyph.nag), rest
				continue next
			}
		}
		if symbols[0] != '+' && symbols[0] != '#' {
			return nil, errBadGlyph
		}
		symbols = symbols[1:]
	}
	return nags, nil
}

// ParseMove reads a move as PGN may have it: whatever [chess.Position.ParseSAN] reads, or a null
// move, written --, Z0 or 0000. Its errors are [chess.ErrIllegalMove].
func ParseMove(p *chess.Position, text string) (chess.Move, error) {
	switch text {
	case "--", "Z0", "0000":
		if p.InCheck() {
			return chess.NoMove, errNullCheck
		}
		return chess.NullMove, nil
	}
	return p.ParseSAN(text)
}
