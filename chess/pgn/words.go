package pgn

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

var (
	errBadGlyph  = words.Error("pgn.badGlyph", "not a move or a known annotation")
	errNullCheck = words.Refuse(chess.ErrIllegalMove, words.New("move.passInCheck", "a side that is in check cannot pass"))
)

// resultNamed returns the standard spelling of a result, or "" if text is none.
func resultNamed(text string) string {
	switch text {
	case "1-0", "1–0", "1—0", "1−0", "1:0":
		return "1-0"
	case "0-1", "0–1", "0—1", "0−1", "0:1":
		return "0-1"
	case "1/2-1/2", "1/2–1/2", "1/2", "½-½", "½–½", "½—½", "½:½":
		return "1/2-1/2"
	case "*":
		return "*"
	}
	return ""
}

// glyphs are the symbols that stand for NAGs. Where one begins with another, the longer is first.
var glyphs = []struct {
	symbol string
	nag    NAG
}{
	{"!!", Brilliant}, {"??", Blunder}, {"!?", Interesting}, {"?!", Dubious}, {"!", Good}, {"?", Mistake},
	{"‼", Brilliant}, {"⁇", Blunder}, {"⁉", Interesting}, {"⁈", Dubious}, {"□", 7}, {"∞", 13},
	{"+=", 14}, {"+/=", 14}, {"⩲", 14}, {"=+", 15}, {"=/+", 15}, {"⩱", 15}, {"=", 10},
	{"+/-", 16}, {"±", 16}, {"-/+", 17}, {"∓", 17}, {"+-", 18}, {"+−", 18}, {"-+", 19}, {"−+", 19},
}

// splitWord parts a word into a move and the symbols after it. Either may be empty.
func splitWord(word string) (move, symbols string) {
	switch {
	case word == "e.p." || word == "ep":
		return "", ""
	case word[0] == '$' || word == "N":
		return "", word
	case isNameByte(word[len(word)-1]):
		return word, ""
	case strings.HasPrefix(word, "--"):
		return "--", word[2:]
	}
	move = strings.TrimRight(word, "+#!?=-/−‼⁇⁉⁈□∞⩲⩱±∓")
	return move, word[len(move):]
}

// appendNAGs appends what symbols mean. Marks of check are passed over: the position says that.
func appendNAGs(nags []NAG, symbols string) ([]NAG, error) {
	const novelty = 146
	if symbols == "N" {
		return append(nags, novelty), nil
	}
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

// moveShape is loose enough to match a mistyped move, which must be reported and not passed over.
var moveShape = regexp.MustCompile(`^\d*[.…]*([KQRBNP♔-♟]?[a-h]?\d?[x:-]?[a-z]\d(=?[QRBNqrbn])?|[O0]-[O0](-[O0])?|--|[A-H]\d-?[A-H]\d)[+#!?]*$`)

// isProse reports whether a line outside any game is a title or the like, and no start of a game.
func isProse(line []byte) bool {
	switch line[0] {
	case '{', ';':
		return false
	case '[': // "[Round 3 games]" might be a tag that lacks its quotation marks; "[Club games]" is not.
		if bytes.ContainsAny(line, `"“”`) {
			return false
		}
		name, _, _ := strings.Cut(string(line[1:]), " ")
		_, isCore := coreTag(name)
		return !isCore
	}
	text, _, commented := strings.Cut(decode(line), "{")
	if strings.Contains(text, `"]`) {
		return false
	}
	moves, results, others := 0, 0, 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\u00a0,()", r) }) {
		switch {
		case moveShape.MatchString(word):
			moves++
		case resultNamed(word) != "":
			results++
		case strings.Trim(word, "0123456789.$") != "":
			others++
		}
	}
	numbered := strings.HasPrefix(text, "1.") && (moves+results > 0 || commented || others == 0)
	return !numbered && moves < 2 && (others > 0 || moves+results != 1)
}
